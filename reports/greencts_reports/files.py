"""Reading text as people save it, and writing it so that no reader sees half a file."""

import codecs
import contextlib
import fcntl
import json
import os
from collections.abc import Iterator
from pathlib import Path

from .errors import InputError

MAX_BYTES = 64 << 20


def decode_text(data: bytes, name: str = "input") -> str:
    """Decodes UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ending."""
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if not encoding.startswith("utf-8"):
            raise InputError(f"{name}: truncated or damaged {encoding.upper()} text") from error
        # Release 0.1.0 opened such files, and so must every later one.
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    if "\0" in text:
        raise InputError(f"{name}: is a binary file, not text")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def read_text(path: Path | str, limit: int = MAX_BYTES) -> str:
    """Reads a user's file of at most `limit` bytes."""
    try:
        with Path(path).open("rb") as stream:
            # A pipe has no size, so the read is bounded too.
            too_large = os.fstat(stream.fileno()).st_size > limit
            data = b"" if too_large else stream.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from error
    if too_large or len(data) > limit:
        raise InputError(f"{path}: is larger than the limit of {limit >> 20} MiB")
    return decode_text(data, str(path))


def write_atomic(path: Path | str, text: str) -> None:
    """Replaces the file in one step, making its folder if need be."""
    target = Path(path)
    data = text.encode("utf-8", errors="replace")
    try:
        if target.exists() and not target.is_file():
            target.write_bytes(data)  # /dev/stdout and pipes must not be replaced.
        else:
            _replace(target.resolve(), data)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from error


def _replace(target: Path, data: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextlib.contextmanager
def locked(directory: Path | str) -> Iterator[None]:
    """Holds a folder against other processes that lock it. Not re-entrant."""
    try:
        Path(directory).mkdir(parents=True, exist_ok=True)
        # Over NFS, flock needs a file that is open for writing.
        lock = (Path(directory) / ".report.lock").open("a")
    except OSError as error:
        raise InputError(f"{directory}: cannot be written: {error.strerror}") from error
    with lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
