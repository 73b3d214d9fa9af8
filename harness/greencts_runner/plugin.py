"""The pytest plugin that makes each case an item, and a pytest sealed from the user's own."""

import contextlib
import io
import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import pytest

from greencts_reports import FAILING, Case, InputError, Status
from greencts_reports.views.wording import shown_status

from .catalogue import Requirement
from .interrupts import unmasked_interrupts

_SEALED = [
    *("-c", os.devnull, "--rootdir", os.sep, "--noconftest", "--assert=plain", "--capture=no"),
    *("--quiet", "--tb=short", "--no-header", "--no-summary"),
    *(f"-pno:{name}" for name in ("cacheprovider", "stepwise", "faulthandler", "logging")),
    *(f"-pno:{name}" for name in ("doctest", "junitxml", "pastebin", "unittest", "warnings")),
    *(f"-pno:{name}" for name in ("unraisableexception", "threadexception")),
]


class CaseItem(pytest.Item):
    execute: Callable[[], Case]

    def runtest(self) -> None:
        case = self.execute()
        self.user_properties += [
            ("status", str(case.status)),
            ("shown", shown_status(case)),
            ("seconds", case.seconds),
        ]
        if case.status in FAILING:
            pytest.fail(case.reason, pytrace=False)
        if case.status != Status.PASS:
            pytest.skip(case.reason)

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
        return item

    def _execute(self, wanted: Requirement) -> Case:
        if self.error is None and self._run is not None:
            try:
                return self._run(wanted)
            except Exception as error:  # pytest would take it for the case's failure.
                self.error = error
        pytest.skip("the runner has stopped")


@contextlib.contextmanager
def _without_pytest_variables() -> Iterator[None]:
    saved = {name: value for name, value in os.environ.items() if name.startswith("PYTEST_")}
    for name in saved:
        del os.environ[name]
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    try:
        yield
    finally:
        del os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"]
        os.environ.update(saved)


def run_pytest(options: Sequence[str], plugins: Sequence[object]) -> None:
    """Runs pytest with none of the user's settings or plugins, and none of its own output."""
    output = io.StringIO()
    with (
        unmasked_interrupts(),
        _without_pytest_variables(),
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(output),
    ):
        code = pytest.main([*_SEALED, *options], plugins=list(plugins))
    if code == pytest.ExitCode.INTERRUPTED:
        raise KeyboardInterrupt
    if code == pytest.ExitCode.USAGE_ERROR:
        raise InputError(output.getvalue().rpartition("ERROR: ")[2].strip())
    if code == pytest.ExitCode.INTERNAL_ERROR:
        raise RuntimeError(f"pytest failed:\n{output.getvalue()}")


def matching(requirements: Sequence[Requirement], expression: str) -> list[str]:
    """The ids that pytest's -k selects."""
    plugin = CasePlugin(requirements)
    run_pytest(["--collect-only", f"-k={expression}"], [plugin])
    return plugin.collected
