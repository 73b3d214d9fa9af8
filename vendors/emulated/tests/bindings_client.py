"""An ordinary client of NVIDIA's cuda-bindings. It prints what it saw, as JSON."""

import json
import struct
import sys
from array import array
from typing import Any

from cuda.bindings import driver as cu


def check(answer: tuple[Any, ...]) -> Any:
    result, *values = answer
    if result != cu.CUresult.CUDA_SUCCESS:
        sys.exit(f"the driver answered {result!r}")
    return values[0] if len(values) == 1 else values


def mps_used(stream: Any, kernel: Any) -> list[int]:
    blocks, record = 264, struct.Struct("IIQQ")
    output = check(cu.cuMemAlloc(blocks * record.size))
    arguments = array("Q", [0, int(output), 0, 1000, 0, 0])
    parameters = array("Q", [arguments.buffer_info()[0]])
    check(
        cu.cuLaunchKernel(kernel, blocks, 1, 1, 32, 1, 1, 0, stream, parameters.buffer_info()[0], 0)
    )
    records = bytearray(blocks * record.size)
    check(cu.cuMemcpyDtoHAsync(records, output, len(records), stream))
    check(cu.cuStreamSynchronize(stream))
    check(cu.cuMemFree(output))
    return sorted({fields[0] for fields in record.iter_unpack(records)})


def main() -> None:
    sm = cu.CUdevResourceType.CU_DEV_RESOURCE_TYPE_SM
    check(cu.cuInit(0))
    device = check(cu.cuDeviceGet(0))
    check(cu.cuCtxSetCurrent(check(cu.cuDevicePrimaryCtxRetain(device))))
    module = check(cu.cuModuleLoadData(b"any image"))
    kernel = check(cu.cuModuleGetFunction(module, b"gcts_mp_id"))

    whole = check(cu.cuDeviceGetDevResource(device, sm))
    groups, _, remainder = check(cu.cuDevSmResourceSplitByCount(1, whole, 0, 16))
    partitions = []
    for resource in (groups[0], remainder):
        descriptor = check(cu.cuDevResourceGenerateDesc([resource], 1))
        green = check(cu.cuGreenCtxCreate(descriptor, device, 1))
        stream = check(cu.cuGreenCtxStreamCreate(green, 1, 0))
        partitions.append(
            {
                "granted": check(cu.cuGreenCtxGetDevResource(green, sm)).sm.smCount,
                "owns_stream": int(check(cu.cuStreamGetGreenCtx(stream))) == int(green),
                "mps": mps_used(stream, kernel),
            }
        )
        check(cu.cuStreamDestroy(stream))
        check(cu.cuGreenCtxDestroy(green))
    name = check(cu.cuDeviceGetName(64, device)).split(b"\0")[0].decode()
    print(json.dumps({"name": name, "partitions": partitions}))


if __name__ == "__main__":
    main()
