"""A report against its baseline: each case that differs, and how, in words."""

import dataclasses
import math
from collections.abc import Iterator

from .changes import as_the_baseline_held_it, classify, lost_cells, new_points, worse_points
from .errors import InputError
from .figures import Better
from .footing import Footing, footing_of, notes_on
from .model import JUDGED, MEASURED, UNJUDGED, Case, Change, Comparison, Difference, Report, Status
from .noise import DEFAULT_THRESHOLD, describe_movement, movement
from .points import WHOLE, failing_points, point_name, shows_every_point
from .text import shortened

Remark = tuple[Change, str]
_MOST_WORSENINGS = 3


def _listed(points: list[str]) -> str:
    comma = "; " if any(", " in point for point in points) else ", "
    return shortened(comma.join(map(point_name, points)), 1000)


def _point_details(old: Case, new: Case, worse: dict[str, str], footing: Footing) -> Iterator[str]:
    before, after = failing_points(old), failing_points(new)
    for point, how in [each for each in worse.items() if each[1]][:_MOST_WORSENINGS]:
        yield how if point == WHOLE else f"{point}: {how}"
    if shows_every_point(old) and shows_every_point(new):
        if points := [point for point in after if point not in before]:
            yield f"now also fails at {_listed(points)}"
        if points := [point for point in before if point not in after]:
            yield f"no longer fails at {_listed(points)}"
    if not worse and after.keys() - before.keys() and not new_points(old, new, footing):
        yield "the case has grown, and its new failures are at points that the baseline did not try"
    if points := lost_cells(old, new):
        yield f"no longer judged at {_listed(points)}"


def _status_details(new: Case | None, change: Change) -> Iterator[str]:
    if new is None:
        yield "missing from the new report"
        return
    if change != Change.SAME and new.status != Status.PASS and new.reason:
        yield new.reason
    if change != Change.SAME and new.mark:
        yield f"{new.mark}: it passed when run again"


def _remarks(old: Case, new: Case, footing: Footing) -> Iterator[Remark]:
    """What differs beyond the status. A case that stopped early says nothing by its silence."""
    both_finished = old.status == new.status == Status.PASS
    if old.level != new.level and {old.status, new.status}.isdisjoint(
        (Status.NOT_RUN, Status.UNSUPPORTED)
    ):
        yield Change.CHANGED, f"level: {old.level} -> {new.level}"
    names_by_move: dict[str, list[str]] = {}
    for name in old.observed | new.observed:
        before, after = old.observed.get(name), new.observed.get(name)
        if before != after and (both_finished or None not in (before, after)):
            move = f"{before or '(none)'} -> {after or '(none)'}"
            names_by_move.setdefault(move, []).append(name)
    for move, names in names_by_move.items():
        yield Change.CHANGED, f"{shortened(', '.join(names), 200)}: {move}"
    if footing.same_device and old.status in MEASURED and new.status in MEASURED:
        yield from _measurement_remarks(old, new, footing.threshold)
        lost = [name for name in old.neighbours() if name not in new.neighbours()]
        if lost and footing.same_suite and footing.same_contract:
            yield Change.UNJUDGED, f"no longer measured beside {_listed(lost)}"


def _measurement_remarks(old: Case, new: Case, threshold: float) -> Iterator[Remark]:
    for name, before in old.measurements.items():
        if before.better == Better.NEITHER or not math.isfinite(before.value):
            continue
        after = new.measurements.get(name)
        if after is None or after.unit != before.unit or not math.isfinite(after.value):
            if new.status == Status.PASS:
                yield Change.CHANGED, f"{name}: no longer measured in '{before.unit}'"
        elif (moved := movement(before, after, threshold)) != Change.SAME:
            yield moved, f"{name}: {describe_movement(before, after)}"


def _edited_scenario(old: Case, new: Case, footing: Footing) -> Difference:
    """Its name is the same, but the baseline ran another workload, or had another target."""
    never_run = dataclasses.replace(old, status=Status.NOT_RUN)
    change = classify(never_run, new, footing)
    return Difference(
        case=new.id,
        level=new.level,
        change=Change.UNJUDGED if new.status in UNJUDGED and old.status in JUDGED else change,
        old=old.status,
        new=new.status,
        details=[f"the scenario was edited; the baseline's was: {old.requirement}"],
        points=list(failing_points(new)) if change == Change.REGRESSED else [],
    )


def _difference(old: Case | None, new: Case | None, case: Case, footing: Footing) -> Difference:
    if old and new and case.is_scenario() and old.requirement != new.requirement:
        return _edited_scenario(old, new, footing)
    remarks: list[Remark] = []
    details: list[str] = []
    worse = dict.fromkeys(failing_points(new), "") if new else {}
    if old and new:
        remarks = list(_remarks(old, new, footing))
        case = new = as_the_baseline_held_it(old, new, footing)
        if old.status in JUDGED:
            worse = worse_points(old, new, footing)
            details = list(_point_details(old, new, worse, footing))
    change = classify(old, new, footing)
    return Difference(
        case=case.id,
        level=old.level if old and case.status == Status.UNSUPPORTED else case.level,
        change=min([change, *(kind for kind, _ in remarks)], key=Change.rank),
        old=old.status if old else None,
        new=new.status if new else None,
        details=[*details, *_status_details(new, change), *(text for _, text in remarks)],
        points=list(worse) if change == Change.REGRESSED else [],
    )


def _ran(report: Report) -> set[str]:
    return {case.id for case in report.cases if case.status != Status.NOT_RUN}


def compare(old: Report, new: Report, threshold: float = DEFAULT_THRESHOLD) -> Comparison:
    """Lists how `new` differs from `old`, worst first."""
    if not 1 <= threshold < math.inf:
        raise InputError(f"the threshold is a factor of at least 1, such as 1.3, not {threshold}")
    both_started = not (old.implementation.unavailable or new.implementation.unavailable)
    if both_started and old.implementation.emulated != new.implementation.emulated:
        which = "baseline" if old.implementation.emulated else "new report"
        raise InputError(
            f"an emulated run cannot be compared with a real one: the {which} is emulated"
        )
    if one := next((case for case in old.cases + new.cases if case.point), None):
        raise InputError(f"a run of one point of {one.id} cannot be compared: run the whole case")
    before, after = old.cases_by_id(), new.cases_by_id()
    if before and after and before.keys().isdisjoint(after):
        raise InputError("the reports share nothing: the baseline has none of the new run's cases")
    footing = footing_of(old, new, threshold)
    differences = [
        _difference(before.get(case_id), after.get(case_id), case, footing)
        for case_id, case in (before | after).items()
        if not new.implementation.unavailable
    ]
    differences.sort(key=lambda d: (d.change.rank(), d.level.rank(), (d.new or Status.FAIL).rank()))
    return Comparison(
        implementation=old.implementation,
        label=old.label,
        kernel_driver=old.kernel_driver(),
        suite_version=old.suite_version,
        threshold=threshold,
        shared=len(_ran(old) & _ran(new)),
        notes=list(notes_on(old, new, footing)),
        differences=[each for each in differences if each.change != Change.SAME],
    )
