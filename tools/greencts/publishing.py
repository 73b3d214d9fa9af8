"""Writes the reports of a run into its folder, and clears away those of earlier runs."""

import dataclasses
import os
from collections.abc import Callable, Sequence
from pathlib import Path

from greencts_reports import (
    Benchmark,
    ExitStatus,
    InputError,
    exit_status,
    render_html,
    worst_exit_status,
    write_atomic,
    write_outputs,
)
from greencts_runner import old_results
from greencts_runner.execution import Outcome
from greencts_runner.plan import Plan

from .release_gate import ReleaseGate, is_in_folder
from .summary import summarise
from .terminal import complain, show

_INDEX = "index.html"


class Publisher:
    """Make it while holding the folder's lock, before the run."""

    def __init__(
        self,
        out: str,
        release_gate: ReleaseGate,
        baseline: str | None,
        benchmarks: Sequence[Benchmark] = (),
        say: Callable[[str], None] = show,
    ) -> None:
        self._out = out
        self._release_gate = release_gate
        self._benchmarks = list(benchmarks)
        self._say = say
        self.earlier = _earlier_folders(out, baseline)

    def remove_others(self, plans: Sequence[Plan]) -> None:
        Path(self._out, _INDEX).unlink(missing_ok=True)
        for folder in set(self.earlier) - {plan.out for plan in plans}:
            old_results.remove_outputs(folder)

    def publish(self, outcomes: Sequence[Outcome], *, with_index: bool) -> ExitStatus:
        statuses = [self._publish(outcome) for outcome in outcomes]
        reported = {each.plan.out: each.report for each in outcomes if each.report}
        if reported:
            self.remove_others([each.plan for each in outcomes])
        if reported and with_index:
            links = [os.path.relpath(f"{out}/report.html", self._out) for out in reported]
            write_atomic(Path(self._out, _INDEX), render_html(list(reported.values()), links))
            self._say(f"All devices: {Path(self._out, _INDEX).absolute()}")
        return worst_exit_status(statuses)

    def _publish(self, outcome: Outcome) -> int:
        statuses: list[int] = []
        if outcome.report is not None:
            outcome.report = dataclasses.replace(outcome.report, benchmarks=self._benchmarks)
            try:
                outcome.report = self._release_gate.apply(outcome.report)
            except InputError as error:
                # A baseline that does not fit must not cost the run its report.
                outcome.error = error
            write_outputs(outcome.report, outcome.plan.out)
            if not outcome.report.implementation.unavailable:
                self._say(summarise(outcome.report))
            self._say(f"Report: {Path(outcome.plan.out, 'report.html').absolute()}")
            is_unfinished = any(run.interrupted or run.device_lost for run in outcome.report.runs)
            if is_unfinished and not outcome.plan.pytest_command:
                self._say("To finish the run, give the same command with --resume.")
            statuses.append(exit_status(outcome.report))
        if outcome.error is not None:
            device = outcome.plan.target.device
            complain(f"device {device}: {outcome.error}" if device else str(outcome.error))
            bad_input = isinstance(outcome.error, InputError)
            statuses.append(ExitStatus.BAD_INPUT if bad_input else ExitStatus.INCOMPLETE)
        return worst_exit_status(statuses)


def _earlier_folders(out: str, baseline: str | None) -> list[str]:
    """Where earlier runs into this folder left reports, on one device or on several."""
    devices = sorted(Path(out).glob("device-*/report.json"))
    folders = [out, *(f"{out}/{each.parent.name}" for each in devices)]
    # Without an index, they are the folders of runs that the user made one by one.
    folders = folders if Path(out, _INDEX).exists() else folders[:1]
    return [each for each in folders if not (baseline and is_in_folder(baseline, each))]
