"""Turns the options of `run` into a plan for each device."""

import argparse
import dataclasses

from greencts_reports import InputError, one_line
from greencts_reports.text import shortened
from greencts_runner.catalogue import Catalogue
from greencts_runner.device_lock import name_lock
from greencts_runner.errors import IncompleteError
from greencts_runner.plan import Plan
from greencts_runner.supervisor import Policy, Supervisor

from . import STARTED, options
from .installation import Installation
from .release_gate import add_release_gate_options, protect_baseline, release_gate_words
from .terminal import show

_LEAST_START_SECONDS = 10.0
_LONGEST_LABEL = 200


def _device(text: str) -> int | None:
    return None if text.lower() == "all" else options.device_number(text)


def add_run_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--out",
        type=options.not_empty,
        default="greencts-out",
        metavar="DIR",
        help="where the reports go (default: %(default)s)",
    )
    add("--device", type=_device, default=0, metavar="N|all", help="default: 0")
    add(
        "--point",
        type=options.not_empty,
        metavar="NAME",
        help="run one cell or sweep point of the one --case, as a failure names it",
    )
    add("--label", type=options.not_empty, metavar="TEXT", help="names the build in every view")
    add("--resume", action="store_true", help="finish the interrupted run in DIR")
    add("--isolate", action="store_true", help="give each case a process of its own")
    add(
        "--repeat",
        type=options.whole_number(1, 10**6),
        default=Policy.repeat,
        metavar="N",
        help="run each case N times; any failure stands",
    )
    add(
        "--timeout",
        type=options.number_above(0),
        default=Policy.timeout,
        metavar="SECONDS",
        help="the limit for each case (default: %(default)g)",
    )
    add(
        "--seed",
        type=options.seed_number,
        default=0,
        metavar="N",
        help="shuffle the cases (default: 0, the declared order)",
    )
    add("--benchmarks", metavar="FILE", help="add Google Benchmark's JSON to the report")
    options.add_execution_options(parser)
    options.add_selection_options(parser)
    add_release_gate_options(parser, baseline=True)


def _other_options(arguments: argparse.Namespace) -> list[str]:
    selection = [
        *(("--suite", suite) for suite in arguments.suite),
        *(("--case", case) for case in arguments.case),
        ("-k", arguments.keyword),
    ]
    report = [("--label", arguments.label), ("--benchmarks", arguments.benchmarks)]
    return options.as_words(selection) + release_gate_words(arguments) + options.as_words(report)


def make_plan(
    arguments: argparse.Namespace, installation: Installation, catalogue: Catalogue
) -> Plan:
    target = dataclasses.replace(
        options.execution_target(arguments, installation),
        seed=arguments.seed,
        scenarios=catalogue.scenarios,
    )
    policy = Policy(
        timeout=arguments.timeout,
        start_timeout=max(arguments.timeout, _LEAST_START_SECONDS),
        isolate=arguments.isolate,
        repeat=arguments.repeat,
        point=(arguments.point or "").strip(),
    )
    chosen = options.select(arguments, catalogue)
    if policy.point and len(chosen) > 1:
        raise InputError(f"--point takes one --case, and {len(chosen)} cases are selected")
    if policy.point and (arguments.baseline or arguments.resume):
        raise InputError("--point runs part of a case, so it takes no --baseline or --resume")
    return Plan(
        target,
        policy,
        out=arguments.out,
        selected=[each.id for each in catalogue.running_order(arguments.seed) if each.id in chosen],
        suite_version=installation.version,
        suite_commit=installation.commit,
        program=installation.program,
        other_options=_other_options(arguments),
        resume=arguments.resume,
        started=STARTED,
        label=shortened(one_line(arguments.label or ""), _LONGEST_LABEL),
        scenario_files=arguments.scenario,
    )


def plans_by_device(plan: Plan, arguments: argparse.Namespace) -> list[Plan]:
    """Raises IncompleteError if there is nothing to run, or no device to run it on."""
    if arguments.baseline and arguments.device is not None:
        protect_baseline(arguments.baseline, plan.out)
    if not plan.selected:
        raise IncompleteError("no case is selected; `greencts list` shows them all")
    if arguments.device is not None:
        return [plan]
    with name_lock(plan.target, show), Supervisor(plan.target, plan.policy) as supervisor:
        supervisor.describe()
        plans = [plan.for_device(device["index"]) for device in supervisor.pool.devices]
    for each in plans if arguments.baseline else ():
        protect_baseline(arguments.baseline, each.out)
    return plans
