"""Writes the files that a command is asked for."""

import argparse
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from greencts_reports import InputError, write_atomic

from .options import not_empty
from .terminal import deliver


def add_output_options(parser: argparse.ArgumentParser, *more_forms: str) -> None:
    add = parser.add_argument_group("files to write; - is standard output").add_argument
    for form in ("html", "markdown", "junit", *more_forms):
        add(f"--{form}", type=not_empty, metavar="FILE")


def write_requested(
    arguments: argparse.Namespace,
    views: Mapping[str, Callable[[], str]],
    inputs: Sequence[str | None],
) -> bool:
    """Writes each view whose option names a file, and says whether there was one."""
    requested = {form: path for form in views if (path := getattr(arguments, form))}
    read = [Path(each, name).resolve() for each in inputs if each for name in ("", "report.json")]
    for form, path in requested.items():
        if Path(path).resolve() in read:
            raise InputError(f"--{form} {path} would overwrite an input")
    # Files come first, so that a full standard output costs none of them.
    for form, path in sorted(requested.items(), key=lambda each: each[1] == "-"):
        if path == "-":
            deliver(views[form]())
        else:
            write_atomic(path, views[form]())
    return bool(requested)
