"""Several reports of one implementation, in the order in which they were made."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from .figures import Better, Measurement
from .footing import same_device
from .harm import severity
from .model import DRIVER_DIGEST, FAILING, MEASURED, Case, Change, Mark, Report, Status
from .noise import DEFAULT_THRESHOLD, movement

_FEWEST_BUILDS = 3  # Two reports are shown as a comparison.


@dataclass(frozen=True)
class CaseHistory:
    """Of a case that failed in some build. Builds are given by their index."""

    case: Case  # Its latest failure.
    statuses: list[Status | None]
    first_failure: int
    is_new: bool  # It passed before its first failure.
    is_flaky: bool
    fixed_in: int | None

    def has_changed(self) -> bool:
        return self.is_new or self.is_flaky or self.fixed_in is not None


@dataclass(frozen=True)
class Trend:
    case: str
    name: str
    values: list[Measurement | None]
    change: Change  # From the first value to the last: SLOWER, FASTER or SAME.
    since: int | None  # The build from which every value has been so.


def started(report: Report) -> str:
    return report.runs[0].started if report.runs else ""


def host(report: Report) -> str:
    return report.runs[0].host if report.runs else ""


def _is_fleet(reports: Sequence[Report]) -> bool:
    """One driver on many machines, whose order in time means nothing."""
    drivers = {
        (each.implementation.driver_version, each.settings().get(DRIVER_DIGEST)) for each in reports
    }
    return len(drivers) == 1 and len({host(each) for each in reports}) == len(reports)


def as_history(reports: Sequence[Report]) -> list[Report]:
    """The reports, oldest first; none unless they are runs of one implementation over time."""
    tested = [each.implementation for each in reports if not each.implementation.unavailable]
    kinds = {(each.adapter, each.emulated) for each in tested}
    is_one = len(kinds) == 1 and all(same_device(tested[0], each) for each in tested)
    runs = {(started(each), each.label) for each in reports}
    if not is_one or len(runs) < max(len(reports), _FEWEST_BUILDS) or _is_fleet(reports):
        return []
    return sorted(reports, key=started)


def _case_history(cases: list[Case | None]) -> CaseHistory:
    statuses = [case.status if case else None for case in cases]
    failures = {at: case for at, case in enumerate(cases) if case and case.status in FAILING}
    passes = [at for at, status in enumerate(statuses) if status == Status.PASS]
    first, last = min(failures), max(failures)
    is_new = any(at < first for at in passes)
    later_pass = next((at for at in passes if at > last), None)
    is_flaky = (
        any(first < at < last for at in passes)
        or (is_new and later_pass is not None and first == last)
        or any(case.mark == Mark.FLAKY for case in failures.values())
    )
    fixed_in = None if is_flaky else later_pass
    return CaseHistory(failures[last], statuses, first, is_new, is_flaky, fixed_in)


def case_histories(builds: Sequence[Report]) -> list[CaseHistory]:
    """What broke and is still broken comes first, and what has always failed last."""
    by_build = [each.cases_by_id() for each in builds]
    ids = {case.id for each in builds for case in each.cases if case.status in FAILING}
    found = [_case_history([cases.get(key) for cases in by_build]) for key in sorted(ids)]
    return sorted(
        found,
        key=lambda each: (
            not each.has_changed(),
            each.fixed_in is not None,
            each.is_flaky,
            severity(each.case),
        ),
    )


def gated_measurements(report: Report) -> dict[tuple[str, str, str], Measurement]:
    """Those that the release gate watches, by case, name and unit."""
    return {
        (case.id, name, each.unit): each
        for case in report.cases
        if case.status in MEASURED
        for name, each in case.measurements.items()
        if each.better != Better.NEITHER and math.isfinite(each.value)
    }


def _trend(case_id: str, name: str, values: list[Measurement | None]) -> Trend:
    known = {at: each for at, each in enumerate(values) if each}
    first = known[min(known)]
    moves = {at: movement(first, each, DEFAULT_THRESHOLD) for at, each in known.items()}
    change = moves[max(moves)]
    if change == Change.SAME:
        return Trend(case_id, name, values, change, None)
    before = max(at for at, move in moves.items() if move != change)
    return Trend(case_id, name, values, change, min(at for at in moves if at > before))


def trends(builds: Sequence[Report]) -> list[Trend]:
    """Those that got worse come first."""
    by_build = [gated_measurements(each) for each in builds]
    keys = dict.fromkeys(key for each in by_build for key in each)
    found = [_trend(key[0], key[1], [each.get(key) for each in by_build]) for key in keys]
    return sorted(found, key=lambda each: each.change.rank())
