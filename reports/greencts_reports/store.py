"""Loading, saving and merging report.json."""

import dataclasses
from collections import Counter
from pathlib import Path
from typing import Any

from .codec import from_json, to_json
from .errors import InputError, located
from .files import write_atomic
from .jsonfile import format_json, read_json
from .model import FAILING, IDENTITY, SCHEMA_VERSION, Report, Status
from .promises import scorecard
from .verdicts import baseline_verdict, comparison_exit_status, gate_verdict, verdict

_DERIVED = ("verdict", "baseline_verdict", "gate_verdict", "promises")


def report_to_json(report: Report) -> dict[str, Any]:
    derived = {
        "schema": SCHEMA_VERSION,
        "verdict": verdict(report),
        "baseline_verdict": baseline_verdict(report),
        "gate_verdict": gate_verdict(report),
        "promises": {each.promise: each.as_json() for each in scorecard(report)},
    }
    return {**to_json(derived), **to_json(report)}


def comparison_json(report: Report) -> str:
    """What `compare --json` writes: the new report, with an exit status in place of its cases."""
    data = report_to_json(report) | {"exit_status": int(comparison_exit_status(report))}
    bulk = ("runs", "cases", "benchmarks")
    return format_json({name: value for name, value in data.items() if name not in bulk}) + "\n"


def report_from_json(data: Any) -> Report:
    """Checks and converts a JSON value. Stored verdicts are checked, and never believed."""
    names = {name.strip().lower(): name for name in data} if isinstance(data, dict) else {}
    if not names.keys() >= {"schema", "implementation"}:
        raise InputError("is not a GreenCTS report: it has no 'schema' and 'implementation'")
    fields = dict(data)
    schema = from_json(int, fields.pop(names["schema"]), "schema")
    if schema != SCHEMA_VERSION:
        advice = "; upgrade GreenCTS" if schema > SCHEMA_VERSION else ""
        raise InputError(f"has schema {schema}, and this release reads {SCHEMA_VERSION}{advice}")
    stored = {name: fields.pop(names.get(name), None) for name in _DERIVED}
    report = from_json(Report, fields)
    for case_id, count in Counter(case.id for case in report.cases).items():
        if count > 1:
            raise InputError(f"lists the case {case_id!r} {count} times")
    _restore_failures(report)
    for name, true in (
        ("verdict", verdict(report)),
        ("baseline_verdict", baseline_verdict(report)),
    ):
        if stored[name] is not None and str(stored[name]).strip().lower() != true:
            report.corrections.append(
                f"The file's {name.replace('_', ' ')} is '{stored[name]}', but its cases give "
                f"'{true}', which is used here."
            )
    return report


def _restore_failures(report: Report) -> None:
    for case in report.cases:
        failed = [attempt for attempt in case.attempts if attempt in FAILING]
        if failed and case.status not in FAILING:
            report.corrections.append(
                f"The file gives {case.id} as '{case.status}', but an attempt ended in "
                f"'{failed[0]}', and a failure stands."
            )
            case.status = failed[0]
            case.reason = case.reason or "an attempt failed"


def load_report(path: Path | str) -> Report:
    """Reads a report.json, or the one in a folder."""
    file = Path(path, "report.json") if Path(path).is_dir() else path
    data = read_json(file)
    with located(file):
        return report_from_json(data)


def save_report(report: Report, path: Path | str) -> None:
    write_atomic(path, format_json(report_to_json(report)) + "\n")


def mismatch(first: Report, second: Report) -> str:
    """Why two sets of results cannot go into one report, or "" if they can."""
    ours, theirs = (
        {"suite_version": each.suite_version}
        | {name: getattr(each.implementation, name) for name in IDENTITY}
        for each in (first, second)
    )
    return "; ".join(
        f"{name.replace('_', ' ')} {ours[name]!r} against {theirs[name]!r}"
        for name in ours
        if ours[name] != theirs[name]
    )


def merge_reports(stored: Report, part: Report) -> Report:
    """Puts the cases that `part` selected into `stored`. Call apply_gate on the result again."""
    if cause := mismatch(stored, part):
        raise InputError(f"results of two implementations cannot share a report: {cause}")
    selected = part.selected_ids()
    cases = stored.cases_by_id()
    for case in part.cases:
        if case.id in selected or case.id not in cases or case.status != Status.NOT_RUN:
            cases[case.id] = case
    earlier = [
        dataclasses.replace(run, selected=left)
        for run in stored.runs
        if (left := [case_id for case_id in run.selected if case_id not in selected])
    ]
    return Report(
        suite_version=part.suite_version,
        suite_size=part.suite_size,
        label=part.label,
        implementation=part.implementation,
        runs=earlier + part.runs,
        cases=list(cases.values()),
        benchmarks=part.benchmarks or stored.benchmarks,
        extra=stored.extra | part.extra,
    )
