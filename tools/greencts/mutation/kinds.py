"""Whether each kind on each axis earns its place: some defect must show in its cells alone."""

from collections.abc import Iterable, Iterator

from greencts_reports import FAILING_CELLS, Cells


def _plain(label: str) -> str:
    """A case that crosses an axis twice puts a word before its name, as in "held work"."""
    axis, _, kind = label.partition("=")
    return f"{axis.split()[-1]}={kind}"


def kinds_in(crossings: Iterable[Cells]) -> list[str]:
    labels = (f"{a.name}={kind}" for cells in crossings for a in cells.axes for kind in a.kinds)
    return list(dict.fromkeys(map(_plain, labels)))


def crosses_axis_of(kind: str, cells: Cells | None) -> bool:
    axes = cells.axes if cells else []
    return any(axis.name.split()[-1] == kind.partition("=")[0] for axis in axes)


def failing_cells(kind: str, cells: Cells) -> Iterator[tuple[str, bool]]:
    """Each failing cell, and whether it has `kind`. Nothing, unless that axis is crossed."""
    if crosses_axis_of(kind, cells):
        for name in cells.names(FAILING_CELLS):
            yield name, kind in map(_plain, name.split(", "))
