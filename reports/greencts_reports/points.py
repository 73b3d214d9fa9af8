"""The points of a case, which are its cells or the steps of its sweep, and what became of each."""

from collections.abc import Callable, Iterable

from .cells import FAILING_CELLS, JUDGED_CELLS, Cells
from .model import FAILING, UNJUDGED, Case, Failure, Status

WHOLE = ""  # The point of whatever a case does outside its sweep.


def point_name(point: str) -> str:
    return point or "(outside the sweep)"


def parts_of(point: str) -> list[str]:
    return point.split(", ")


def _is_in_a_cell(case: Case, point: str) -> bool:
    return case.cells is not None and point.startswith(f"{case.cells.axes[0].name}=")


def point_of(case: Case, failure: Failure) -> str:
    """A failure in a cell may name steps inside it too."""
    if case.cells is None or not _is_in_a_cell(case, failure.point):
        return failure.point
    names = case.cells.names(FAILING_CELLS)
    return next((name for name in names if f"{failure.point}, ".startswith(f"{name}, ")), WHOLE)


def shows_every_point(case: Case) -> bool:
    """A crash hides the other points of a sweep, but not the other cells of a crossing."""
    return case.status == Status.FAIL or (case.status in FAILING and case.cells is not None)


def cells_with(case: Case, statuses: Iterable[str]) -> dict[str, str]:
    cells = case.cells
    return {name: str(each) for each in statuses for name in cells.names([each])} if cells else {}


def failing_points(case: Case) -> dict[str, str]:
    """Each with its status. A failure names only the first of the cells that share its cause."""
    if case.status not in FAILING:
        return {}
    outside = [each.point for each in case.failures if not _is_in_a_cell(case, each.point)]
    found = dict.fromkeys(outside, str(Status.FAIL)) | cells_with(case, FAILING_CELLS)
    return found or {WHOLE: str(case.status)}


def unjudged_cells(case: Case) -> dict[str, str]:
    return cells_with(case, UNJUDGED)


def _in_old_terms(name: str, old: Cells | None, new: Cells) -> frozenset[str]:
    """A case that gains an axis has, until then, tried only that axis's first kind."""
    known = {axis.name for axis in old.axes} if old else set()
    plain = {f"{axis.name}={axis.kinds[0]}" for axis in new.axes if axis.name not in known}
    return frozenset(parts_of(name)) - plain


def was_tried_by(old: Case, new: Case) -> Callable[[str], bool]:
    """Tells whether an earlier form of a case tried a point of its later form."""
    cells = {frozenset(parts_of(name)) for name in cells_with(old, JUDGED_CELLS)} or {frozenset()}
    steps = set(parts_of(old.points))

    def was_tried(point: str) -> bool:
        if new.cells is not None and _is_in_a_cell(new, point):
            return _in_old_terms(point, old.cells, new.cells) in cells
        # Release 0.1.0 did not record its points, so none of them can be ruled out.
        return point == WHOLE or not old.points or steps.issuperset(parts_of(point))

    return was_tried
