"""greencts explore"""

import argparse
import dataclasses
import math
import shlex
import time
from pathlib import Path

from greencts_reports import (
    FAILING,
    ExitStatus,
    InputError,
    Report,
    Run,
    exit_status,
    locked,
    worst_exit_status,
    write_outputs,
)
from greencts_runner import environment, old_results
from greencts_runner.device_lock import supervise_in_turn
from greencts_runner.errors import DeviceLostError, DriverRefusedError, IncompleteError
from greencts_runner.exploring.cases import cases_of, notices_of
from greencts_runner.exploring.explorer import Explorer, Limits
from greencts_runner.exploring.findings import Findings
from greencts_runner.exploring.progress import ExploringProgress
from greencts_runner.exploring.rig import Rig
from greencts_runner.no_start import report_of_no_start
from greencts_runner.supervisor import Policy

from .. import STARTED, options
from ..installation import Installation
from ..program_options import add_program_options, program_command
from ..release_gate import (
    ReleaseGate,
    add_release_gate_options,
    protect_baseline,
    release_gate_words,
)
from ..summary import summarise
from ..terminal import complain, show

_SECONDS = 60.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    count = options.whole_number(1, 10**12)
    add(
        "--seconds",
        type=options.number_above(0),
        metavar="N",
        help=f"how long to explore (default: {_SECONDS:g}, or no limit with --programs)",
    )
    add("--programs", type=count, metavar="N", help="stop after this many programs")
    add("--findings", type=count, metavar="N", help="stop after this many findings")
    add(
        "--seed",
        type=options.seed_number,
        default=0,
        metavar="N",
        help="picks the programs (default: 0)",
    )
    add(
        "--out",
        type=options.not_empty,
        default="greencts-out/explore",
        metavar="DIR",
        help="where the reports and findings go (default: %(default)s)",
    )
    add_program_options(parser)
    add_release_gate_options(parser, baseline=True)


def run(arguments: argparse.Namespace, installation: Installation) -> int:
    release_gate = ReleaseGate.load(arguments)
    if arguments.baseline:
        protect_baseline(arguments.baseline, arguments.out)
    with locked(arguments.out):
        try:
            report, is_stuck = _explore(arguments, installation, release_gate)
        except (IncompleteError, DriverRefusedError, KeyboardInterrupt) as error:
            # An earlier report must not be taken for this run's.
            cause = error if isinstance(error, Exception) else IncompleteError("interrupted")
            target = options.execution_target(arguments, installation)
            command = _command(arguments, installation)
            report = report_of_no_start(target, cause, installation.version, command, STARTED)
            write_outputs(report, arguments.out)
            raise
        statuses = [ExitStatus.INCOMPLETE] if is_stuck else []
        try:
            report = release_gate.apply(report)
        except InputError as error:
            # A baseline that does not fit must not cost the run its report.
            complain(str(error))
            statuses.append(ExitStatus.BAD_INPUT)
        write_outputs(report, arguments.out)
    show(summarise(report))
    show(f"Report: {Path(arguments.out, 'report.html').absolute()}")
    return worst_exit_status([*statuses, exit_status(report)])


def _explore(
    arguments: argparse.Namespace, installation: Installation, release_gate: ReleaseGate
) -> tuple[Report, bool]:
    """The report, however exploring ended, and whether no program could be judged."""
    target = options.execution_target(arguments, installation)
    findings = Findings(arguments.out)
    limits = Limits(
        arguments.seconds or (math.inf if arguments.programs else _SECONDS),
        arguments.programs or math.inf,
        arguments.findings or math.inf,
    )
    with supervise_in_turn(target, Policy(), show) as supervisor:
        old_results.remove_outputs(arguments.out)
        findings.forget_earlier_runs()
        rig = Rig(supervisor.pool, arguments.timeout)
        record, _ = environment.survey(rig.implementation, rig.pool.contract.recording, STARTED)
        explorer = Explorer(rig, findings, arguments.seed)
        known = release_gate.baseline.cases if release_gate.baseline else []
        progress = ExploringProgress(explorer)
        notices = []
        try:
            explorer.recall([case for case in known if case.program and case.status in FAILING])
            explorer.explore(limits, progress.update)
        except KeyboardInterrupt:
            record.interrupted = True
            rig.pool.kill()
        except DeviceLostError as error:
            record.device_lost = True
            notices.append(f"The device was lost: {error}")
        progress.end()

    cases = cases_of(explorer, program_command("replay", arguments, installation))
    notices = [*rig.implementation.notices, *rig.pool.notices, *notices_of(explorer), *notices]
    report = Report(
        suite_version=installation.version,
        implementation=dataclasses.replace(rig.implementation, notices=notices),
        runs=[_completed(record, explorer, rig, arguments, installation)],
        cases=cases,
    )
    report.runs[0].selected = [case.id for case in cases]
    return report, explorer.is_stuck


def _completed(
    record: Run,
    explorer: Explorer,
    rig: Rig,
    arguments: argparse.Namespace,
    installation: Installation,
) -> Run:
    spent = {
        "programs": explorer.seconds - explorer.seconds_on_findings,
        "shrinking": explorer.seconds_on_findings,
    }
    return dataclasses.replace(
        record,
        command=_command(arguments, installation),
        suite_commit=installation.commit,
        seed=arguments.seed,
        seconds=round(time.time() - STARTED, 3),
        time_spent={activity: round(value, 3) for activity, value in spent.items()},
        extra={"worker_starts": rig.pool.timing.worker_starts},
    )


def _command(arguments: argparse.Namespace, installation: Installation) -> str:
    """One that explores in the same way. It leaves --out alone."""
    names = ("seconds", "programs", "findings", "seed")
    own = options.as_words((f"--{name}", getattr(arguments, name)) for name in names)
    start = program_command("explore", arguments, installation)
    return shlex.join([*start, *own, *release_gate_words(arguments)])
