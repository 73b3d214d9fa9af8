"""Options that several commands share."""

import argparse
import dataclasses
import math
from collections.abc import Callable, Iterable

from greencts_runner.catalogue import Catalogue, Requirement, load_catalogue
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


device_number = whole_number(0, 9999)
seed_number = whole_number(0, 2**32 - 1)


def not_empty(text: str) -> str:
    """An unset shell variable must not quietly drop a baseline, or pick another driver."""
    if not text.strip():
        raise argparse.ArgumentTypeError("it is empty")
    return text


def as_words(given: Iterable[tuple[str, object]]) -> list[str]:
    """Options with their values, for a command that is recorded. One with no value is left out."""
    return [word for option, value in given if value for word in (option, str(value))]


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


def add_execution_options(parser: argparse.ArgumentParser) -> None:
    """For a command that runs work on the device, and has a --device of its own."""
    add = parser.add_argument
    add("--defect", type=not_empty, metavar="NAME", help="a fault to seed in the reference")
    add(
        "--time-scale",
        type=whole_number(1, 10**6),
        default=1,
        metavar="N",
        help="stretch every wait, hold and limit, for a device N times slower than a GPU",
    )
    add_target_options(parser, default="reference")


def target_from(arguments: argparse.Namespace, installation: Installation, adapter: str) -> Target:
    return Target(
        installation.worker,
        installation.adapter(adapter),
        arguments.driver,
        arguments.profile,
        contract=arguments.contract,
    )


def execution_target(arguments: argparse.Namespace, installation: Installation) -> Target:
    return dataclasses.replace(
        target_from(arguments, installation, arguments.adapter or "reference"),
        defect=arguments.defect,
        device=arguments.device or 0,
        time_scale=arguments.time_scale,
    )


def add_selection_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("which cases (default: all)").add_argument
    add("--suite", action="append", default=[], metavar="NAME", help="repeat it, or use commas")
    add("--case", action="append", default=[], metavar="ID", help="exactly this one; repeatable")
    add("-k", dest="keyword", metavar="EXPRESSION", help="as in pytest: 'split and not errors'")
    add(
        "--scenario",
        action="append",
        default=[],
        type=not_empty,
        metavar="FILE",
        help="add a case qos.scenario_NAME for each workload and latency target in FILE",
    )


def catalogue_from(
    arguments: argparse.Namespace, installation: Installation, contract: str | None = None
) -> Catalogue:
    """The suite's cases, and the user's scenarios."""
    if not arguments.scenario:
        return load_catalogue(installation.worker, contract)
    from greencts_runner.scenario_file import load_scenarios  # PyYAML is slow to import.

    return load_catalogue(installation.worker, contract, load_scenarios(arguments.scenario))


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
