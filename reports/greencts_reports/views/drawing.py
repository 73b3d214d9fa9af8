"""What every picture has. templates/charts.html turns each kind into SVG."""

from dataclasses import dataclass, field

WIDTH = 480


@dataclass
class Chart:
    """`kind` names the macro that draws it."""

    kind: str
    title: str
    height: float
    legend: list[str] = field(default_factory=list)
