"""Which pictures a case has, and which of them go at the top of a page."""

from ..figures import MpMap, Series, Timeline
from ..model import FAILING, Case, Report
from .drawing import Chart
from .mp_map import MapChart, mp_map
from .plots import distributions, series, timeline

_MOST_HIGHLIGHTS = 8
_MAIN_LATENCY_CASE = "qos.five_arrangements"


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
    """The plot that shows what a partition buys, or else the fullest one."""
    plots = [(case, chart) for case in report.cases for chart in distributions(case)]
    plots.sort(key=lambda pair: (pair[0].id != _MAIN_LATENCY_CASE, -len(pair[1].traces)))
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
    timelines = [pair for pair in pairs if pair[1].kind == "timeline"]
    curves = [pair for pair in pairs if pair[1].kind == "series"]
    curves.sort(key=lambda pair: (pair[0].status not in FAILING, pair[0].suite != "qos"))
    return [*main_latency(report), *maps[:1], *timelines, *curves][:_MOST_HIGHLIGHTS]
