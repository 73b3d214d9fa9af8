"""Reads pytest's --greencts options, which are those of `greencts run`."""

import argparse
import dataclasses
import json
import shlex
import time
from collections.abc import Collection
from typing import Any, NoReturn

from greencts_reports import InputError, Waiver, from_json, to_json
from greencts_reports.store import report_from_json, report_to_json
from greencts_runner.catalogue import Catalogue, load_catalogue
from greencts_runner.plan import Plan

from ..installed import find_installation
from ..names import known_name
from ..options import catalogue_from
from ..planning import add_run_options, make_plan
from ..release_gate import ReleaseGate, protect_baseline

# The others select cases, or resume a run, which pytest has its own options for.
_WITH_A_VALUE = {
    "adapter": "run the cases through this adapter",
    "driver": "a driver library in place of the adapter's own, or `emulated`",
    "profile": "the device to emulate",
    "contract": "the contract to hold the driver to",
    "defect": "a fault to seed in the reference",
    "device": "the device, or with xdist the first on each host (default: 0)",
    "out": "where the reports go (default: greencts-out)",
    "label": "names the build in every view",
    "scenario": "a file of workloads and latency targets; repeatable",
    "repeat": "run each case this many times",
    "timeout": "the limit for each case, in seconds",
    "seed": "shuffle the cases",
    "time-scale": "for a device this many times slower than a GPU",
    "baseline": "a report: only a regression from it fails",
    "waivers": "a file of failures that are expected",
    "enforce": "promises whose `should` cases fail their tests, or `all`",
    "threshold": "how many times worse than the baseline's a measurement may get",
}


def add_options(parser: Any) -> None:
    add = parser.getgroup("greencts", "GreenCTS, with the options of `greencts run`").addoption
    for name, text in _WITH_A_VALUE.items():
        add(f"--greencts-{name}", action="append", default=[], metavar="VALUE", help=text)
    add("--greencts-isolate", action="store_true", help="give each case a process of its own")


def _words_for_run(config: Any) -> list[str]:
    return ["--isolate"] * config.getoption("--greencts-isolate") + [
        f"--{name}={value}"
        for name in _WITH_A_VALUE
        for value in config.getoption(f"--greencts-{name}")
    ]


def is_wanted(config: Any) -> bool:
    if _words_for_run(config) and not config.getoption("--greencts-adapter"):
        raise InputError("the --greencts options need --greencts-adapter")
    return bool(config.getoption("--greencts-adapter")) and not config.option.help


class _RunParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message.replace("argument --", "--greencts-", 1))


@dataclasses.dataclass(frozen=True)
class Request:
    plan: Plan  # It selects every case: pytest narrows that.
    catalogue: Catalogue
    release_gate: ReleaseGate
    baseline_path: str | None = None

    @classmethod
    def from_options(cls, config: Any, named: Collection[str]) -> "Request":
        parser = _RunParser()
        add_run_options(parser)
        arguments = parser.parse_args(_words_for_run(config))
        if arguments.device is None:
            raise InputError("to test every device, give `-n N --dist each`, with N devices")
        if arguments.baseline:
            protect_baseline(arguments.baseline, arguments.out)
        installation = find_installation()
        catalogue = catalogue_from(arguments, installation)
        plan = dataclasses.replace(
            make_plan(arguments, installation, catalogue),
            started=time.time(),
            pytest_command=shlex.join(["pytest", *map(str, config.invocation_params.args)]),
        )
        for case_id in named:
            known_name("case", case_id, plan.selected)
        return cls(plan, catalogue, ReleaseGate.load(arguments), arguments.baseline)

    def to_text(self) -> str:
        """All that another host needs, since it has none of the user's files."""
        gate = self.release_gate
        return json.dumps(
            {
                "plan": self.plan.to_text(),
                "baseline": report_to_json(gate.baseline) if gate.baseline else None,
                "waivers": to_json(gate.waivers),
                "threshold": gate.threshold,
                "enforce": gate.enforce,
            }
        )

    @classmethod
    def from_text(cls, text: str, out: str) -> "Request":
        """With this host's own installation."""
        sent = json.loads(text)
        plan, installation = Plan.from_text(sent["plan"]), find_installation()
        catalogue = load_catalogue(installation.worker, scenarios=plan.target.scenarios)
        ids = {each.id for each in catalogue.requirements}
        if installation.version != plan.suite_version or ids != set(plan.selected):
            raise InputError(
                f"this host has GreenCTS {installation.version} with {len(ids)} cases, and pytest "
                f"was started with {plan.suite_version} with {len(plan.selected)}"
            )
        target = dataclasses.replace(plan.target, worker=installation.worker)
        gate = ReleaseGate(
            report_from_json(sent["baseline"]) if sent["baseline"] else None,
            from_json(list[Waiver], sent["waivers"]),
            sent["threshold"],
            sent["enforce"],
        )
        plan = dataclasses.replace(plan, target=target, out=out, suite_commit=installation.commit)
        return cls(plan, catalogue, gate)
