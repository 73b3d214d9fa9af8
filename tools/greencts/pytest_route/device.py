"""Collects the cases as items, and runs them on one device."""

import contextlib
import dataclasses
import functools
import sys
import tempfile
from collections.abc import Collection, Generator
from pathlib import Path
from typing import Any

import pytest

from greencts_reports import Case, InputError
from greencts_runner.catalogue import Requirement
from greencts_runner.device_lock import supervise_in_turn
from greencts_runner.device_run import DeviceRun, open_device_run
from greencts_runner.errors import IncompleteError, error_as_data
from greencts_runner.execution import Outcome, conclude
from greencts_runner.journal import JOURNAL_NAME
from greencts_runner.plugin import CaseItem
from greencts_runner.progress import Progress
from greencts_runner.streams import for_a_log, quoted_lines

from . import judging
from .request import Request
from .selection import NODE_PREFIX, declare_markers, markers_of


class Device:
    """A pytest plugin. `offset` counts on from the device that the options name."""

    def __init__(self, config: Any, request: Request, named: Collection[str], offset: int = 0):
        self.error: Exception | None = None  # Why the run could not start, or go on.
        self._request = request
        self._plan = request.plan
        self._named = named
        self._offset = offset
        self._progress = Progress(0, sys.stderr)
        self._stack = contextlib.ExitStack()
        self._run: DeviceRun | None = None
        self._has_told_error = False
        declare_markers(config, request.catalogue.suites)

    def outcomes(self) -> list[Outcome]:
        return [conclude(self._plan, self._request.catalogue, self.error)]

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector: Any) -> Generator[None, Any, None]:
        report = (yield).get_result()
        if isinstance(collector, pytest.Session):
            levels = self._meet_device()
            report.result += [
                self._item(collector, each, levels.get(each.id))
                for each in self._request.catalogue.running_order(self._plan.target.seed)
                if each.id in self._named or not self._named
            ]

    def _meet_device(self) -> dict[str, str]:
        """Chooses the device, and returns each case's level, which only its driver can tell."""
        target = self._plan.target
        try:
            with supervise_in_turn(target, self._plan.policy, self._progress.say) as supervisor:
                pool = supervisor.pool
        except (IncompleteError, InputError) as error:
            self.error = error
            return {}
        if self._offset:
            index = (target.device + self._offset) % len(pool.devices)
            target = dataclasses.replace(target, device=index)
            self._plan = dataclasses.replace(self._plan, target=target)
        return {case_id: clause["level"] for case_id, clause in pool.contract.clauses.items()}

    def _item(self, session: pytest.Session, wanted: Requirement, level: str | None) -> CaseItem:
        item: CaseItem = CaseItem.from_parent(
            session, name=wanted.id, nodeid=NODE_PREFIX + wanted.id
        )
        item.execute = functools.partial(self._execute, wanted)
        item.conclude = self._conclude
        for marker in markers_of(wanted, level):
            item.add_marker(marker)
        return item

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        selected = [item.name for item in session.items if isinstance(item, CaseItem)]
        self._plan = dataclasses.replace(self._plan, selected=selected)
        if not selected and self.error is None:
            self.error = IncompleteError("no case is selected")

    def _execute(self, wanted: Requirement) -> Case:
        if self.error is None:
            try:
                if self._run is None:
                    opening = open_device_run(self._plan, self._progress)
                    self._run = self._stack.enter_context(opening)
                return self._run.run(wanted)
            except Exception as error:  # Not the case's failure, whether ours or the driver's.
                self.error = error
        if self._has_told_error:
            pytest.skip("the run has stopped")
        # Skips alone would look like success in pytest's own JUnit file.
        self._has_told_error = True
        cause = quoted_lines(for_a_log(error_as_data(self.error)[1]))
        pytest.fail("\n".join(["GreenCTS cannot run its cases:", *cause]), pytrace=False)

    def _conclude(self, case: Case) -> None:
        assert self._run is not None
        judging.conclude(case, self._request.release_gate.apply(self._run.report_of(case)))

    def pytest_keyboard_interrupt(self) -> None:
        # Passing it through the stack kills the worker, which may be hanging.
        with contextlib.suppress(KeyboardInterrupt), self._stack:
            raise KeyboardInterrupt

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session: Any) -> None:
        self._stack.close()


class NodeDevice(Device):
    """That of an xdist worker. It sends its journal as it goes, since it may be on another host."""

    def __init__(self, config: Any, named: Collection[str]) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="greencts-")
        self._sent_bytes = 0
        self._has_a_share = config.workerinput["greencts_has_a_share"]
        request = Request.from_text(config.workerinput["greencts_request"], self._scratch.name)
        super().__init__(config, request, named, config.workerinput["greencts_offset"])

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        super().pytest_collection_finish(session)
        if self._has_a_share:  # Which cases it gets is not yet known.
            self._plan = dataclasses.replace(self._plan, selected=[])

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self) -> Generator[None, Any, None]:
        (yield).get_result().greencts_journal = self._new_lines()

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session: Any) -> None:
        super().pytest_sessionfinish(session)
        output = session.config.workeroutput
        output["greencts_journal"] = self._new_lines()
        if self.error is not None:
            output["greencts_error"] = error_as_data(self.error)
        self._scratch.cleanup()

    def _new_lines(self) -> str:
        if self._run is None:
            return ""
        with Path(self._scratch.name, JOURNAL_NAME).open(encoding="ascii") as journal:
            journal.seek(self._sent_bytes)
            lines = journal.read()
        self._sent_bytes += len(lines)
        return lines
