"""Finds an installed greencts, and is its entry point. A build folder's is launcher.in."""

import os
import sys
from pathlib import Path

from greencts_reports import ExitStatus, InputError

from .installation import Installation
from .main import main as run_command
from .terminal import complain

_PACKAGE = Path(__file__).resolve().parent
_WHEEL_PREFIX = _PACKAGE / "prefix"


def _installation_at(prefix: Path, launcher: str | Path) -> Installation:
    try:
        version = Path(prefix, "share", "greencts", "version").read_text().strip()
    except OSError as error:
        message = f"this installation is incomplete: {error.filename}: {error.strerror}"
        raise InputError(message) from error
    return Installation(prefix, version, str(launcher))


def find_installation() -> Installation:
    """The programs that belong with this Python package: in a wheel, an archive or a checkout."""
    if _WHEEL_PREFIX.exists():
        return _installation_at(_WHEEL_PREFIX, Path(sys.executable).with_name("greencts"))
    if _PACKAGE.match("share/greencts/python/greencts"):
        return _installation_at(_PACKAGE.parents[3], _PACKAGE.parents[3] / "bin" / "greencts")
    build = Path(os.environ.get("GREENCTS_BUILD_DIR") or _PACKAGE.parents[1] / "build").absolute()
    if not build.exists():
        raise InputError(f"{build} does not exist: run tools/conform, or set GREENCTS_BUILD_DIR")
    return _installation_at(build, build / "greencts")


def main(prefix: str | Path = _WHEEL_PREFIX) -> int:
    try:
        installation = _installation_at(Path(prefix), sys.argv[0])
    except InputError as error:
        complain(str(error))
        return ExitStatus.BAD_INPUT
    return run_command(installation)
