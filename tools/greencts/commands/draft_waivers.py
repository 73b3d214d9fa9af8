"""greencts draft-waivers"""

import argparse
from pathlib import Path

from greencts_reports import ExitStatus, InputError, draft_waivers, load_report, write_atomic

from ..installation import Installation
from ..options import not_empty
from ..terminal import deliver


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("report", metavar="REPORT", help="a report.json, or its folder")
    parser.add_argument("--out", type=not_empty, metavar="FILE", help="default: standard output")


def run(arguments: argparse.Namespace, installation: Installation) -> int:
    draft = draft_waivers(load_report(arguments.report))
    if arguments.out is None:
        deliver(draft)
    elif Path(arguments.out).is_file():
        raise InputError(f"{arguments.out} exists, and a draft would replace what it says")
    else:
        write_atomic(arguments.out, draft)
    return ExitStatus.GOOD
