"""Leaves the reports of `greencts run` at the end of a pytest session."""

import contextlib
from typing import Any

import pytest

from greencts_reports import ExitStatus, InputError, locked
from greencts_runner import old_results
from greencts_runner.streams import for_a_log

from ..publishing import Publisher
from .device import Device
from .hosts import Hosts
from .request import Request

_EXIT_CODES = {
    ExitStatus.FAILED: pytest.ExitCode.TESTS_FAILED,
    ExitStatus.BAD_INPUT: pytest.ExitCode.USAGE_ERROR,
    ExitStatus.INCOMPLETE: ExitStatus.INCOMPLETE,
}


class Reporting:
    """A pytest plugin. It holds the folder of the reports for the whole session."""

    def __init__(self, request: Request, runner: Device | Hosts) -> None:
        self._request = request
        self._runner = runner
        self._lines: list[str] = []
        self._folder_lock = contextlib.ExitStack()

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self) -> None:
        request, out = self._request, self._request.plan.out
        try:
            self._folder_lock.enter_context(locked(out))
            self._publisher = Publisher(
                out, request.release_gate, request.baseline_path, say=self._lines.append
            )
            old_results.set_aside(out)
        except (InputError, OSError) as error:
            raise pytest.UsageError(str(error)) from error

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: Any) -> None:
        out = self._request.plan.out
        with self._folder_lock:
            outcomes = self._runner.outcomes()
            if not any(each.report for each in outcomes):
                old_results.restore(out)
            old_results.discard(out)
            status = self._publisher.publish(outcomes, with_index=outcomes[0].plan.out != out)
        if status == ExitStatus.BAD_INPUT or (status and session.exitstatus == pytest.ExitCode.OK):
            session.exitstatus = _EXIT_CODES[status]

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._lines:
            terminalreporter.section("GreenCTS")
            terminalreporter.line(for_a_log("\n".join(self._lines)).strip("\n"))
