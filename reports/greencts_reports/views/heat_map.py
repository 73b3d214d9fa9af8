"""The interference matrix as tables of slowdowns. templates/interference.html draws them."""

import bisect
import math
from collections.abc import Sequence
from dataclasses import dataclass

from ..figures import HeatCell, HeatMap, Measurement
from ..model import Case, Report, Status

# A slowdown of at least each of these is one shade darker.
SHADES = (1.25, 2, 4, 8)


@dataclass(frozen=True)
class Slowdown:
    """Both are multiples of the victim's median time in its partition, beside nothing."""

    p50: float
    p99: float
    measurement: Measurement

    @property
    def shade(self) -> int:
        return bisect.bisect_right(SHADES, self.p50)


@dataclass(frozen=True)
class Square:
    partitioned: Slowdown | None
    plain: Slowdown | None


Squares = dict[tuple[str, str], Square]  # By victim and neighbour.


def _slowdown(time: Measurement | None, alone: Measurement | None) -> Slowdown | None:
    if time is None or alone is None or not (alone.value > 0 and math.isfinite(time.value)):
        return None
    tail = time.percentiles.get("p99", math.nan)
    return Slowdown(time.value / alone.value, tail / alone.value, time)


def _square(cell: HeatCell, case: Case) -> Square:
    partitioned, plain, alone = map(
        case.measurements.get, (cell.partitioned, cell.plain, cell.alone)
    )
    return Square(_slowdown(partitioned, alone), _slowdown(plain, alone))


def squares_of(report: Report) -> Squares:
    """The numbers of an inconclusive case were taken on a disturbed device, and are left out."""
    return {
        (cell.victim, cell.neighbour): _square(cell, case)
        for case in report.cases
        if case.status == Status.PASS
        for figure in case.figures
        if isinstance(figure, HeatMap)
        for cell in figure.cells
    }


def axes_of(maps: Sequence[Squares]) -> tuple[list[str], list[str]]:
    """The victims and the neighbours, which maps that stand together share."""
    keys = [key for each in sorted(maps, key=len, reverse=True) for key in each]
    victims, neighbours = (list(dict.fromkeys(key[side] for key in keys)) for side in (0, 1))
    return victims[:40], neighbours[:40]


def times(factor: float) -> str:
    if not math.isfinite(factor):
        return "?"
    return f"{factor:.1f}" if factor < 9.95 else f"{factor:,.0f}"
