"""Waivers: loading them, deciding what each one does to a report, and drafting them."""

import datetime
from collections.abc import Sequence
from pathlib import Path

from .driver_ranges import in_range, versions_in
from .errors import InputError, did_you_mean
from .files import read_text
from .model import (
    EXPLORE_SUITE,
    FAILING,
    REGRESSIONS,
    Change,
    Level,
    Report,
    Status,
    Waiver,
    WaiverOutcome,
    WaiverState,
)
from .text import one_line, shortened

_MAX_BYTES = 1 << 20
_DRAFT_LIFETIME = datetime.timedelta(days=90)


def load_waivers(path: Path | str) -> list[Waiver]:
    from .waiver_file import parse_waivers  # PyYAML is slow to import.

    text = read_text(path, _MAX_BYTES)
    try:
        return parse_waivers(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _outcomes(report: Report) -> dict[str, str]:
    """Each case's outcome, in the words of a waiver's `covers`."""
    outcomes = {case.id: str(case.status) for case in report.cases}
    for difference in report.baseline.differences if report.baseline else ():
        if difference.new == Status.PASS and difference.change == Change.SLOWER:
            outcomes[difference.case] = "slower"
        elif difference.new is None and difference.change == Change.REGRESSED:
            outcomes[difference.case] = "missing"
    return outcomes


def _state(
    waiver: Waiver, outcomes: dict[str, str], report: Report, today: datetime.date
) -> tuple[WaiverState, str]:
    outcome = outcomes.get(waiver.case)
    driver = report.implementation.driver_version
    if outcome is None:
        # One file may serve both `run` and `explore`, which need not meet every finding.
        if EXPLORE_SUITE in {name.partition(".")[0] for name in (waiver.case, *outcomes)}:
            return WaiverState.UNUSED, ""
        advice = did_you_mean(waiver.case, outcomes) or "; remove the waiver"
        return WaiverState.UNKNOWN_CASE, f"no case has this id{advice}"
    if waiver.drivers and not in_range(driver, waiver.drivers):
        advice = f"it is for drivers {waiver.drivers}; widen the range to cover {driver}"
        return WaiverState.OTHER_DRIVER, advice if outcome in FAILING else ""
    if outcome == Status.PASS and (report.baseline or "slower" not in waiver.covers):
        return WaiverState.NOW_PASSES, "the case passes; remove the waiver"
    if waiver.expires and waiver.expires < str(today):
        return (
            WaiverState.EXPIRED,
            f"it ended on {waiver.expires}; fix the fault, or move 'expires'",
        )
    if outcome in (waiver.covers or FAILING):
        return WaiverState.APPLIED, ""
    if outcome in (Status.PASS, Status.NOT_RUN, Status.UNSUPPORTED):
        return WaiverState.UNUSED, ""
    return WaiverState.NOT_COVERED, f"the outcome is '{outcome}'; to waive that, add it to 'covers'"


def judge_waivers(
    report: Report, waivers: Sequence[Waiver], today: datetime.date
) -> list[WaiverOutcome]:
    """What each waiver does to the report, those that need attention first."""
    outcomes = _outcomes(report)
    judged = []
    for waiver in waivers:
        state, fix = _state(waiver, outcomes, report, today)
        judged.append(WaiverOutcome(waiver=waiver, state=state, fix=fix))
    return sorted(judged, key=lambda outcome: outcome.state.rank())


def draft_waivers(report: Report, today: datetime.date | None = None) -> str:
    """A waiver file for the failures and regressions in a report, good for 90 days."""
    from .waiver_file import format_waivers  # PyYAML is slow to import.

    reasons = {
        case.id: case.reason
        for case in report.cases
        if case.status in FAILING and case.level != Level.OBSERVE
    }
    for difference in report.baseline.differences if report.baseline else ():
        if difference.change in REGRESSIONS:
            reasons.setdefault(difference.case, "; ".join(difference.details))
    outcomes = _outcomes(report)
    versions = versions_in(report.implementation.driver_version)
    drafts = [
        Waiver(
            case=case_id,
            reason=shortened(one_line(reason), 300) or "Known failure",
            expires=str((today or datetime.date.today()) + _DRAFT_LIFETIME),
            drivers=str(versions[0][0]) if versions else "",
            covers=[outcomes[case_id]],
        )
        for case_id, reason in reasons.items()
        if case_id in outcomes
    ]
    advice = "# A draft. Say in each reason why the fault is accepted, and add a link to its bug.\n"
    return advice + format_waivers(drafts)
