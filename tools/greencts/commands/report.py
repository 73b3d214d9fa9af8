"""greencts report"""

import argparse

from greencts_reports import (
    ExitStatus,
    InputError,
    load_benchmarks,
    load_report,
    render_html,
    render_junit,
    render_markdown,
)

from ..installation import Installation
from ..outputs import add_output_options, write_requested
from ..terminal import complain, deliver


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("reports", nargs="+", metavar="REPORT", help="a report.json, or its folder")
    parser.add_argument("--benchmarks", metavar="FILE", help="add Google Benchmark's JSON")
    add_output_options(parser)


def run(arguments: argparse.Namespace, installation: Installation) -> int:
    reports = [load_report(path) for path in arguments.reports]
    for path, report in zip(arguments.reports, reports, strict=True):
        for correction in report.corrections:
            complain(f"{path}: {correction}")
    for option in ("junit", "benchmarks"):
        if getattr(arguments, option) and len(reports) > 1:
            raise InputError(f"--{option} goes with one report, not {len(reports)}")
    if arguments.benchmarks:
        reports[0].benchmarks = load_benchmarks(arguments.benchmarks)
    views = {
        "html": lambda: render_html(reports),
        "markdown": lambda: render_markdown(reports),
        "junit": lambda: render_junit(reports[0]),
    }
    if not write_requested(arguments, views, [*arguments.reports, arguments.benchmarks]):
        deliver(render_markdown(reports))
    return ExitStatus.GOOD
