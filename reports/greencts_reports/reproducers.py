"""The folder of programs that show a report's failures."""

import contextlib
import re
from pathlib import Path

from .files import write_atomic
from .model import Report

REPRODUCER_CREDIT = "GreenCTS saw this fail"  # A line of each one begins with it.
_FOLDER = "reproducers"
_SUFFIX = ".cu"


def reproducer_file(case_id: str) -> str:
    """An id may come from anyone's report, so the name is made safe for a path and a shell."""
    return re.sub(r"^[.-]|[^A-Za-z0-9_.-]", "_", case_id)[:200] + _SUFFIX


def remove_reproducers(directory: Path | str) -> None:
    """Whatever else is in the folder, such as the user's own programs, stays."""
    folder = Path(directory, _FOLDER)
    for path in folder.glob(f"*{_SUFFIX}"):
        with contextlib.suppress(OSError):
            if REPRODUCER_CREDIT.encode() in path.read_bytes():
                path.unlink()
    with contextlib.suppress(OSError):
        folder.rmdir()


def write_reproducers(report: Report, directory: Path | str) -> None:
    remove_reproducers(directory)
    for case in report.cases:
        if case.reproducer:
            write_atomic(Path(directory, _FOLDER, reproducer_file(case.id)), case.reproducer)
