"""The pytest plugin that makes each case an item."""

from collections.abc import Callable, Sequence
from typing import Any

import pytest

from greencts_reports import Case
from greencts_reports.views.wording import shown_status

from .catalogue import Requirement
from .sealed_pytest import run_pytest


class CaseItem(pytest.Item):
    execute: Callable[[], Case]
    conclude: Callable[[Case], None]  # Raises the test's outcome, unless that is a pass.

    def runtest(self) -> None:
        case = self.execute()
        self.user_properties += [
            ("status", str(case.status)),
            ("shown", shown_status(case)),
            ("seconds", case.seconds),
        ]
        self.conclude(case)

    def repr_failure(self, excinfo: Any, style: Any = None) -> str:
        # A Python traceback says nothing of a case, and is slow to render.
        return str(excinfo.value)

    def reportinfo(self) -> tuple[str, int, str]:
        return "", 0, self.name


class CasePlugin:
    """Collects the requirements, and runs each through `run`."""

    def __init__(
        self, requirements: Sequence[Requirement], run: Callable[[Requirement], Case] | None = None
    ) -> None:
        self.collected: list[str] = []
        self.error: Exception | None = None  # A fault of the runner's, which ends the session.
        self._requirements = requirements
        self._run = run

    def pytest_collection(self, session: pytest.Session) -> bool:
        session.items = [self._item(session, each) for each in self._requirements]
        hook = session.config.hook
        hook.pytest_collection_modifyitems(
            session=session, config=session.config, items=session.items
        )
        hook.pytest_collection_finish(session=session)
        session.testscollected = len(session.items)
        self.collected = [item.name for item in session.items]
        return True

    def _item(self, session: pytest.Session, wanted: Requirement) -> pytest.Item:
        item = CaseItem.from_parent(session, name=wanted.id, nodeid=wanted.id)
        item.execute = lambda: self._execute(wanted)
        item.conclude = lambda _: None  # The journal has the result.
        return item

    def _execute(self, wanted: Requirement) -> Case:
        if self.error is None and self._run is not None:
            try:
                return self._run(wanted)
            except Exception as error:  # pytest would take it for the case's failure.
                self.error = error
        pytest.skip("the runner has stopped")


def matching(requirements: Sequence[Requirement], expression: str) -> list[str]:
    """The ids that pytest's -k selects."""
    plugin = CasePlugin(requirements)
    run_pytest(["--collect-only", f"-k={expression}"], [plugin])
    return plugin.collected
