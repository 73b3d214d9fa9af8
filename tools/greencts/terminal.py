"""Prints text, which may come from a driver or a file, so that a terminal only shows it."""

import sys

from greencts_reports import printable
from greencts_runner.progress import write_quietly


def show(text: str) -> None:
    if text:
        write_quietly(sys.stdout, printable(text.removesuffix("\n")) + "\n")


def complain(text: str) -> None:
    write_quietly(sys.stderr, f"greencts: {printable(text)}\n")
