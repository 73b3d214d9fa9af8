"""The report of a run that could not start."""

from greencts_reports import Implementation, Report

from . import environment
from .target import Target


def report_of_no_start(
    target: Target, cause: Exception, suite_version: str, command: str, started: float
) -> Report:
    unknown = Implementation(
        adapter=target.adapter,
        contract=target.contract or "unknown",
        device="no device",
        driver_version="unknown",
        mp_count=0,
        emulated=target.is_emulated,
        driver_library=target.driver,
        device_index=target.device,
        unavailable=str(cause),
    )
    run = environment.bare_record(started)
    run.command = command
    return Report(suite_version=suite_version, implementation=unknown, runs=[run], cases=[])
