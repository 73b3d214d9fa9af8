"""Writing to a terminal or a CI log, which may be closed or full, and may obey what it reads."""

import os
import re
import shutil
from typing import TextIO

from greencts_reports import printable

# Azure, GitHub and TeamCity obey these anywhere in a line.
_COMMAND = re.compile(r"##(?=\w*\[)")


def for_a_log(text: str) -> str:
    return _COMMAND.sub("# #", printable(text))


def quoted_lines(text: str) -> list[str]:
    """Each gets a bar, since a CI system obeys a line that starts with `::`, even if indented."""
    return [f"| {line}" for line in text.split("\n")]


def write_quietly(stream: TextIO, text: str) -> OSError | None:
    """A stream that takes no more is silenced, and its error returned: the run must go on."""
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return error
    return None


class StatusLine:
    """A terminal's last line, which is rewritten in place. A log has none."""

    def __init__(self, stream: TextIO) -> None:
        self.is_live = stream.isatty() and os.environ.get("TERM") != "dumb"
        self._stream = stream

    def show(self, text: str) -> None:
        """A line that wrapped could not be erased, so it is cut to fit."""
        if self.is_live:
            self._write(for_a_log(text)[: shutil.get_terminal_size().columns - 1])

    def say(self, text: str) -> None:
        """A line that stays, in a log too."""
        self._write(for_a_log(text) + "\n")

    def _write(self, text: str) -> None:
        write_quietly(self._stream, ("\r\x1b[K" if self.is_live else "") + text)
