"""What a case measures and draws, as docs/worker-protocol.md delivers it."""

from dataclasses import dataclass, field

from .codec import Record, Word


class Better(Word):
    LOWER = "lower"
    HIGHER = "higher"
    NEITHER = "neither"


@dataclass(kw_only=True)
class Measurement(Record):
    """A median, with its 95% confidence interval."""

    unit: str = ""
    value: float
    interval: tuple[float, float] | None = None
    count: int = 0
    better: Better = Better.NEITHER
    ceiling: float | None = None  # All values from this one up count as the same.
    percentiles: dict[str, float] = field(default_factory=dict)
    samples: list[float] = field(default_factory=list)
    attempts: list[float] = field(default_factory=list)  # Each one's value, if several are pooled.


@dataclass(kw_only=True)
class Partition(Record):
    name: str
    granted: int = 0
    mps: list[int] = field(default_factory=list)
    strays: list[int] = field(default_factory=list)


@dataclass(kw_only=True)
class MpMap(Record):
    kind: str = "mp_map"
    title: str = ""
    mps: list[int] = field(default_factory=list)
    partitions: list[Partition] = field(default_factory=list)


@dataclass(kw_only=True)
class Kernel(Record):
    name: str
    blocks: list[tuple[int, float, float]] = field(default_factory=list)  # MP, start, end


@dataclass(kw_only=True)
class Timeline(Record):
    kind: str = "timeline"
    title: str = ""
    unit: str = "us"
    kernels: list[Kernel] = field(default_factory=list)


@dataclass(kw_only=True)
class Axis(Record):
    label: str = ""
    unit: str = ""
    log: bool = False


@dataclass(kw_only=True)
class Point(Record):
    x: float
    y: float
    label: str = ""


@dataclass(kw_only=True)
class Line(Record):
    name: str = ""
    points: list[Point] = field(default_factory=list)


@dataclass(kw_only=True)
class Series(Record):
    kind: str = "series"
    title: str = ""
    x: Axis = field(default_factory=Axis)
    y: Axis = field(default_factory=Axis)
    lines: list[Line] = field(default_factory=list)


@dataclass(kw_only=True)
class HeatCell(Record):
    """The last three name measurements of the case. A slowdown is against `alone`."""

    victim: str
    neighbour: str
    partitioned: str = ""
    plain: str = ""
    alone: str = ""


@dataclass(kw_only=True)
class HeatMap(Record):
    kind: str = "interference"
    title: str = ""
    cells: list[HeatCell] = field(default_factory=list)


@dataclass(kw_only=True)
class UnknownFigure(Record):
    """A kind from a later release: kept, but not drawn."""

    kind: str
    title: str = ""


Figure = MpMap | Timeline | Series | HeatMap | UnknownFigure
