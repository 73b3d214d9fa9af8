"""The release gate's options: a baseline, waivers, enforced promises and a threshold."""

import argparse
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

from .names import known_names
from .options import as_words, not_empty, number_above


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


def release_gate_words(arguments: argparse.Namespace) -> list[str]:
    given = [
        ("--baseline", arguments.baseline),
        ("--waivers", arguments.waivers),
        ("--threshold", arguments.threshold != DEFAULT_THRESHOLD and arguments.threshold),
        *(("--enforce", promises) for promises in arguments.enforce),
    ]
    return as_words(given)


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
