"""A crossed case's cells, as a table of two of its axes."""

from collections import Counter
from dataclasses import dataclass

from ..cells import DIFFERS, FAILING_CELLS, Axis, Cells

_WRONG = (*FAILING_CELLS, DIFFERS)


@dataclass(frozen=True)
class Grid:
    rows: Axis
    columns: Axis
    squares: list[list[str]]  # A word for each, which is empty where no cell was tried.


def _square(statuses: Counter[str]) -> str:
    if any(statuses[each] for each in FAILING_CELLS):
        return "mixed" if statuses["pass"] else "fail"
    if statuses["inconclusive"] or statuses["not-run"]:
        return "inconclusive"
    return next((each for each in (DIFFERS, "pass") if statuses[each]), "")


def grid_of(cells: Cells) -> Grid:
    """Its axes are the two that best tell wrong cells from right ones, or else the longest."""
    choices = {status: cells.choices([status]) for status in cells.by_status}

    def interest(axis: int) -> tuple[int, int]:
        wrong = {choice[axis] for status in _WRONG for choice in choices.get(status, ())}
        apart = sum(choice[axis] not in wrong for choice in choices.get("pass", ())) if wrong else 0
        return apart, len(cells.axes[axis].kinds)

    chosen = sorted(range(len(cells.axes)), key=interest, reverse=True)[:2]
    across, *others = sorted(chosen, key=lambda axis: -len(cells.axes[axis].kinds))
    rows = cells.axes[others[0]] if others else Axis(name="", kinds=[""])
    found: dict[tuple[int, int], Counter[str]] = {}
    for status, members in choices.items():
        for choice in members:
            place = (choice[others[0]] if others else 0, choice[across])
            found.setdefault(place, Counter())[status] += 1
    squares = [
        [
            _square(found.get((row, column), Counter()))
            for column in range(len(cells.axes[across].kinds))
        ]
        for row in range(len(rows.kinds))
    ]
    return Grid(rows, cells.axes[across], squares)
