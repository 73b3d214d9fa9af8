"""Whether a case has regressed, or how else it changed. docs/gating.md gives the rules."""

import dataclasses

from .cells import DIFFERS
from .footing import Footing
from .model import DEATHS, FAILING, JUDGED, UNJUDGED, Case, Change, Level, Status
from .points import cells_with, failing_points, shows_every_point, unjudged_cells, was_tried_by
from .verdicts import is_gating
from .worsening import uses_freed_memory, worsenings


def as_the_baseline_held_it(old: Case, new: Case, footing: Footing) -> Case:
    """A driver's new version number can make a case merely observed, which must hide nothing."""
    is_lowered = old.level != Level.OBSERVE and new.level == Level.OBSERVE
    by_the_suite = footing.same_driver_version and not footing.same_suite
    if not is_lowered or by_the_suite or new.status == Status.UNSUPPORTED:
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
            "fail" if status == DIFFERS else status: each
            for status, each in new.cells.by_status.items()
        },
    )
    reason = "its sentence is untrue of this driver, though the new run only observes it"
    return dataclasses.replace(new, level=old.level, status=Status.FAIL, reason=reason, cells=cells)


def new_points(old: Case, new: Case, footing: Footing) -> list[str]:
    """Where `new` fails and `old` does not. Of a case that grew, only where both runs tried."""
    known, failing = failing_points(old), failing_points(new)
    points = [point for point in failing if point not in known]
    passes_nowhere = old.status == Status.PASS and not cells_with(new, [Status.PASS])
    if (footing.same_suite and footing.same_contract) or (new.cells and passes_nowhere):
        return points
    return list(filter(was_tried_by(old, new), points))


def worse_points(old: Case, new: Case, footing: Footing) -> dict[str, str]:
    """Each point at which a case that both runs judged has got worse, and how, if it was known."""
    if new.level != Level.MUST and uses_freed_memory(old):
        return {}
    if new.status not in FAILING:
        return {}
    if old.status == Status.PASS:
        return dict.fromkeys(new_points(old, new, footing), "")
    is_raised = is_gating(new, footing.enforced) and not is_gating(old, footing.enforced)
    if is_raised or (old.status == Status.FAIL and not shows_every_point(new)):
        return dict.fromkeys(failing_points(new), "")
    # Another device sweeps other points, and fails by other amounts.
    if not footing.same_device:
        now_dies = old.status == Status.FAIL and new.status in DEATHS
        return dict.fromkeys(failing_points(new), "") if now_dies else {}
    points = new_points(old, new, footing) if shows_every_point(old) else []
    worse = worsenings(old, new, footing.threshold, same_suite=footing.same_suite)
    return dict.fromkeys(points, "") | dict(worse)


def lost_cells(old: Case, new: Case) -> list[str]:
    """A failing case stays so when its other cells go unjudged."""
    lost = unjudged_cells(new).keys() if new.status in FAILING else set()
    return [name for name in cells_with(old, [Status.PASS]) if name in lost] if lost else []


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
        if worse_points(old, new, footing):
            return Change.REGRESSED
        if new.status in UNJUDGED or lost_cells(old, new):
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
