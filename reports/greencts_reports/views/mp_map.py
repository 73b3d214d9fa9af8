"""The MP array, coloured by partition."""

import math
from dataclasses import dataclass
from string import ascii_uppercase

from ..figures import MpMap, Partition
from ..text import counted
from .drawing import WIDTH, Chart

_COLUMNS = 16
_SIDE = WIDTH // _COLUMNS
_COLOURS = 8


@dataclass
class Cell:
    mp: int
    x: int
    y: int
    label: str


@dataclass(kw_only=True)
class MapChart(Chart):
    cells: dict[str, list[Cell]]  # By style, since one path for each keeps the page small.
    letters: list[str]
    strays: int
    overlaps: int


def _letter(index: int) -> str:
    return (_letter(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]


def _usage(partition: Partition) -> str:
    used = len({*partition.mps, *partition.strays})
    granted = f" of {partition.granted} granted" if partition.granted else ""
    return f"{partition.name}: {counted(used, 'MP')} used{granted}"


def _look(owners: list[int], strayed: int | None) -> tuple[str, str]:
    """A cell's style and label."""
    if strayed is not None:
        return "stray overlap" if len(owners) > 1 else "stray", f"{_letter(strayed)}!"
    if len(owners) > 1:
        return "overlap", f"{_letter(owners[0])}+{_letter(owners[1]) if len(owners) == 2 else ''}"
    return (f"c{owners[0] % _COLOURS}", _letter(owners[0])) if owners else ("idle", "")


def mp_map(figure: MpMap) -> MapChart:
    owners: dict[int, list[int]] = {mp: [] for mp in figure.mps}
    for index, partition in enumerate(figure.partitions):
        for mp in {*partition.mps, *partition.strays}:
            owners.setdefault(mp, []).append(index)
    strays = {mp: index for index, each in enumerate(figure.partitions) for mp in each.strays}
    cells: dict[str, list[Cell]] = {}
    for place, mp in enumerate(sorted(owners)):
        row, column = divmod(place, _COLUMNS)
        style, label = _look(owners[mp], strays.get(mp))
        cells.setdefault(style, []).append(Cell(mp, column * _SIDE, row * _SIDE, label))
    return MapChart(
        "mp_map",
        figure.title,
        math.ceil(len(owners) / _COLUMNS) * _SIDE,
        [_usage(partition) for partition in figure.partitions],
        cells=cells,
        letters=[_letter(index) for index in range(len(figure.partitions))],
        strays=len(strays),
        overlaps=sum(len(users) > 1 for users in owners.values()),
    )
