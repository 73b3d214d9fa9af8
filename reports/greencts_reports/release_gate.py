"""Holds a report to a baseline and to waivers."""

import dataclasses
import datetime
from collections.abc import Sequence

from .comparison import compare
from .model import Report, Waiver
from .noise import DEFAULT_THRESHOLD
from .waivers import judge_waivers


def apply_gate(
    report: Report,
    baseline: Report | None = None,
    waivers: Sequence[Waiver] = (),
    *,
    threshold: float = DEFAULT_THRESHOLD,
    today: datetime.date | None = None,
    enforce: Sequence[str] = (),
) -> Report:
    """A copy of the report that holds these outcomes, in place of any that it had."""
    report = dataclasses.replace(report, enforced=list(enforce))
    comparison = compare(baseline, report, threshold) if baseline else None
    compared = dataclasses.replace(report, baseline=comparison)
    compared.waivers = judge_waivers(compared, waivers, today or datetime.date.today())
    return compared
