"""A history, in the words that its views share."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..history import CaseHistory, Trend, as_history, case_histories, trends
from ..model import FAILING, Change, Report
from ..promises import Score, scorecard
from ..text import counted, quantity
from .columns import Column, collapse, names_of
from .wording import listed

_SPARK_WIDTH, _SPARK_HEIGHT = 160, 18


@dataclass
class Story:
    builds: Sequence[Report]

    def __post_init__(self) -> None:
        self.names = names_of(self.builds)
        self.cases = case_histories(self.builds)
        self.changed = [each for each in self.cases if each.has_changed()]
        self.trends = trends(self.builds)
        self.promises: list[tuple[Score, ...]] = list(
            zip(*map(scorecard, self.builds), strict=True)
        )

    def breaks(self) -> dict[int, list[str]]:
        """By build, the promises that got worse there and have stayed so."""
        found: dict[int, list[str]] = {}
        for each in self.changed:
            if each.is_new and not each.is_flaky and each.fixed_in is None:
                found.setdefault(each.first_failure, []).append(each.case.its_promise() or "a case")
        for trend in self.trends:
            if trend.change == Change.SLOWER and trend.since is not None:
                found.setdefault(trend.since, []).append("latency")
        return {at: list(dict.fromkeys(found[at])) for at in sorted(found)}

    def headline(self) -> str:
        breaks = self.breaks()
        if not breaks:
            return f"Nothing has broken for good in {len(self.builds)} builds"
        first, *later = breaks
        text = f"{listed(breaks[first]).capitalize()} got worse in {self.names[first]}"
        return text + (f", and more in {counted(len(later), 'later build')}" if later else "")

    def of_case(self, each: CaseHistory) -> str:
        first = self.names[each.first_failure]
        if each.is_flaky:
            failures = sum(status in FAILING for status in each.statuses)
            return f"flaky: failed in {failures} of {len(self.builds)} builds, first in {first}"
        text = f"first failed in {first}" if each.is_new else f"has failed since {first}"
        return text if each.fixed_in is None else f"{text}; fixed in {self.names[each.fixed_in]}"

    def of_trend(self, trend: Trend) -> str:
        known = [quantity(each.value, each.unit) for each in trend.values if each]
        if trend.since is None:
            return f"{known[0]} -> {known[-1]}, steady"
        way = "worse" if trend.change == Change.SLOWER else "better"
        return f"{known[0]} -> {known[-1]}, {way} since {self.names[trend.since]}"

    def sparkline(self, trend: Trend) -> str:
        """An SVG polyline's points. The scale starts at 0, so that noise looks like noise."""
        values = {at: abs(each.value) for at, each in enumerate(trend.values) if each}
        step, top = _SPARK_WIDTH / (len(trend.values) - 1), max(values.values()) or 1
        return " ".join(
            f"{at * step:.0f},{_SPARK_HEIGHT * (1 - value / top):.1f}"
            for at, value in values.items()
        )


def story_and_columns(reports: Sequence[Report]) -> tuple[Story | None, list[Column]]:
    """Only a history has a story, and its columns start with the oldest build."""
    builds = as_history(reports)
    return Story(builds) if builds else None, collapse(builds or reports)
