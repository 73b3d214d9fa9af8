"""The entry point of an installed greencts. A build folder's is launcher.in."""

import sys
from pathlib import Path

from greencts_reports import ExitStatus

from .installation import Installation
from .main import main as run_command
from .terminal import complain

_WHEEL_PREFIX = Path(__file__).with_name("prefix")


def main(prefix: str | Path = _WHEEL_PREFIX) -> int:
    try:
        version = Path(prefix, "share", "greencts", "version").read_text().strip()
    except OSError as error:
        complain(f"this installation is incomplete: {error.filename}: {error.strerror}")
        return ExitStatus.BAD_INPUT
    return run_command(Installation(Path(prefix), version, sys.argv[0]))
