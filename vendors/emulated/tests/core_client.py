"""An ordinary client of NVIDIA's cuda-core. It prints what it saw, as JSON."""

import json

from cuda.core import ContextOptions, Device, ObjectCode, SMResourceOptions


def main() -> None:
    device = Device(0)
    device.set_current()
    groups, remainder = device.resources.sm.split(SMResourceOptions(count=16))
    contexts = [device.create_context(ContextOptions([each])) for each in (groups[0], remainder)]
    streams = [context.create_stream() for context in contexts]
    event = streams[0].record()
    streams[1].wait(event)
    streams[1].sync()
    kernel = ObjectCode.from_cubin(b"any image").get_kernel("gcts_spin")
    seen = {
        "name": device.name,
        "green": [context.is_green for context in contexts],
        "of_contexts": [context.resources.sm.sm_count for context in contexts],
        "of_streams": [stream.resources.sm.sm_count for stream in streams],
        "event_is_done": event.is_done,
        "has_kernel": int(kernel.handle) != 0,
    }
    for each in (event, *streams, *contexts):
        each.close()
    print(json.dumps(seen))


if __name__ == "__main__":
    main()
