"""The pictures that have axes: timelines, curves and distributions."""

import math
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..figures import Axis, Kernel, Measurement, Point, Series, Timeline
from ..model import Case
from ..text import MICROSECONDS, counted, quantity, unit_sign
from .drawing import WIDTH, Chart
from .scales import Scale, drawable, fit

_LEFT, _RIGHT, _TOP, _BOTTOM = 66, WIDTH - 26, 14, 226
_STRIP_HEIGHT = 44
_MOST_MARKERS = 24


@dataclass
class Mark:
    x: float
    y: float
    label: str = ""


@dataclass
class Trace:
    """One line, kernel or distribution."""

    path: str
    marks: list[Mark] = field(default_factory=list)
    name: str = ""
    note: str = ""


@dataclass(kw_only=True)
class PlotChart(Chart):
    x: Scale
    x_title: str
    y: Scale | None = None
    y_title: str = ""
    bottom: float = _BOTTOM
    traces: list[Trace]


def _axis_title(axis: Axis) -> str:
    notes = ", ".join(filter(None, (unit_sign(axis.unit), "log scale" if axis.log else "")))
    return f"{axis.label} ({notes})" if notes else axis.label


def _drawable_kernels(figure: Timeline) -> list[Kernel]:
    """The busiest first, so that the small ones are drawn over it."""
    kernels = [
        Kernel(name=each.name, blocks=[b for b in each.blocks if drawable(b[1]) and drawable(b[2])])
        for each in figure.kernels
    ]
    return sorted((each for each in kernels if each.blocks), key=lambda each: -len(each.blocks))


def timeline(figure: Timeline, peers: Sequence[Timeline]) -> PlotChart:
    """Timelines of one case share their time axis, so that they can be compared by eye."""
    alike = [kernel for peer in peers if peer.unit == figure.unit for kernel in peer.kernels]
    x = fit((time for each in alike for block in each.blocks for time in block[1:]), 30, _RIGHT)
    kernels = _drawable_kernels(figure)
    # A partition's ids are interleaved with the others, so rows are grouped by what ran on them.
    users: dict[int, set[int]] = {}
    idle_from: dict[int, float] = {}
    for index, kernel in enumerate(kernels):
        for mp, _, end in kernel.blocks:
            users.setdefault(mp, set()).add(-index)
            idle_from[mp] = max(end, idle_from.get(mp, end))
    order = sorted(users, key=lambda mp: (sorted(users[mp]), idle_from[mp], mp))
    top = _TOP + 12
    pitch = (_BOTTOM - top) / max(len(order), 1)
    rows = {mp: round(top + index * pitch, 1) for index, mp in enumerate(order)}
    traces, legend = [], []
    for kernel in kernels:
        shapes = {
            (x(start), rows[mp], round(max(x(end) - x(start) - 1, 3), 1))
            for mp, start, end in kernel.blocks
        }
        path = "".join(f"M{a} {b}h{w}v{pitch + 0.2:.1f}h-{w}z" for a, b, w in sorted(shapes))
        first, last = min(b[1] for b in kernel.blocks), max(b[2] for b in kernel.blocks)
        traces.append(Trace(path, [Mark(x(first) + 1.5, top)], kernel.name))
        legend.append(
            f"{kernel.name}: {counted(len(kernel.blocks), 'block')} on "
            f"{counted(len({block[0] for block in kernel.blocks}), 'MP')}, "
            f"from {quantity(first, figure.unit)} to {quantity(last, figure.unit)}"
        )
    return PlotChart(
        "timeline",
        figure.title,
        _BOTTOM + 42,
        legend,
        x=x,
        x_title=_axis_title(Axis(label="Time", unit=figure.unit)),
        y_title=f"{counted(len(order), 'MP')}, grouped by kernel",
        traces=traces,
    )


def _marks(points: Sequence[Point], x: Scale, y: Scale, labelled: list[Mark]) -> Iterator[Mark]:
    """Drops a label that would be printed over one in `labelled`, and adds the rest to it."""
    for point in points[:: math.ceil(len(points) / _MOST_MARKERS) or 1]:
        mark = Mark(x(point.x), y(point.y))
        if point.label and not any(
            abs(mark.y - other.y) < 13
            and abs(mark.x - other.x) < 3.4 * (len(point.label) + len(other.label)) + 4
            for other in labelled
        ):
            mark.label = point.label
            labelled.append(mark)
        yield mark


def series(figure: Series) -> PlotChart:
    lines = [
        [
            p
            for p in line.points
            if drawable(p.x, log=figure.x.log) and drawable(p.y, log=figure.y.log)
        ]
        for line in figure.lines
    ]
    x = fit((point.x for line in lines for point in line), _LEFT, _RIGHT, log=figure.x.log)
    y = fit((point.y for line in lines for point in line), _BOTTOM, _TOP + 8, log=figure.y.log)
    labelled: list[Mark] = []
    return PlotChart(
        "series",
        figure.title,
        _BOTTOM + 42,
        [line.name for line in figure.lines],
        x=x,
        x_title=_axis_title(figure.x),
        y=y,
        y_title=_axis_title(figure.y),
        traces=[
            Trace(
                "".join(f"{'L' if i else 'M'}{x(p.x)} {y(p.y)}" for i, p in enumerate(line)),
                list(_marks(line, x, y, labelled)),
            )
            for line in lines
        ],
    )


def _strip(name: str, measurement: Measurement, x: Scale, y: float) -> Trace:
    samples = [each for each in measurement.samples if drawable(each)]
    median = measurement.percentiles.get("p50", statistics.median(samples))
    shown = {"p50": median, "p99": measurement.percentiles.get("p99", math.nan)}
    shown = {key: value for key, value in shown.items() if drawable(value)}
    return Trace(
        "".join(f"M{place} {y - 9}v18" for place in sorted({x(each) for each in samples})),
        [Mark(x(value), y, key) for key, value in shown.items()],
        name.replace("_", " "),
        ", ".join(f"{key} {quantity(value, measurement.unit)}" for key, value in shown.items()),
    )


def distributions(case: Case) -> list[PlotChart]:
    """One plot for each unit of time, with a strip for each measurement that kept its samples."""
    if case.has_heat_map():
        return []
    groups: dict[str, dict[str, Measurement]] = {}
    for name, measurement in case.measurements.items():
        if measurement.unit in MICROSECONDS and any(map(drawable, measurement.samples)):
            groups.setdefault(measurement.unit, {})[name] = measurement
    charts = []
    for unit, group in groups.items():
        x = fit((each for m in group.values() for each in m.samples), 20, _RIGHT, log=True)
        ordered = enumerate(sorted(group.items(), key=lambda entry: entry[1].value), 1)
        bottom = len(group) * _STRIP_HEIGHT
        charts.append(
            PlotChart(
                "distribution",
                "Latency distributions",
                bottom + 42,
                x=x,
                x_title=_axis_title(Axis(label="Time", unit=unit, log=True)),
                bottom=bottom,
                traces=[_strip(*entry, x, row * _STRIP_HEIGHT - 14) for row, entry in ordered],
            )
        )
    return charts
