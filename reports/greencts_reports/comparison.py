"""A report against its baseline. docs/gating.md gives the rules in a table."""

import dataclasses
import math
from collections.abc import Iterator

from .errors import InputError
from .figures import Better
from .footing import Footing, footing_of, notes_on
from .model import (
    DEATHS,
    FAILING,
    JUDGED,
    UNJUDGED,
    Case,
    Change,
    Comparison,
    Difference,
    Level,
    Report,
    Status,
)
from .noise import DEFAULT_THRESHOLD, describe_movement, movement
from .points import (
    WHOLE,
    cells_with,
    failing_points,
    shows_every_point,
    unjudged_cells,
    was_tried_by,
)
from .text import shortened
from .verdicts import is_gating
from .worsening import uses_freed_memory, worsenings

Finding = tuple[Change, str]
_MOST_WORSENINGS = 3


def _as_the_baseline_held_it(old: Case, new: Case, footing: Footing) -> Case:
    """A driver's new version number can make a case merely observed, which must hide nothing."""
    is_lowered = old.level != Level.OBSERVE == new.level and new.status != Status.UNSUPPORTED
    if not is_lowered or (footing.same_driver_version and not footing.same_suite):
        return new
    if not (new.is_observation() and new.is_untrue()):
        return dataclasses.replace(new, level=old.level)
    # An older contract may word the sentence otherwise, so its being untrue proves nothing.
    if footing.contract_loses_cases:
        reason = "the new run's contract only observes it"
        return dataclasses.replace(new, level=old.level, status=Status.INCONCLUSIVE, reason=reason)
    cells = new.cells and dataclasses.replace(
        new.cells,
        by_status={
            "fail" if status == "differs" else status: each
            for status, each in new.cells.by_status.items()
        },
    )
    reason = "its sentence is untrue of this driver, though the new run only observes it"
    return dataclasses.replace(new, level=old.level, status=Status.FAIL, reason=reason, cells=cells)


def _new_points(old: Case, new: Case, footing: Footing) -> list[str]:
    """Where `new` fails and `old` does not. Of a case that grew, only where both runs tried."""
    known, failing = failing_points(old), failing_points(new)
    points = [point for point in failing if point not in known]
    passes_nowhere = old.status == Status.PASS and not cells_with(new, (str(Status.PASS),))
    if (footing.same_suite and footing.same_contract) or (new.cells and passes_nowhere):
        return points
    return list(filter(was_tried_by(old, new), points))


def _worse_points(old: Case, new: Case, footing: Footing) -> dict[str, str]:
    """Each point at which a case that both runs judged has got worse, and how, if it was known."""
    if new.level != Level.MUST and uses_freed_memory(old):
        return {}
    if new.status not in FAILING:
        return {}
    if old.status == Status.PASS:
        return dict.fromkeys(_new_points(old, new, footing), "")
    is_raised = is_gating(new, footing.enforced) and not is_gating(old, footing.enforced)
    if is_raised or (old.status == Status.FAIL and not shows_every_point(new)):
        return dict.fromkeys(failing_points(new), "")
    # Another device sweeps other points, and fails by other amounts.
    if not footing.same_device:
        return {
            point: "" for point in failing_points(new) if old.status == Status.FAIL != new.status
        }
    points = _new_points(old, new, footing) if shows_every_point(old) else []
    worse = worsenings(old, new, footing.threshold, same_suite=footing.same_suite)
    return dict.fromkeys(points, "") | dict(worse)


def _lost_cells(old: Case, new: Case) -> list[str]:
    """A failing case stays so when its other cells go unjudged."""
    lost = unjudged_cells(new).keys() if new.status in FAILING else set()
    return [name for name in cells_with(old, (str(Status.PASS),)) if name in lost] if lost else []


def classify(old: Case | None, new: Case | None, footing: Footing) -> Change:
    """Joins two raw statuses into a status against the baseline. None is an absent case."""
    if new is None:
        # Other programs may simply not have met a finding.
        counts = old is not None and old.level != Level.OBSERVE and not old.program
        return Change.UNJUDGED if counts and footing.owes_old_cases else Change.REMOVED
    if old is None or old.status not in JUDGED:
        return _without_a_judged_baseline(old, new, footing)
    if new.status == Status.UNSUPPORTED:
        return _turned_unsupported(old, new, footing)
    if new.level != Level.OBSERVE:
        if _worse_points(old, new, footing):
            return Change.REGRESSED
        if new.status in UNJUDGED or _lost_cells(old, new):
            return Change.UNJUDGED
    elif old.status == Status.PASS and new.status in DEATHS and footing.same_device:
        # Any answer would do, but programs that ran on the baseline now die.
        return Change.REGRESSED
    return _harmless_change(old.status, new.status)


def _without_a_judged_baseline(old: Case | None, new: Case, footing: Footing) -> Change:
    if is_gating(new, footing.enforced):
        return Change.REGRESSED
    was_left_out = old.status == Status.NOT_RUN if old else footing.owes_new_cases
    was_inconclusive = old is not None and old.status == Status.INCONCLUSIVE
    if (was_left_out and new.status in JUDGED) or (
        was_inconclusive and new.status in FAILING and new.level != Level.OBSERVE
    ):
        return Change.NO_BASELINE
    if old is None:
        return Change.NEW_FAILURE if new.status in FAILING else Change.NEW
    if new.status == Status.UNSUPPORTED:
        return _turned_unsupported(old, new, footing) if was_inconclusive else Change.SAME
    return _harmless_change(old.status, new.status)


def _turned_unsupported(old: Case, new: Case, footing: Footing) -> Change:
    # A case that the contract does not hold has no level, and is stored as observed.
    is_withdrawn = new.level == Level.OBSERVE and not (footing.same_suite and footing.same_contract)
    if is_withdrawn:
        is_lost = old.level != Level.OBSERVE and footing.contract_loses_cases
        return Change.UNJUDGED if is_lost else Change.REMOVED
    # Another device may fairly lack a prerequisite.
    counts = footing.same_device and (old.level, new.level) != (Level.OBSERVE, Level.OBSERVE)
    return Change.REGRESSED if counts else Change.REMOVED


def _harmless_change(old: Status, new: Status) -> Change:
    if new == old:
        return Change.STILL_FAILING if new in FAILING else Change.SAME
    if new in FAILING and old not in FAILING:
        return Change.NEW_FAILURE
    if new == Status.PASS and old in FAILING:
        return Change.FIXED
    return Change.NEW if (old, new) == (Status.UNSUPPORTED, Status.PASS) else Change.CHANGED


def _listed(points: list[str]) -> str:
    comma = "; " if any(", " in point for point in points) else ", "
    return shortened(comma.join(point or "(outside the sweep)" for point in points), 1000)


def _point_details(old: Case, new: Case, worse: dict[str, str], footing: Footing) -> Iterator[str]:
    before, after = failing_points(old), failing_points(new)
    for point, how in [each for each in worse.items() if each[1]][:_MOST_WORSENINGS]:
        yield how if point == WHOLE else f"{point}: {how}"
    if shows_every_point(old) and shows_every_point(new):
        if points := [point for point in after if point not in before]:
            yield f"now also fails at {_listed(points)}"
        if points := [point for point in before if point not in after]:
            yield f"no longer fails at {_listed(points)}"
    if not worse and after.keys() - before.keys() and not _new_points(old, new, footing):
        yield "the case has grown, and its new failures are at points that the baseline did not try"
    if points := _lost_cells(old, new):
        yield f"no longer judged at {_listed(points)}"


def _status_details(new: Case | None, change: Change) -> Iterator[str]:
    if new is None:
        yield "missing from the new report"
        return
    if change != Change.SAME and new.status != Status.PASS and new.reason:
        yield new.reason
    if change != Change.SAME and new.mark:
        yield f"{new.mark}: it passed when run again"


def _findings(old: Case, new: Case, footing: Footing) -> Iterator[Finding]:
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
    # The numbers of an inconclusive case were taken on a disturbed device.
    if footing.same_device and {old.status, new.status} <= {Status.PASS, Status.FAIL}:
        yield from _measurement_findings(old, new, footing.threshold)


def _measurement_findings(old: Case, new: Case, threshold: float) -> Iterator[Finding]:
    for name, before in old.measurements.items():
        if before.better == Better.NEITHER or not math.isfinite(before.value):
            continue
        after = new.measurements.get(name)
        if after is None or after.unit != before.unit or not math.isfinite(after.value):
            if new.status == Status.PASS:
                yield Change.CHANGED, f"{name}: no longer measured in '{before.unit}'"
        elif (moved := movement(before, after, threshold)) != Change.SAME:
            yield moved, f"{name}: {describe_movement(before, after)}"


def _difference(old: Case | None, new: Case | None, case: Case, footing: Footing) -> Difference:
    findings: list[Finding] = []
    details: list[str] = []
    worse = dict.fromkeys(failing_points(new), "") if new else {}
    if old and new:
        findings = list(_findings(old, new, footing))
        case = new = _as_the_baseline_held_it(old, new, footing)
        if old.status in JUDGED:
            worse = _worse_points(old, new, footing)
            details = list(_point_details(old, new, worse, footing))
    change = classify(old, new, footing)
    return Difference(
        case=case.id,
        level=old.level if old and case.status == Status.UNSUPPORTED else case.level,
        change=min([change, *(kind for kind, _ in findings)], key=Change.rank),
        old=old.status if old else None,
        new=new.status if new else None,
        details=[*details, *_status_details(new, change), *(text for _, text in findings)],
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
