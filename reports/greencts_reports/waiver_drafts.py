"""A first draft of the waivers that a report would need."""

import datetime

from .model import FAILING, REGRESSIONS, Level, Report, Waiver
from .points import WHOLE
from .text import one_line, shortened
from .waivers import Result, results_of

_LIFETIME = datetime.timedelta(days=90)
_MOST_POINTS = 300


def _reasons(report: Report) -> dict[str, str]:
    reasons = {
        case.id: case.reason
        for case in report.cases
        if case.status in FAILING and case.level != Level.OBSERVE
    }
    for difference in report.baseline.differences if report.baseline else ():
        if difference.change in REGRESSIONS or difference.new is None:
            reasons.setdefault(difference.case, "; ".join(difference.details))
    return reasons


def _draft(case_id: str, reason: str, result: Result) -> Waiver:
    """It names the points that fail, so that it will hide no other."""
    by_point = WHOLE not in result.troubles and 0 < len(result.troubles) <= _MOST_POINTS
    return Waiver(
        case=case_id,
        reason=shortened(one_line(reason), 300) or "Known failure",
        points=list(result.troubles) if by_point else [],
        covers=sorted(set(result.troubles.values())) if by_point else [result.outcome],
    )


def draft_waivers(report: Report, today: datetime.date | None = None) -> str:
    """A waiver file for the failures and regressions in a report, good for 90 days."""
    # Their libraries are slow to import.
    from .driver_ranges import versions_in
    from .waiver_file import format_waivers

    results = results_of(report)
    drafts = [
        _draft(key, why, results[key]) for key, why in _reasons(report).items() if key in results
    ]
    versions = versions_in(report.implementation.driver_version)
    for draft in drafts:
        draft.expires = str((today or datetime.date.today()) + _LIFETIME)
        draft.drivers = versions[0][0] if versions else ""
    advice = "# A draft. Say in each reason why the fault is accepted, and add a link to its bug.\n"
    return advice + format_waivers(drafts)
