"""The steps that cmake/Conformance.cmake registers with CTest. Not for use by hand."""

import argparse
import os
import re
import shutil
from pathlib import Path

from greencts_reports import (
    ExitStatus,
    InputError,
    Report,
    caveats,
    exit_status,
    load_report,
    locked,
    merge_reports,
    one_line,
    printable,
    read_text,
    render_html,
    write_atomic,
    write_outputs,
)
from greencts_reports.errors import located
from greencts_reports.views.wording import nature
from greencts_runner.catalogue import load_catalogue
from greencts_runner.errors import AbsentError, IncompleteError
from greencts_runner.old_results import remove_outputs

from ..installation import Installation
from ..names import known_name
from ..options import catalogue_from
from ..planning import add_run_options, make_plan, plans_by_device
from ..release_gate import ReleaseGate
from ..summary import summarise, verdict_line
from ..terminal import complain, show

SKIPPED = 77
# CTest shows nothing of a skipped test, so the list of verdicts gives the reason.
_WHY_SKIPPED = "skipped.txt"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("step", choices=["setup", "suite", "index"])
    parser.add_argument("--reports", type=Path, required=True, metavar="DIR")
    parser.add_argument("--names", default="", help="every registered implementation")
    parser.add_argument("--name", help="the implementation to test")
    parser.add_argument("--require", default="", help="adds to GREENCTS_REQUIRE")
    add_run_options(parser)


def run(arguments: argparse.Namespace, installation: Installation) -> int:
    names = arguments.names.split(",")
    if arguments.step == "setup":
        _clear(arguments.reports, names)
        _required(arguments, names)
        _check_suites(arguments.suite, installation)
        return ExitStatus.GOOD
    if arguments.step == "index":
        _write_index(arguments.reports, names)
        return ExitStatus.GOOD
    status: int = ExitStatus.INCOMPLETE
    try:
        status = _run_suite(arguments, installation, arguments.name in _required(arguments, names))
    finally:
        # After a failure, --stop-on-failure may never reach the last step.
        if status not in (ExitStatus.GOOD, SKIPPED) or (arguments.reports / "index.html").exists():
            _write_index(arguments.reports, names)
    return status


def _clear(reports: Path, names: list[str]) -> None:
    (reports / "index.html").unlink(missing_ok=True)
    (reports / "verdicts.txt").unlink(missing_ok=True)
    for name in filter(None, names):
        remove_outputs(reports / name)
        (reports / name / _WHY_SKIPPED).unlink(missing_ok=True)
        shutil.rmtree(reports / name / "suites", ignore_errors=True)


def _required(arguments: argparse.Namespace, names: list[str]) -> set[str]:
    wanted = re.findall(r"[^,;\s]+", f"{arguments.require},{os.getenv('GREENCTS_REQUIRE', '')}")
    with located("GREENCTS_REQUIRE"):
        return {known_name("implementation", name, names) for name in wanted}


def _check_suites(registered: list[str], installation: Installation) -> None:
    for suite in load_catalogue(installation.worker).suites:
        if suite not in registered:
            raise InputError(f"CTest would not run the suite '{suite}': add it to GREENCTS_SUITES")


def _run_suite(arguments: argparse.Namespace, installation: Installation, required: bool) -> int:
    from greencts_runner.execution import execute  # The other steps need no pytest.

    folder = arguments.reports / arguments.name
    arguments.out = str(folder / "suites" / arguments.suite[0])
    release_gate = ReleaseGate.load(arguments)
    catalogue = catalogue_from(arguments, installation)
    plans = plans_by_device(make_plan(arguments, installation, catalogue), arguments)
    if len(plans) > 1:
        raise InputError("register each device as an implementation, in place of --device all")
    [outcome] = execute(plans, catalogue)
    if outcome.report is None or outcome.report.implementation.unavailable:
        assert outcome.error is not None
        # A device that an earlier suite has used is lost, not absent.
        is_first = _results_in(folder) is None
        is_absent = is_first and isinstance(outcome.error, AbsentError)
        if is_absent and not required:
            show(f"Skipped: {one_line(str(outcome.error))}")
            write_atomic(folder / _WHY_SKIPPED, one_line(str(outcome.error)))
            return SKIPPED
        if is_first and outcome.report is not None:
            _merge(outcome.report, folder, release_gate)
        if is_absent:
            raise IncompleteError(f"GREENCTS_REQUIRE demands {arguments.name}: {outcome.error}")
        raise outcome.error
    _merge(outcome.report, folder, release_gate)
    part = release_gate.apply(outcome.report)
    show(summarise(part))
    if required and part.implementation.emulated:
        complain(f"GREENCTS_REQUIRE demands real hardware, and {arguments.name} ran emulated")
        return exit_status(part) or ExitStatus.INCOMPLETE
    return exit_status(part)


def _results_in(folder: Path) -> Report | None:
    """What earlier suites left, unless that is only why they could not start."""
    stored = load_report(folder) if (folder / "report.json").exists() else None
    return None if stored is None or stored.implementation.unavailable else stored


def _merge(part: Report, folder: Path, release_gate: ReleaseGate) -> None:
    with locked(folder):
        stored = _results_in(folder)
        merged = merge_reports(stored, part) if stored else part
        try:
            merged = release_gate.apply(merged)
        finally:
            write_outputs(merged, folder)


def _write_index(reports: Path, names: list[str]) -> None:
    with locked(reports):
        found = {
            name: load_report(reports / name)
            for name in names
            if (reports / name / "report.json").exists()
        }
        if found:
            links = [f"{name}/report.html" for name in found]
            write_atomic(reports / "index.html", render_html(list(found.values()), links))
            lines = [
                f"{name} ({nature(report.implementation)}): {verdict_line(report)}"
                for name, report in found.items()
            ]
            lines += [
                f"{name}: not tested: {read_text(reports / name / _WHY_SKIPPED)}"
                for name in names
                if name not in found and (reports / name / _WHY_SKIPPED).exists()
            ]
            lines += caveats(report.implementation for report in found.values())
            write_atomic(reports / "verdicts.txt", printable("\n".join(lines)) + "\n")
