"""Gives each xdist worker a device, and gathers what the workers found."""

import dataclasses
from collections import Counter
from pathlib import Path
from typing import Any

from greencts_reports import Report, merge_reports
from greencts_reports.store import mismatch
from greencts_runner import old_results
from greencts_runner.errors import IncompleteError, error_from_data
from greencts_runner.execution import Outcome, conclude
from greencts_runner.journal import JOURNAL_NAME
from greencts_runner.plan import Plan

from ..release_gate import protect_baseline
from .request import Request
from .selection import NODE_PREFIX


class Hosts:
    """A pytest plugin, for xdist's controller."""

    def __init__(self, config: Any, request: Request) -> None:
        self._request = request
        self._shares_cases = config.option.dist != "each"
        self._plans: dict[Any, Plan] = {}  # By node.
        self._errors: dict[Any, Exception] = {}
        self._workers_on: Counter[str] = Counter()
        self._selected: list[str] = []
        # A worker that took another's place would start a second run, on another device.
        config.option.maxworkerrestart = "0"

    def pytest_configure_node(self, node: Any) -> None:
        plan = self._request.plan
        out = f"{plan.out}/device-{len(self._plans)}"
        if self._request.baseline_path:
            protect_baseline(self._request.baseline_path, out)
        old_results.set_aside(out)
        self._plans[node] = dataclasses.replace(plan, out=out)
        asking = node.gateway.remote_exec("import platform; channel.send(platform.node())")
        host = asking.receive()
        asking.waitclose()
        node.workerinput["greencts_request"] = self._request.to_text()
        node.workerinput["greencts_has_a_share"] = self._shares_cases
        node.workerinput["greencts_offset"] = self._workers_on[host]
        self._workers_on[host] += 1

    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        ours = [each for each in ids if each.startswith(NODE_PREFIX)]
        self._selected = [each.removeprefix(NODE_PREFIX) for each in ours]

    def pytest_runtest_logreport(self, report: Any) -> None:
        self._append(report.node, vars(report).pop("greencts_journal", ""))

    def pytest_testnodedown(self, node: Any, error: object) -> None:
        output = getattr(node, "workeroutput", {})
        self._append(node, output.pop("greencts_journal", ""))
        if "greencts_error" in output:
            self._errors[node] = error_from_data(*output["greencts_error"])
        elif error:
            self._errors[node] = IncompleteError(f"the worker {node.gateway.id} was lost: {error}")

    def _append(self, node: Any, lines: str) -> None:
        if lines:
            with Path(self._plans[node].out, JOURNAL_NAME).open("a", encoding="ascii") as journal:
                journal.write(lines)

    def outcomes(self) -> list[Outcome]:
        """One for each worker, or one in all where alike devices shared the cases."""
        request = self._request
        outcomes = [
            conclude(plan, request.catalogue, self._errors.get(node))
            for node, plan in self._plans.items()
            # With few cases to share, a worker may have had none.
            if not self._shares_cases
            or node in self._errors
            or Path(plan.out, JOURNAL_NAME).exists()
        ]
        if not outcomes:
            return [conclude(request.plan, request.catalogue, None)]
        reports = [each.report for each in outcomes if each.report and not each.error]
        if not self._shares_cases or len(reports) < len(outcomes):
            return outcomes
        first = reports[0]
        alike = [_as_if_on(first, each) for each in reports]
        if causes := [cause for each in alike if (cause := mismatch(first, each))]:
            outcomes[0].error = IncompleteError(
                f"devices that differ shared the cases ({causes[0]}), so none has a verdict; "
                "`--dist each` runs every case on each"
            )
            return outcomes
        return [Outcome(request.plan, self._joined(reports, alike))]

    def _joined(self, reports: list[Report], alike: list[Report]) -> Report:
        whole = alike[0]
        for part in alike[1:]:
            whole = merge_reports(whole, part)
        if missed := [each for each in self._selected if each not in whole.selected_ids()]:
            whole.runs[-1].selected += missed
            whole.runs[-1].interrupted = True
        notices = [notice for each in reports for notice in each.implementation.notices]
        if len(reports) > 1:
            places = ", ".join(
                f"{each.implementation.device_index} of {each.runs[0].host}" for each in reports
            )
            notices.append(f"Each case ran on just one of these devices: {places}.")
        whole.implementation.notices = list(dict.fromkeys(notices))
        return whole


def _as_if_on(first: Report, other: Report) -> Report:
    place = {name: getattr(first.implementation, name) for name in ("bus_id", "device_index")}
    return dataclasses.replace(
        other, implementation=dataclasses.replace(other.implementation, **place)
    )
