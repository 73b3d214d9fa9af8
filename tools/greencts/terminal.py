"""Prints text, which may come from a driver or a file, so that a terminal only shows it."""

import errno
import io
import os
import sys

from greencts_reports import InputError, printable
from greencts_runner.streams import for_a_log, quoted_lines, write_quietly


def prepare_streams() -> None:
    """A file that took a closed stream's number would receive whatever is printed."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def show(text: str) -> None:
    """For progress and summaries, whose loss changes no exit status."""
    if text:
        write_quietly(sys.stdout, for_a_log(text.removesuffix("\n")) + "\n")


def deliver(text: str) -> None:
    """For what the command was asked to produce. A reader may leave early, as `head` does."""
    error = write_quietly(sys.stdout, printable(text.removesuffix("\n")) + "\n")
    if error and error.errno not in (errno.EPIPE, errno.EIO):
        raise InputError(f"standard output cannot be written: {error.strerror}")


def complain(text: str) -> None:
    first, _, rest = for_a_log(text).partition("\n")
    lines = [f"greencts: {first}", *(quoted_lines(rest) if rest else ())]
    write_quietly(sys.stderr, "\n".join(lines) + "\n")
