"""The seven promises of a green context, and what a report says of each."""

from dataclasses import dataclass

from .codec import Word
from .harm import severity
from .model import FAILING, MEASURED, UNJUDGED, Case, Report
from .text import counted, one_line, quantity, shortened

PROMISES = {
    "splitting": "Partitions get the MPs asked for",
    "confinement": "Work stays in its partition",
    "ordering": "Results are right, and in order",
    "latency": "A partition waits for no neighbour",
    "lifecycle": "Contexts come and go cleanly",
    "queries": "Queries tell the truth",
    "errors": "Faulty calls are refused",
}
_LATENCY_CASES = ("qos.partition_cuts_latency", "qos.five_arrangements")
_LONGEST_SENTENCE = 200  # A finding that could not be shrunk lists dozens of traits.


class PromiseStatus(Word):
    BROKEN = "broken"
    NOT_JUDGED = "not-judged"
    KEPT = "kept"


@dataclass(frozen=True)
class Score:
    promise: str
    status: PromiseStatus
    evidence: str
    passed: int
    failed: list[str]  # Case ids, worst first.
    unjudged: int

    def as_json(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "promise"}


def _latencies(report: Report) -> str:
    for case in filter(None, map(report.cases_by_id().get, _LATENCY_CASES)):
        split, shared = map(case.measurements.get, ("both green", "both on plain streams"))
        if split and shared and case.status in MEASURED:
            return (
                f"{quantity(split.value, split.unit)} beside a busy neighbour, against "
                f"{quantity(shared.value, shared.unit)} unpartitioned."
            )
    return ""


def _why_unjudged(report: Report, held: list[Case], unjudged: list[Case]) -> str:
    if report.implementation.unavailable:
        return "The run could not start."
    if unjudged:
        reason = shortened(one_line(unjudged[0].reason), 200)
        return f"{len(unjudged)} of {counted(len(held), 'case')} gave no result: {reason}"
    if report.is_exploration():
        return "No program departed from it, but only the suite can judge it."
    if missing := report.missing_cases():
        return f"The report lacks {counted(missing, 'case')} of its suite."
    return "No case of it could run here."


def _score(promise: str, report: Report) -> Score:
    held = [case for case in report.cases if case.its_promise() == promise and case.is_held()]
    failed = sorted((case for case in held if case.status in FAILING), key=severity)
    unjudged = sorted((case for case in held if case.status in UNJUDGED), key=severity)
    passed = len(held) - len(failed) - len(unjudged)
    latencies = _latencies(report) if promise == "latency" else ""
    if failed:
        status = PromiseStatus.BROKEN
        evidence = f"{len(failed)} of {counted(len(held), 'case')} failed."
        if not latencies:
            sentence = shortened(one_line(failed[0].requirement), _LONGEST_SENTENCE)
            evidence += f" Not so: {sentence or failed[0].id}"
    elif unjudged or not passed or report.missing_cases():
        status, evidence = PromiseStatus.NOT_JUDGED, _why_unjudged(report, held, unjudged)
    else:
        cells = sum(case.judged_cells() for case in held)
        status = PromiseStatus.KEPT
        evidence = f"{counted(passed, 'case')} passed{f', over {cells:,} cells' if cells else ''}."
    evidence = f"{latencies} {evidence}".strip()
    return Score(promise, status, evidence, passed, [case.id for case in failed], len(unjudged))


def scorecard(report: Report) -> list[Score]:
    return [_score(promise, report) for promise in PROMISES]
