"""greencts run"""

import argparse
import dataclasses

from greencts_reports import load_benchmarks, locked
from greencts_runner.errors import DriverRefusedError, IncompleteError
from greencts_runner.execution import execute, not_started

from ..installation import Installation
from ..options import catalogue_from
from ..planning import add_run_options, make_plan, plans_by_device
from ..publishing import Publisher
from ..release_gate import ReleaseGate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_run_options(parser)


def run(arguments: argparse.Namespace, installation: Installation) -> int:
    release_gate = ReleaseGate.load(arguments)
    benchmarks = load_benchmarks(arguments.benchmarks) if arguments.benchmarks else []
    catalogue = catalogue_from(arguments, installation)
    plan = make_plan(arguments, installation, catalogue)
    has_index = arguments.device is None
    with locked(plan.out):
        publisher = Publisher(plan.out, release_gate, arguments.baseline, benchmarks)
        try:
            plans = plans_by_device(plan, arguments)
        except (IncompleteError, DriverRefusedError, KeyboardInterrupt) as error:
            cause = error if isinstance(error, Exception) else IncompleteError("interrupted")
            outcomes = [
                not_started(dataclasses.replace(plan, out=out), cause) for out in publisher.earlier
            ]
        else:
            if has_index:
                publisher.remove_others(plans)
            outcomes = execute(plans, catalogue)
        return publisher.publish(outcomes, with_index=has_index)
