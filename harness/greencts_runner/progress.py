"""Shows each case as it ends."""

import sys
import time
from typing import Any, TextIO

from greencts_reports import Status

from .streams import StatusLine

_SECONDS_BETWEEN_LOG_LINES = 30


class Progress:
    """A pytest plugin. A log gets a line for each case; a terminal keeps those worth a look."""

    def __init__(self, total: int, stream: TextIO | None = None) -> None:
        self._line = StatusLine(stream or sys.stdout)
        self._total = total
        self._ended = 0
        self._running = "running"
        self._last_line = time.monotonic()

    def say(self, text: str) -> None:
        self._last_line = time.monotonic()
        self._line.say(text)

    def within_case(self, text: str) -> None:
        """Shows how far a long case has come."""
        if self._line.is_live:
            self._line.show(f"{self._running}: {text}")
        elif time.monotonic() - self._last_line >= _SECONDS_BETWEEN_LOG_LINES:
            self.say(f"{self._running}: {text}")

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self._running = f"{self._counter(self._ended + 1)} {'running':<12} {nodeid}"
        self._line.show(self._running)

    def pytest_runtest_logreport(self, report: Any) -> None:
        facts = dict(report.user_properties)
        if report.when != "call" or "status" not in facts:
            return
        self._ended += 1
        status = facts["status"]
        is_routine = status in (Status.PASS, Status.UNSUPPORTED)
        if status == Status.NOT_RUN or (self._line.is_live and is_routine):
            return
        device = f" on device {facts['device']}" if "device" in facts else ""
        ending = f"{facts['shown']:<12} {report.nodeid}{device} ({facts['seconds']:.2f} s)"
        self.say(f"{self._counter(self._ended)} {ending}")

    def pytest_sessionfinish(self) -> None:
        self._line.show("")

    def _counter(self, number: int) -> str:
        return f"[{number:{len(str(self._total))}}/{self._total}]"
