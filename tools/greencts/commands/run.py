"""greencts run"""

import argparse
import dataclasses
import os
from pathlib import Path

from greencts_reports import (
    Benchmark,
    ExitStatus,
    InputError,
    exit_status,
    load_benchmarks,
    locked,
    render_html,
    worst_exit_status,
    write_atomic,
    write_outputs,
)
from greencts_runner.catalogue import load_catalogue
from greencts_runner.execution import Outcome, execute

from ..installation import Installation
from ..options import ReleaseGate
from ..planning import add_run_options, make_plans
from ..summary import summarise
from ..terminal import complain, show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_run_options(parser)


def run(arguments: argparse.Namespace, installation: Installation) -> int:
    release_gate = ReleaseGate.load(arguments)
    benchmarks = load_benchmarks(arguments.benchmarks) if arguments.benchmarks else []
    catalogue = load_catalogue(installation.worker)
    plans = make_plans(arguments, installation, catalogue)
    with locked(arguments.out):
        index = Path(arguments.out, "index.html")
        if arguments.device is None:
            index.unlink(missing_ok=True)
        outcomes = execute(plans, catalogue)
        statuses = [_publish(outcome, release_gate, benchmarks) for outcome in outcomes]
        reported = {each.plan.out: each.report for each in outcomes if each.report}
        if arguments.device is None and reported:
            links = [f"{os.path.relpath(out, arguments.out)}/report.html" for out in reported]
            write_atomic(index, render_html(list(reported.values()), links))
            show(f"All devices: {index.absolute()}")
    return worst_exit_status(statuses)


def _publish(outcome: Outcome, release_gate: ReleaseGate, benchmarks: list[Benchmark]) -> int:
    statuses: list[int] = []
    if outcome.report is not None:
        outcome.report = dataclasses.replace(outcome.report, benchmarks=benchmarks)
        try:
            outcome.report = release_gate.apply(outcome.report)
        except InputError as error:
            # A baseline that does not fit must not cost the run its report.
            outcome.error = error
        write_outputs(outcome.report, outcome.plan.out)
        show(summarise(outcome.report))
        show(f"Report: {Path(outcome.plan.out, 'report.html').absolute()}")
        if any(each.interrupted or each.device_lost for each in outcome.report.runs):
            show("To finish the run, give the same command with --resume.")
        statuses.append(exit_status(outcome.report))
    if outcome.error is not None:
        device = outcome.plan.target.device
        complain(f"device {device}: {outcome.error}" if device else str(outcome.error))
        bad_input = isinstance(outcome.error, InputError)
        statuses.append(ExitStatus.BAD_INPUT if bad_input else ExitStatus.INCOMPLETE)
    return worst_exit_status(statuses)
