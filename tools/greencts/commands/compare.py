"""greencts compare"""

import argparse

from greencts_reports import (
    comparison_exit_status,
    comparison_html,
    comparison_json,
    comparison_junit,
    comparison_markdown,
    comparison_text,
    load_report,
    promises_text,
    waivers_text,
)

from ..installation import Installation
from ..options import not_empty
from ..outputs import add_output_options, write_requested
from ..release_gate import ReleaseGate, add_release_gate_options
from ..terminal import complain, show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("baseline", type=not_empty, metavar="OLD", help="a report.json or folder")
    parser.add_argument("new", type=not_empty, metavar="NEW", help="the same, for the candidate")
    add_release_gate_options(parser, baseline=False)
    add_output_options(parser, "json")


def run(arguments: argparse.Namespace, installation: Installation) -> int:
    release_gate = ReleaseGate.load(arguments)
    old, new = release_gate.baseline, load_report(arguments.new)
    assert old is not None
    for path, report in ((arguments.baseline, old), (arguments.new, new)):
        for correction in report.corrections:
            complain(f"{path}: {correction}")
    new = release_gate.apply(new)
    views = {
        "html": lambda: comparison_html(old, new),
        "markdown": lambda: comparison_markdown(new),
        "junit": lambda: comparison_junit(new),
        "json": lambda: comparison_json(new),
    }
    write_requested(arguments, views, [arguments.baseline, arguments.new, arguments.waivers])
    if all(getattr(arguments, form) != "-" for form in views):
        show(promises_text(new))
        show(waivers_text(new))
        show(comparison_text(new))
    return comparison_exit_status(new)
