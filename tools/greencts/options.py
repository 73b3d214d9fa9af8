"""Options that several commands share."""

import argparse
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from greencts_reports import (
    DEFAULT_THRESHOLD,
    PROMISES,
    InputError,
    Report,
    Waiver,
    apply_gate,
    load_report,
    load_waivers,
)
from greencts_runner.catalogue import Catalogue, Requirement
from greencts_runner.target import Target

from .installation import Installation
from .names import known_names


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isascii() and text.isdigit() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"'{text}' is not a whole number, {least} to {most}")
        return int(text)

    return parse


def number_above(floor: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not floor < value < math.inf:
            raise argparse.ArgumentTypeError(f"'{text}' is not a number above {floor:g}")
        return value

    return parse


def not_empty(text: str) -> str:
    """An unset shell variable must not quietly drop a baseline, or pick another driver."""
    if not text.strip():
        raise argparse.ArgumentTypeError("it is empty")
    return text


def add_target_options(parser: argparse.ArgumentParser, default: str) -> None:
    add = parser.add_argument_group("what to test").add_argument
    add("--adapter", type=not_empty, metavar="NAME|LIB", help=f"default: {default}")
    add("--driver", type=not_empty, metavar="LIB|emulated", help="in place of the adapter's own")
    add("--profile", type=not_empty, metavar="NAME|FILE", help="the device to emulate")
    add(
        "--contract",
        type=not_empty,
        metavar="NAME|FILE",
        help="hold the driver to this contract, in place of the one that the adapter names",
    )


def add_time_scale_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--time-scale",
        type=whole_number(1, 10**6),
        default=1,
        metavar="N",
        help="stretch every wait, hold and limit, for a device N times slower than a GPU",
    )


def target_from(arguments: argparse.Namespace, installation: Installation, adapter: str) -> Target:
    return Target(
        installation.worker,
        installation.adapter(adapter),
        arguments.driver,
        arguments.profile,
        contract=arguments.contract,
    )


def add_selection_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("which cases (default: all)").add_argument
    add("--suite", action="append", default=[], metavar="NAME", help="repeat it, or use commas")
    add("--case", action="append", default=[], metavar="ID", help="exactly this one; repeatable")
    add("-k", dest="keyword", metavar="EXPRESSION", help="as in pytest: 'split and not errors'")


def select(arguments: argparse.Namespace, catalogue: Catalogue) -> set[str]:
    """The ids in the named suites and cases, narrowed by -k."""

    chosen: list[Requirement] = catalogue.requirements
    suites = known_names("suite", arguments.suite, catalogue.suites)
    cases = known_names("case", arguments.case, [each.id for each in chosen])
    if suites or cases:
        chosen = [each for each in chosen if each.suite in suites or each.id in cases]
    if not arguments.keyword:
        return {each.id for each in chosen}
    from greencts_runner.plugin import matching  # Importing pytest takes longer than `list` does.

    return set(matching(chosen, arguments.keyword))


def add_release_gate_options(parser: argparse.ArgumentParser, *, baseline: bool) -> None:
    add = parser.add_argument_group("the release gate").add_argument
    if baseline:
        add("--baseline", type=not_empty, metavar="REPORT", help="exit 1 only on a regression")
    add("--waivers", type=not_empty, metavar="FILE", help="failures that do not change the status")
    add(
        "--enforce",
        action="append",
        default=[],
        type=not_empty,
        metavar="PROMISE,...|all",
        help=f"count these promises' `should` cases as `must`: {', '.join(PROMISES)}",
    )
    add(
        "--threshold",
        type=number_above(1),
        default=DEFAULT_THRESHOLD,
        metavar="RATIO",
        help="how many times worse a measurement may get (default: %(default)s)",
    )


def is_in_folder(report: str, out: str) -> bool:
    return Path(report).resolve() in (Path(out).resolve(), Path(out, "report.json").resolve())


def protect_baseline(baseline: str, out: str) -> None:
    if is_in_folder(baseline, out):
        raise InputError(
            f"the run would overwrite its baseline, {baseline}; copy that, or change --out"
        )


@dataclass(frozen=True)
class ReleaseGate:
    baseline: Report | None
    waivers: list[Waiver]
    threshold: float
    enforce: list[str]

    @classmethod
    def load(cls, arguments: argparse.Namespace) -> "ReleaseGate":
        named = known_names("promise", arguments.enforce, [*PROMISES, "all"])
        return cls(
            load_report(arguments.baseline) if arguments.baseline else None,
            load_waivers(arguments.waivers) if arguments.waivers else [],
            arguments.threshold,
            [promise for promise in PROMISES if promise in named or "all" in named],
        )

    def apply(self, report: Report) -> Report:
        return apply_gate(
            report, self.baseline, self.waivers, threshold=self.threshold, enforce=self.enforce
        )
