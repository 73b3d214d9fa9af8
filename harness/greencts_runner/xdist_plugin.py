"""Tests several devices at once: each pytest-xdist node runs every case on a device of its own."""

import contextlib
import ctypes
import os
import signal
import sys
from collections.abc import Sequence
from typing import Any

from greencts_reports import Case

from .catalogue import Requirement, load_catalogue
from .device_run import DeviceRun, open_device_run
from .errors import error_as_data, error_from_data
from .plan import Plan
from .plugin import CasePlugin
from .progress import Progress
from .sealed_pytest import run_pytest

_PR_SET_PDEATHSIG = 1


def run_at_once(plans: Sequence[Plan], progress: Progress, errors: dict[int, Exception]) -> None:
    """Puts into `errors` what stopped each device's run, if anything did."""
    options = [f"--numprocesses={len(plans)}", "--dist=each", "--max-worker-restart=0"]
    plugins = ["-p", "xdist.plugin", "-p", __name__]
    run_pytest([*plugins, *options], [_Controller(plans, errors), progress])


class _Controller:
    def __init__(self, plans: Sequence[Plan], errors: dict[int, Exception]) -> None:
        self._unassigned = list(plans)
        self._errors = errors
        self._nodes: dict[Any, Plan] = {}
        self._processes: list[int] = []

    def pytest_configure_node(self, node: Any) -> None:
        plan = self._nodes[node] = self._unassigned.pop(0)
        node.workerinput["greencts_plan"] = plan.to_text()
        node.workerinput["greencts_controller"] = os.getpid()
        asking = node.gateway.remote_exec("import os; channel.send(os.getpid())")
        self._processes.append(asking.receive())
        asking.waitclose()

    def pytest_keyboard_interrupt(self) -> None:
        # Left alone, a node would finish its case, which may be hanging.
        for process in self._processes:
            with contextlib.suppress(ProcessLookupError):
                os.kill(process, signal.SIGKILL)

    def pytest_testnodedown(self, node: Any, error: object) -> None:
        kind, text = getattr(node, "workeroutput", {}).get("greencts_error", ("", error))
        if text:
            self._errors[self._nodes[node].target.device] = error_from_data(kind, str(text))


class _Node(CasePlugin):
    def __init__(self, plan: Plan) -> None:
        catalogue = load_catalogue(plan.target.worker, scenarios=plan.target.scenarios)
        by_id = {each.id: each for each in catalogue.requirements}
        super().__init__([by_id[key] for key in plan.selected], self._run_on_device)
        self._plan = plan
        self._stack = contextlib.ExitStack()
        self._device_run: DeviceRun | None = None

    def _run_on_device(self, wanted: Requirement) -> Case:
        if self._device_run is None:
            opening = open_device_run(self._plan, Progress(0, sys.stderr))
            self._device_run = self._stack.enter_context(opening)
            self._device_run.expect(self._requirements)
        return self._device_run.run(wanted)

    def pytest_runtest_setup(self, item: Any) -> None:
        item.user_properties.append(("device", self._plan.target.device))

    def pytest_sessionfinish(self, session: Any) -> None:
        self._stack.close()
        if self.error is not None:
            session.config.workeroutput["greencts_error"] = error_as_data(self.error)


def pytest_configure(config: Any) -> None:
    if not hasattr(config, "workerinput"):
        return
    # A node takes its workers with it, and must not outlive a controller that is killed.
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != config.workerinput["greencts_controller"]:
        os.kill(os.getpid(), signal.SIGKILL)
    config.pluginmanager.register(_Node(Plan.from_text(config.workerinput["greencts_plan"])))
