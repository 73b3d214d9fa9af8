"""Makes runs on one physical device take turns, across users and build folders."""

import contextlib
import fcntl
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from greencts_reports import Implementation, InputError


def lock_path(implementation: Implementation) -> Path:
    key = implementation.bus_id or f"{implementation.adapter}-{implementation.device_index}"
    # Not TMPDIR: two CI jobs on one GPU usually have one each.
    folder = os.environ.get("GREENCTS_LOCK_DIR") or "/tmp"
    return Path(folder, f"greencts-device-{re.sub('[^0-9a-z.]', '-', key.lower())}.lock")


def _open(path: Path) -> int:
    # In /tmp, Linux refuses O_CREAT without O_EXCL on a file that another user owns.
    try:
        descriptor = os.open(path, os.O_RDONLY | os.O_CREAT | os.O_EXCL)
    except FileExistsError:
        return os.open(path, os.O_RDONLY)
    os.fchmod(descriptor, 0o644)
    return descriptor


@contextlib.contextmanager
def device_lock(implementation: Implementation, on_wait: Callable[[], None]) -> Iterator[None]:
    """The kernel frees the lock however its holder ends, so none is ever stale."""
    path = lock_path(implementation)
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
            on_wait()
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
