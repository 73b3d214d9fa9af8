"""The options that `explore` and `replay` share."""

import argparse

from . import options
from .installation import Installation

_TIMEOUT_SECONDS = 10.0


def add_program_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--device", type=options.device_number, default=0, metavar="N", help="default: 0")
    add(
        "--timeout",
        type=options.number_above(0),
        default=_TIMEOUT_SECONDS,
        metavar="SECONDS",
        help="how long one batch or file may take before it is a hang (default: %(default)g)",
    )
    options.add_execution_options(parser)


def program_command(
    name: str, arguments: argparse.Namespace, installation: Installation
) -> list[str]:
    """The start of a command that runs programs on the same target, in the same way."""
    target = options.execution_target(arguments, installation)
    timeout = ("--timeout", arguments.timeout != _TIMEOUT_SECONDS and arguments.timeout)
    return [installation.program, name, *target.options(), *options.as_words([timeout])]
