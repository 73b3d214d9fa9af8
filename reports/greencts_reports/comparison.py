"""A report against its baseline. docs/gating.md gives the rules in a table."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from .cells import FAILING_CELLS
from .errors import InputError
from .figures import Better
from .model import (
    DRIVER_DIGEST,
    FAILING,
    UNJUDGED,
    Case,
    Change,
    Comparison,
    Difference,
    Implementation,
    Level,
    Report,
    Status,
)
from .noise import DEFAULT_THRESHOLD, describe_movement, movement
from .text import shortened
from .verdicts import breaks_conformance, is_gating

Finding = tuple[Change, str]


@dataclass(frozen=True)
class Footing:
    """What two reports have in common, which decides what a difference can prove."""

    same_requirements: bool = True  # One suite version and one contract.
    same_device: bool = True
    threshold: float = DEFAULT_THRESHOLD


def classify(old: Case | None, new: Case | None, footing: Footing) -> Change:
    """Joins two raw statuses into a status against the baseline. None is an absent case."""
    if new is None:
        # Other programs may simply not have met a finding.
        counts = old is not None and old.level != Level.OBSERVE and not old.program
        return Change.REGRESSED if counts and footing.same_requirements else Change.REMOVED
    if old is None or old.status == Status.NOT_RUN:
        if is_gating(new):
            return Change.REGRESSED
        if new.status in FAILING:
            return Change.NEW_FAILURE
        return Change.SAME if old and new.status in (old.status, Status.UNSUPPORTED) else Change.NEW
    if new.level != Level.OBSERVE or (footing.same_requirements and old.level != Level.OBSERVE):
        if _got_worse(old, new, footing):
            return Change.REGRESSED
        if old.status == Status.PASS and new.status in UNJUDGED:
            return Change.UNJUDGED
    return _harmless_change(old.status, new.status)


def _harmless_change(old: Status, new: Status) -> Change:
    if new == old:
        return Change.STILL_FAILING if new in FAILING else Change.SAME
    if new in FAILING and old not in FAILING:
        return Change.NEW_FAILURE
    if new == Status.PASS and old in FAILING:
        return Change.FIXED
    if new == Status.UNSUPPORTED:
        return Change.REMOVED
    return Change.NEW if (old, new) == (Status.UNSUPPORTED, Status.PASS) else Change.CHANGED


def _got_worse(old: Case, new: Case, footing: Footing) -> bool:
    if new.status == Status.UNSUPPORTED:
        # Another device may fairly lack a prerequisite.
        return old.status != Status.UNSUPPORTED and footing.same_device
    if new.status not in FAILING:
        return False
    if old.status == Status.PASS or (breaks_conformance(new) and not breaks_conformance(old)):
        return True
    if old.status == Status.FAIL and new.status != Status.FAIL:
        return True
    # Another device sweeps other points.
    return _has_points(old) and footing.same_device and bool(_points_beyond(old, new))


def _has_points(case: Case) -> bool:
    """A crash hides the other points of a sweep, but not the other cells of a crossing."""
    return case.status == Status.FAIL or (case.status in FAILING and case.cells is not None)


def _failing_points(case: Case) -> list[str]:
    """A failure names only the first of the cells that share its cause."""
    if case.cells is None:
        return [failure.point for failure in case.failures]
    axis = f"{case.cells.axes[0].name}="
    others = [each.point for each in case.failures if not each.point.startswith(axis)]
    return others + case.cells.names(FAILING_CELLS)


def _points_beyond(first: Case, second: Case) -> list[str]:
    """The sweep points at which `second` fails and `first` does not."""
    known = set(_failing_points(first))
    points = dict.fromkeys(_failing_points(second))
    return [point or "(outside the sweep)" for point in points if point not in known]


def _listed(points: list[str]) -> str:
    comma = "; " if any(", " in point for point in points) else ", "
    return shortened(comma.join(points), 1000)


def _status_details(old: Case | None, new: Case | None, change: Change) -> Iterator[str]:
    if new is None:
        yield "missing from the new report"
        return
    if old and _has_points(old) and _has_points(new):
        if points := _points_beyond(old, new):
            yield f"now also fails at {_listed(points)}"
        if points := _points_beyond(new, old):
            yield f"no longer fails at {_listed(points)}"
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
    change = classify(old, new, footing)
    findings = list(_findings(old, new, footing)) if old and new else []
    return Difference(
        case=case.id,
        level=case.level,
        change=min([change, *(kind for kind, _ in findings)], key=Change.rank),
        old=old.status if old else None,
        new=new.status if new else None,
        details=[*_status_details(old, new, change), *(text for _, text in findings)],
    )


def _device(report: Report) -> str:
    tested = report.implementation
    return tested.device + (f" (profile {tested.profile})" if tested.profile else "")


def _settings(report: Report) -> dict[str, str]:
    return {name: value for run in report.runs for name, value in run.settings.items()}


def _commit(report: Report) -> str:
    return report.runs[-1].suite_commit if report.runs else ""


def _same_contract(old: Implementation, new: Implementation) -> bool:
    """Reports of release 0.1.0 have no digest."""
    digests = {old.contract_digest, new.contract_digest} - {""}
    same_name = (old.contract, old.contract_published) == (new.contract, new.contract_published)
    return same_name and len(digests) <= 1


def _notes(old: Report, new: Report) -> Iterator[str]:
    before, after = old.implementation, new.implementation
    shared = "so only what they share is compared"
    for subject, first, second, consequence in (
        ("devices", _device(old), _device(new), f"{shared}, and no measurement"),
        ("MP counts", before.mp_count, after.mp_count, "which moves measurements"),
        ("adapters", before.adapter, after.adapter, shared),
        ("contracts", before.contract, after.contract, shared),
        ("suite versions", old.suite_version, new.suite_version, shared),
    ):
        if first != second:
            yield f"The {subject} differ ({first} and {second}), {consequence}."
    if before.contract == after.contract and not _same_contract(before, after):
        yield f"The contracts are both named {before.contract}, but their contents differ."
    commits = _commit(old), _commit(new)
    if old.suite_version == new.suite_version and all(commits) and commits[0] != commits[1]:
        yield f"The suite's commits differ ({' and '.join(commits)}), so its cases may too."
    old_settings, new_settings = _settings(old), _settings(new)
    digests = {each.pop(DRIVER_DIGEST, "") for each in (old_settings, new_settings)} - {""}
    if len(digests) > 1 and before.driver_version == after.driver_version:
        yield "The driver files differ, though they give the same version."
    for name in old_settings | new_settings:
        first, second = old_settings.get(name, "unset"), new_settings.get(name, "unset")
        if first != second:
            yield f"The setting {name} differs ({first} and {second})."
    if skipped := sum(case.status == Status.NOT_RUN for case in old.cases):
        yield f"The baseline did not run {skipped} of its {len(old.cases)} cases."
    yield from (f"In the baseline: {correction}" for correction in old.corrections)


def _ran(report: Report) -> set[str]:
    return {case.id for case in report.cases if case.status != Status.NOT_RUN}


def compare(old: Report, new: Report, threshold: float = DEFAULT_THRESHOLD) -> Comparison:
    """Lists how `new` differs from `old`, worst first."""
    if not 1 <= threshold < math.inf:
        raise InputError(f"the threshold is a factor of at least 1, such as 1.3, not {threshold}")
    if old.implementation.emulated != new.implementation.emulated:
        which = "baseline" if old.implementation.emulated else "new report"
        raise InputError(
            f"an emulated run cannot be compared with a real one: the {which} is emulated"
        )
    if one := next((case for case in old.cases + new.cases if case.point), None):
        raise InputError(f"a run of one point of {one.id} cannot be compared: run the whole case")
    before, after = old.cases_by_id(), new.cases_by_id()
    if _ran(old).isdisjoint(new.selected_ids() or after):
        raise InputError("the reports share nothing: the baseline ran none of the new run's cases")
    footing = Footing(
        same_requirements=old.suite_version == new.suite_version
        and _same_contract(old.implementation, new.implementation),
        same_device=_device(old) == _device(new),
        threshold=threshold,
    )
    differences = [
        _difference(before.get(case_id), after.get(case_id), case, footing)
        for case_id, case in (before | after).items()
    ]
    differences.sort(key=lambda d: (d.change.rank(), d.level.rank(), (d.new or Status.FAIL).rank()))
    return Comparison(
        implementation=old.implementation,
        suite_version=old.suite_version,
        threshold=threshold,
        shared=len(_ran(old) & _ran(new)),
        notes=list(_notes(old, new)),
        differences=[each for each in differences if each.change != Change.SAME],
    )
