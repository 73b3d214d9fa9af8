"""The cells of a crossed case, and what became of each."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from .codec import Record
from .errors import InputError

DIFFERS = "differs"  # The status of a cell of which an observed sentence is untrue.
FAILING_CELLS = ("crash", "timeout", "fail")
JUDGED_CELLS = (*FAILING_CELLS, DIFFERS, "pass")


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
        return [self._name(choice) for choice in self.choices(statuses)]

    def choices(self, statuses: Iterable[str]) -> list[list[int]]:
        """The same cells, each as the index of its kind on every axis."""
        return [[int(part) for part in cell.split(".")] for cell in self._stored(statuses)]

    def plainest(self, status: str) -> str | None:
        """The cell with that status that departs least from the first kind of each axis."""
        choices = self.choices([status])
        if not choices:
            return None
        return self._name(min(choices, key=lambda each: (sum(map(bool, each)), sum(each))))

    def _name(self, choice: list[int]) -> str:
        pairs = zip(self.axes, choice, strict=True)
        return ", ".join(f"{axis.name}={axis.kinds[index]}" for axis, index in pairs)

    def _stored(self, statuses: Iterable[str]) -> list[str]:
        return [cell for status in statuses for cell in self.by_status.get(status, "").split()]
