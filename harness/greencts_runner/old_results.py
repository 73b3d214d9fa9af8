"""An earlier run's verdict must never be taken for that of a run that did not end."""

import contextlib
import shutil
from pathlib import Path

from greencts_reports import remove_reproducers

from .journal import JOURNAL_NAME

_OUTPUTS = ("report.json", "report.html", "junit.xml")
_ASIDE = ".greencts-previous"


def remove_outputs(folder: Path | str) -> None:
    for name in _OUTPUTS:
        Path(folder, name).unlink(missing_ok=True)
    remove_reproducers(folder)


def set_aside(folder: Path | str) -> None:
    """Hides the results until it is known that the new run's options are good."""
    discard(folder)
    Path(folder, _ASIDE).mkdir(parents=True)
    _move(Path(folder), Path(folder, _ASIDE))


def restore(folder: Path | str) -> None:
    _move(Path(folder, _ASIDE), Path(folder))
    discard(folder)


def discard(folder: Path | str) -> None:
    shutil.rmtree(Path(folder, _ASIDE), ignore_errors=True)


def _move(source: Path, destination: Path) -> None:
    for name in (*_OUTPUTS, JOURNAL_NAME):
        with contextlib.suppress(FileNotFoundError):
            (source / name).replace(destination / name)
