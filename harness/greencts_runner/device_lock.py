"""Makes runs on one physical device take turns, across users and build folders.

A device's bus id is known only once a worker has started on it, and that start would already
disturb another run's timings and memory counts. So a run first locks the name by which it asks for
the device, and then the bus id, which catches two names for one device.
"""

import contextlib
import fcntl
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from greencts_reports import Implementation, InputError

from .supervisor import Policy, Supervisor
from .target import ADAPTER_PREFIX, Target

Say = Callable[[str], None]


def name_lock(target: Target, say: Say) -> contextlib.AbstractContextManager[None]:
    if target.is_emulated:
        return contextlib.nullcontext()
    vendor = Path(target.adapter).stem.removeprefix(ADAPTER_PREFIX).partition("-")[0]
    visible = os.environ.get(f"{vendor.upper()}_VISIBLE_DEVICES", "")
    return _lock(f"{vendor}-{target.device}-of-{visible or 'all'}", target.device, say)


def bus_lock(implementation: Implementation, say: Say) -> contextlib.AbstractContextManager[None]:
    if not implementation.bus_id:
        return contextlib.nullcontext()
    return _lock(f"bus-{implementation.bus_id}", implementation.device_index, say)


@contextlib.contextmanager
def supervise_in_turn(target: Target, policy: Policy, say: Say) -> Iterator[Supervisor]:
    """A supervisor that has described its device, which is held until its last worker is gone."""
    with contextlib.ExitStack() as turn, Supervisor(target, policy) as supervisor:
        turn.enter_context(name_lock(target, say))
        implementation = supervisor.describe()
        if implementation.emulated:
            turn.close()
        else:
            turn.enter_context(bus_lock(implementation, say))
        yield supervisor


def _open(path: Path) -> int:
    # In /tmp, Linux refuses O_CREAT without O_EXCL on a file that another user owns.
    try:
        descriptor = os.open(path, os.O_RDONLY | os.O_CREAT | os.O_EXCL)
    except FileExistsError:
        return os.open(path, os.O_RDONLY)
    os.fchmod(descriptor, 0o644)
    return descriptor


@contextlib.contextmanager
def _lock(key: str, device: int, say: Say) -> Iterator[None]:
    """The kernel frees the lock however its holder ends, so none is ever stale."""
    # Not TMPDIR: two CI jobs on one GPU usually have one each.
    folder = os.environ.get("GREENCTS_LOCK_DIR") or "/tmp"
    path = Path(folder, f"greencts-{re.sub('[^0-9a-z.]', '-', key.lower())[:200]}.lock")
    try:
        descriptor = _open(path)
    except OSError as error:
        raise InputError(
            f"cannot open the device's lock {path}: {error.strerror}; "
            "set GREENCTS_LOCK_DIR to a folder that all runs share"
        ) from error
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            say(f"Waiting for another run on device {device} to end")
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
