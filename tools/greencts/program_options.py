"""The options that `explore` and `replay` share."""

import argparse
import dataclasses

from greencts_runner.target import Target

from . import options
from .installation import Installation

_TIMEOUT_SECONDS = 10.0


def add_program_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--device", type=options.whole_number(0, 9999), default=0, metavar="N", help="default: 0")
    add("--defect", type=options.not_empty, metavar="NAME", help="a fault to seed in the reference")
    add(
        "--timeout",
        type=options.number_above(0),
        default=_TIMEOUT_SECONDS,
        metavar="SECONDS",
        help="how long one batch or file may take before it is a hang (default: %(default)g)",
    )
    options.add_time_scale_option(parser)
    options.add_target_options(parser, default="reference")


def program_target(arguments: argparse.Namespace, installation: Installation) -> Target:
    target = options.target_from(arguments, installation, arguments.adapter or "reference")
    return dataclasses.replace(
        target, defect=arguments.defect, device=arguments.device, time_scale=arguments.time_scale
    )
