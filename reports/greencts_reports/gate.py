"""Holds a report to a baseline and to waivers."""

import dataclasses
import datetime
from collections.abc import Sequence

from .comparison import DEFAULT_THRESHOLD, compare
from .model import FAILING, Report, Waiver, WaiverOutcome, WaiverState


def apply_gate(
    report: Report,
    baseline: Report | None = None,
    waivers: Sequence[Waiver] = (),
    *,
    threshold: float = DEFAULT_THRESHOLD,
    today: datetime.date | None = None,
) -> Report:
    failing = {case.id for case in report.cases if case.status in FAILING}
    day = str(today or datetime.date.today())
    return dataclasses.replace(
        report,
        baseline=compare(baseline, report, threshold) if baseline else None,
        waivers=[
            WaiverOutcome(waiver=waiver, state=WaiverState.APPLIED)
            for waiver in waivers
            if waiver.case in failing and (waiver.expires or day) >= day
        ],
    )
