"""The cells of a crossed case, and what became of each."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from .codec import Record
from .errors import InputError

FAILING_CELLS = ("crash", "timeout", "fail")
JUDGED_CELLS = (*FAILING_CELLS, "differs", "pass")


@dataclass(kw_only=True)
class Axis(Record):
    name: str
    kinds: list[str]


@dataclass(kw_only=True)
class Cells(Record):
    """A cell is stored as its kind's index on each axis, such as 0.3.1, to keep reports small."""

    axes: list[Axis]
    by_status: dict[str, str] = field(default_factory=dict)  # With spaces between the cells.

    def __post_init__(self) -> None:
        if not self.axes:
            raise InputError("a case's cells have no axis")
        indices = [{str(index) for index in range(len(axis.kinds))} for axis in self.axes]
        for cell in self._stored(self.by_status):
            parts = cell.split(".")
            if len(parts) != len(indices) or not all(map(set.__contains__, indices, parts)):
                raise InputError(f"the cell {cell[:40]!r} is not one kind from each of its axes")

    def count(self, statuses: Iterable[str]) -> int:
        return len(self._stored(statuses))

    def names(self, statuses: Iterable[str]) -> list[str]:
        """Of the cells with those statuses, as `--point` takes them."""
        return [
            ", ".join(
                f"{axis.name}={axis.kinds[int(index)]}"
                for axis, index in zip(self.axes, cell.split("."), strict=True)
            )
            for cell in self._stored(statuses)
        ]

    def plainest(self, status: str) -> str | None:
        """The cell with that status that departs least from the first kind of each axis."""
        indices = [[int(part) for part in cell.split(".")] for cell in self._stored([status])]
        costs = [(sum(map(bool, each)), sum(each)) for each in indices]
        return self.names([status])[costs.index(min(costs))] if costs else None

    def _stored(self, statuses: Iterable[str]) -> list[str]:
        return [cell for status in statuses for cell in self.by_status.get(status, "").split()]
