"""Waivers: loading them, and deciding what each one does to a report."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from .errors import did_you_mean, located
from .files import read_text
from .model import (
    EXPLORE_SUITE,
    FAILING,
    Change,
    Report,
    Status,
    Waiver,
    WaiverOutcome,
    WaiverState,
)
from .points import failing_points, parts_of, point_name, unjudged_cells
from .text import counted, shortened

_MAX_BYTES = 1 << 20
Decision = tuple[WaiverState, str]  # With what to do about it.


def load_waivers(path: Path | str) -> list[Waiver]:
    from .waiver_file import parse_waivers  # PyYAML is slow to import.

    text = read_text(path, _MAX_BYTES)
    with located(path):
        return parse_waivers(text)


@dataclass
class Result:
    """What became of a case, in the words of a waiver's `covers`."""

    outcome: str
    troubles: dict[str, str]  # The outcome of each point that went wrong.
    gating: list[str]  # Those of them that need a waiver. A baseline excuses the rest.


def results_of(report: Report) -> dict[str, Result]:
    results = {}
    for case in report.cases:
        unjudged = dict.fromkeys(unjudged_cells(case), str(Status.INCONCLUSIVE))
        troubles = failing_points(case) | unjudged
        results[case.id] = Result(str(case.status), troubles, list(troubles))
    for each in report.baseline.differences if report.baseline else ():
        if each.new is None and each.change in (Change.UNJUDGED, Change.REGRESSED):
            results[each.case] = Result("missing", {}, [])
        elif each.new == Status.PASS and each.change == Change.SLOWER:
            results[each.case].outcome = "slower"
        elif each.new in FAILING and each.points and each.case in results:
            # Its own status is a pass if a new version number made it merely observed.
            troubles = dict.fromkeys(each.points, str(each.new)) | results[each.case].troubles
            results[each.case] = Result(str(each.new), troubles, each.points)
    return results


def _matches(text: str, glob: str) -> bool:
    return fnmatchcase(text.lower(), glob.lower()) or text.lower() == glob.lower()


def _names_point(glob: str, point: str) -> bool:
    """It may give the whole name, or only some of its parts."""
    parts = parts_of(point)
    wanted = (each.strip() for each in glob.split(","))
    return _matches(point, glob) or all(any(_matches(p, each) for p in parts) for each in wanted)


def _covered_points(waiver: Waiver, result: Result) -> set[str]:
    return {
        point
        for point, outcome in result.troubles.items()
        if outcome in (waiver.covers or FAILING)
        and any(_names_point(glob, point) for glob in waiver.points)
    }


def _misfit(waiver: Waiver, report: Report) -> Decision | None:
    """Why the waiver is not for this device and driver."""
    from .driver_ranges import in_range  # Its library is slow to import.

    device, driver = report.implementation.device, report.implementation.driver_version
    if waiver.device and not _matches(device, waiver.device):
        return WaiverState.OTHER_DEVICE, f"it is for the device {waiver.device}, not {device}"
    holds = in_range(driver, waiver.drivers) if waiver.drivers else True
    if holds is None:
        return WaiverState.UNKNOWN_DRIVER, (
            f"it waives nothing: the range {waiver.drivers} cannot be held against the version "
            f"{driver}, which gives no such release; write the range in that version's numbers"
        )
    advice = f"it is for drivers {waiver.drivers}; widen the range to cover {driver}"
    return None if holds else (WaiverState.OTHER_DRIVER, advice)


def _decide(waiver: Waiver, result: Result, report: Report, today: datetime.date) -> Decision:
    outcome = result.outcome
    if misfit := _misfit(waiver, report):
        state, fix = misfit
        return state, fix if outcome in FAILING or state == WaiverState.UNKNOWN_DRIVER else ""
    if outcome == Status.PASS and (report.baseline or "slower" not in waiver.covers):
        return WaiverState.NOW_PASSES, "the case passes; remove the waiver"
    if waiver.expires and waiver.expires < str(today):
        advice = f"it ended on {waiver.expires}; fix the fault, or move 'expires'"
        return WaiverState.EXPIRED, advice
    if waiver.points and result.troubles:
        if _covered_points(waiver, result):
            return WaiverState.APPLIED, ""
        advice = "it covers none of the points that went wrong; mend 'points' or 'covers'"
        return WaiverState.OTHER_POINTS, advice
    if outcome in (waiver.covers or FAILING) and not waiver.points:
        return WaiverState.APPLIED, ""
    if outcome in (Status.PASS, Status.NOT_RUN, Status.UNSUPPORTED):
        return WaiverState.UNUSED, ""
    return WaiverState.NOT_COVERED, f"the outcome is '{outcome}'; to waive that, add it to 'covers'"


def _judge(
    waiver: Waiver, results: dict[str, Result], report: Report, today: datetime.date
) -> WaiverOutcome:
    decisions = {
        case_id: _decide(waiver, result, report, today)
        for case_id, result in results.items()
        if _matches(case_id, waiver.case)
    }
    applied = [key for key, (state, _) in decisions.items() if state == WaiverState.APPLIED]
    if applied:
        return WaiverOutcome(waiver=waiver, state=WaiverState.APPLIED, cases=applied)
    if decisions:
        # A glob is ready to be removed only once all of its cases pass.
        state, fix = min(
            decisions.values(),
            key=lambda each: (each[0] == WaiverState.NOW_PASSES, each[0].rank(), not each[1]),
        )
        return WaiverOutcome(waiver=waiver, state=state, fix=fix)
    # One file may serve both `run` and `explore`, which need not meet every finding.
    if EXPLORE_SUITE in {name.partition(".")[0] for name in (waiver.case, *results)}:
        return WaiverOutcome(waiver=waiver, state=WaiverState.UNUSED)
    advice = did_you_mean(waiver.case, results) or "; remove the waiver"
    return WaiverOutcome(
        waiver=waiver, state=WaiverState.UNKNOWN_CASE, fix=f"no case has this id{advice}"
    )


def _withhold_where_other_points_fail(
    judged: Sequence[WaiverOutcome], results: dict[str, Result]
) -> None:
    """Waivers of some points excuse a case only if, between them, they leave none out."""
    wholly = {case_id for each in judged if not each.waiver.points for case_id in each.cases}
    for case_id in sorted({case_id for each in judged for case_id in each.cases} - wholly):
        result, own = results[case_id], [each for each in judged if case_id in each.cases]
        covered = set[str]().union(*(_covered_points(each.waiver, result) for each in own))
        left = [point_name(point) for point in result.gating if point not in covered]
        for each in own if left else ():
            each.cases.remove(case_id)
            each.state = WaiverState.OTHER_POINTS
            each.fix = (
                f"{case_id} also goes wrong at {counted(len(left), 'point')} that no waiver "
                f"covers, such as {shortened(left[0], 200)}"
            )


def judge_waivers(
    report: Report, waivers: Sequence[Waiver], today: datetime.date
) -> list[WaiverOutcome]:
    """What each waiver does to the report, those that need attention first."""
    if not waivers or report.implementation.unavailable:
        return [WaiverOutcome(waiver=each, state=WaiverState.UNUSED) for each in waivers]
    results = results_of(report)
    judged = [_judge(waiver, results, report, today) for waiver in waivers]
    _withhold_where_other_points_fail(judged, results)
    return sorted(judged, key=lambda outcome: outcome.state.rank())
