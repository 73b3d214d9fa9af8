"""From values to positions along a chart's axis."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

_LARGEST = 1e30


def drawable(value: float, *, log: bool = False) -> bool:
    return 1 / _LARGEST < value < _LARGEST if log else abs(value) < _LARGEST


@dataclass
class Scale:
    ticks: list[float]  # The first and last are the ends of the axis.
    log: bool
    start: float
    end: float

    def __call__(self, value: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        value = min(max(value, low), high)
        if self.log:
            low, high, value = math.log(low), math.log(high), math.log(value)
        return round(self.start + (self.end - self.start) * (value - low) / (high - low), 1)

    def labelled(self) -> list[tuple[float, str]]:
        return [(self(tick), _tick_label(tick)) for tick in self.ticks]


def _tick_label(tick: float) -> str:
    return f"{tick:,.0f}" if 1000 <= abs(tick) < 1e7 else f"{tick + 0.0:.6g}".replace("e+0", "e")


def _linear_ticks(low: float, high: float) -> list[float]:
    low, high = min(low, 0), max(high, 0)  # From zero, so that noise does not look like a trend.
    if high - low < 1 / _LARGEST:
        high = 1
    rough = (high - low) / 5
    decade = 10.0 ** math.floor(math.log10(rough))
    step = next(decade * factor for factor in (1, 2, 2.5, 5, 10, 20) if decade * factor >= rough)
    return [index * step for index in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _log_ticks(low: float, high: float) -> list[float]:
    if high < low * 1.5:
        low, high = low / 1.25, high * 1.25
    first, last = math.floor(math.log10(low)), math.ceil(math.log10(high))
    if high > low * 150:
        stride = math.ceil((last - first) / 6)
        return [10.0**power for power in range(first, last + stride, stride)]
    ticks = [each * 10.0**power for power in range(first - 1, last + 1) for each in (1, 2, 5)]
    start = max(tick for tick in ticks if tick <= low)
    stop = min(tick for tick in ticks if tick >= high)
    return [tick for tick in ticks if start <= tick <= stop]


def fit(values: Iterable[float], start: float, end: float, *, log: bool = False) -> Scale:
    """An axis from `start` to `end`, with round ticks, that holds all the drawable values."""
    usable = [value for value in values if drawable(value, log=log)] or [1.0]
    ticks = (_log_ticks if log else _linear_ticks)(min(usable), max(usable))
    return Scale(ticks, log, start, end)
