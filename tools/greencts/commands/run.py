"""greencts run"""

import argparse
import dataclasses
import os
from collections.abc import Sequence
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
from greencts_runner import old_results
from greencts_runner.catalogue import load_catalogue
from greencts_runner.errors import DriverRefusedError, IncompleteError
from greencts_runner.execution import Outcome, execute, not_started
from greencts_runner.plan import Plan

from ..installation import Installation
from ..options import ReleaseGate, is_in_folder
from ..planning import add_run_options, make_plan, plans_by_device
from ..summary import summarise
from ..terminal import complain, show

_INDEX = "index.html"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_run_options(parser)


def run(arguments: argparse.Namespace, installation: Installation) -> int:
    release_gate = ReleaseGate.load(arguments)
    benchmarks = load_benchmarks(arguments.benchmarks) if arguments.benchmarks else []
    catalogue = load_catalogue(installation.worker)
    plan = make_plan(arguments, installation, catalogue)
    has_index = arguments.device is None
    with locked(plan.out):
        earlier = _earlier_folders(plan, arguments.baseline)
        try:
            plans = plans_by_device(plan, arguments)
        except (IncompleteError, DriverRefusedError, KeyboardInterrupt) as error:
            cause = error if isinstance(error, Exception) else IncompleteError("interrupted")
            outcomes = [not_started(dataclasses.replace(plan, out=out), cause) for out in earlier]
        else:
            if has_index:
                _remove_others(earlier, plans, plan.out)
            outcomes = execute(plans, catalogue)
        statuses = [_publish(outcome, release_gate, benchmarks) for outcome in outcomes]
        reported = {each.plan.out: each.report for each in outcomes if each.report}
        if reported:
            _remove_others(earlier, [each.plan for each in outcomes], plan.out)
        if reported and has_index:
            links = [os.path.relpath(f"{out}/report.html", plan.out) for out in reported]
            write_atomic(Path(plan.out, _INDEX), render_html(list(reported.values()), links))
            show(f"All devices: {Path(plan.out, _INDEX).absolute()}")
    return worst_exit_status(statuses)


def _earlier_folders(plan: Plan, baseline: str | None) -> list[str]:
    """Where earlier runs into this folder left reports, with or without `--device all`."""
    devices = sorted(Path(plan.out).glob("device-*/report.json"))
    folders = [plan.out, *(f"{plan.out}/{each.parent.name}" for each in devices)]
    # Without an index, they are the folders of runs that the user made one by one.
    folders = folders if Path(plan.out, _INDEX).exists() else folders[:1]
    return [each for each in folders if not (baseline and is_in_folder(baseline, each))]


def _remove_others(folders: Sequence[str], plans: Sequence[Plan], out: str) -> None:
    Path(out, _INDEX).unlink(missing_ok=True)
    for folder in set(folders) - {plan.out for plan in plans}:
        old_results.remove_outputs(folder)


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
        if not outcome.report.implementation.unavailable:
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
