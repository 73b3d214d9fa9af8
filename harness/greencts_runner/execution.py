"""Carries out plans under pytest: on one device, or on several at once."""

import contextlib
import dataclasses
import importlib.util
from collections.abc import Sequence
from dataclasses import dataclass

from greencts_reports import InputError, Report, prepare_html

from . import old_results, xdist_plugin
from .catalogue import Catalogue
from .device_run import open_device_run, report_from_journal, running_order
from .errors import DriverRefusedError, IncompleteError
from .no_start import report_of_no_start
from .plan import Plan
from .plugin import CasePlugin
from .progress import Progress
from .sealed_pytest import run_pytest


@dataclass
class Outcome:
    """A run has a report, unless its options were bad. If it went wrong, it has an error."""

    plan: Plan
    report: Report | None = None
    error: Exception | None = None


def execute(plans: Sequence[Plan], catalogue: Catalogue) -> list[Outcome]:
    """Runs plans that differ only in device. An interrupt ends them, and leaves true reports."""
    order = running_order(plans, catalogue)
    plans = [dataclasses.replace(plan, selected=[each.id for each in order]) for plan in plans]
    progress = Progress(len(plans) * len(order))
    errors: dict[int, Exception] = {}
    for plan in plans:
        if not plan.resume:
            old_results.set_aside(plan.out)
    with contextlib.suppress(KeyboardInterrupt):
        if len(plans) > 1 and importlib.util.find_spec("xdist"):
            xdist_plugin.run_at_once(plans, progress, errors)
        else:
            if len(plans) > 1:
                progress.say("pytest-xdist is not installed, so the devices take turns.")
            for plan in plans:
                try:
                    with open_device_run(plan, progress) as device_run:
                        device_run.expect(order)
                        plugin = CasePlugin(order, device_run.run)
                        run_pytest([], [plugin, progress])
                        if plugin.error:
                            raise plugin.error
                        device_run.dismiss_workers()
                        _prepare_views()
                except (IncompleteError, InputError) as error:
                    errors[plan.target.device] = error
    return [conclude(plan, catalogue, errors.get(plan.target.device)) for plan in plans]


def _prepare_views() -> None:
    """Fills the wait for the last worker. In a thread, its imports could deadlock on Ctrl-C."""
    # A view's fault must lose no result: it shows again once report.json is saved.
    with contextlib.suppress(Exception):
        prepare_html()


def conclude(plan: Plan, catalogue: Catalogue, error: Exception | None) -> Outcome:
    report = report_from_journal(plan, catalogue)
    bad_usage = isinstance(error, InputError) and not isinstance(error, DriverRefusedError)
    if report is None and bad_usage and not plan.resume:
        old_results.restore(plan.out)
    old_results.discard(plan.out)
    if report is None and not bad_usage:
        return not_started(plan, error or IncompleteError("interrupted before any case ran"))
    return Outcome(plan, report, error)


def not_started(plan: Plan, cause: Exception) -> Outcome:
    command = plan.whole_command()
    report = report_of_no_start(plan.target, cause, plan.suite_version, command, plan.started)
    report.label = plan.label
    return Outcome(plan, report, cause)
