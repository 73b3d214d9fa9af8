"""Which pictures a case has, and which of them go at the top of a page."""

from ..figures import MpMap, Series, Timeline
from ..model import FAILING, Case, Report
from .drawing import Chart
from .mp_map import MapChart, mp_map
from .plots import distributions, series, timeline

_MOST_HIGHLIGHTS = 10


def charts_of(case: Case) -> list[Chart]:
    timelines = [figure for figure in case.figures if isinstance(figure, Timeline)]
    charts: list[Chart] = [*distributions(case)]
    for figure in case.figures:
        if isinstance(figure, MpMap):
            charts.append(mp_map(figure))
        elif isinstance(figure, Timeline):
            charts.append(timeline(figure, timelines))
        elif isinstance(figure, Series):
            charts.append(series(figure))
    return charts


def main_latency(report: Report) -> list[tuple[Case, Chart]]:
    """The plot that spans the most, which is the one that shows what a partition buys."""
    plots = [(case, chart) for case in report.cases for chart in distributions(case)]
    plots.sort(
        key=lambda pair: (pair[0].suite != "qos", "latency" not in pair[0].id, -len(pair[1].traces))
    )
    return [*plots[:1]]


def highlights(report: Report, charts: dict[str, list[Chart]]) -> list[tuple[Case, Chart]]:
    """The pictures for the top of the page: one latency plot and MP map, then the rest."""
    pairs = [(case, chart) for case in report.cases for chart in charts[case.id]]
    maps = [(case, chart) for case, chart in pairs if isinstance(chart, MapChart)]
    maps.sort(
        key=lambda pair: (
            pair[0].status not in FAILING,
            not pair[1].strays,
            not 1 < len(pair[1].letters) <= 9,
            pair[1].overlaps,
        )
    )
    others = [pair for kind in ("timeline", "series") for pair in pairs if pair[1].kind == kind]
    return [*main_latency(report), *maps[:1], *others][:_MOST_HIGHLIGHTS]
