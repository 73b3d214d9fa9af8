"""Shows how far exploring has come."""

import sys

from ..streams import StatusLine
from .explorer import Explorer

_SECONDS_BETWEEN_LOG_LINES = 10.0


class ExploringProgress:
    """A terminal keeps one line up to date. A log gets one now and then, and at each finding."""

    def __init__(self, explorer: Explorer) -> None:
        self._explorer = explorer
        self._line = StatusLine(sys.stdout)
        self._logged_at = 0.0
        self._told: set[str] = set()

    def update(self) -> None:
        for finding in self._explorer.findings.all:
            if finding.name not in self._told:
                self._told.add(finding.name)
                self._line.say(f"found {self._explorer.findings.path_of(finding).name}")
        if self._line.is_live:
            self._line.show(self._totals())
        elif self._explorer.seconds >= self._logged_at + _SECONDS_BETWEEN_LOG_LINES:
            self._logged_at = self._explorer.seconds
            self._line.say(self._totals())

    def end(self) -> None:
        self._line.say(self._totals())

    def _totals(self) -> str:
        explorer = self._explorer
        return (
            f"[{explorer.seconds:4.0f} s] {explorer.programs:,} programs, "
            f"{explorer.rate:,.0f} a second; {explorer.coverage.share():.0%} of cells; "
            f"findings: {len(explorer.findings.all)}"
        )
