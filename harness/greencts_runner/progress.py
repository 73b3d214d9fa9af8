"""Shows each case as it ends."""

import os
import shutil
import sys
from typing import Any

from greencts_reports import Status

from .streams import for_a_log, write_quietly


class Progress:
    """A pytest plugin. A log gets a line for each case; a terminal keeps those worth a look."""

    def __init__(self, total: int) -> None:
        self._stream = sys.stdout
        self._live = self._stream.isatty() and os.environ.get("TERM") != "dumb"
        self._total = total
        self._ended = 0

    def say(self, text: str) -> None:
        self._write(for_a_log(text) + "\n")

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        if self._live:
            line = f"{self._counter(self._ended + 1)} {'running':<12} {nodeid}"
            self._write(line[: shutil.get_terminal_size().columns - 1])

    def pytest_runtest_logreport(self, report: Any) -> None:
        facts = dict(report.user_properties)
        if report.when != "call" or "status" not in facts:
            return
        self._ended += 1
        status = facts["status"]
        if status == Status.NOT_RUN or (self._live and status in (Status.PASS, Status.UNSUPPORTED)):
            return
        device = f" on device {facts['device']}" if "device" in facts else ""
        ending = f"{facts['shown']:<12} {report.nodeid}{device} ({facts['seconds']:.2f} s)"
        self.say(f"{self._counter(self._ended)} {ending}")

    def pytest_sessionfinish(self) -> None:
        self._write("")

    def _counter(self, number: int) -> str:
        return f"[{number:{len(str(self._total))}}/{self._total}]"

    def _write(self, text: str) -> None:
        write_quietly(self._stream, ("\r\x1b[K" if self._live else "") + text)
