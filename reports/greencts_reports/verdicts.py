"""Verdicts and exit statuses: pure functions of a report."""

from collections import Counter
from collections.abc import Collection
from enum import IntEnum

from .model import (
    FAILING,
    JUDGED,
    LOST_EVIDENCE,
    REGRESSIONS,
    UNJUDGED,
    BaselineVerdict,
    Case,
    Level,
    Report,
    Status,
    Verdict,
)
from .text import counted


class ExitStatus(IntEnum):
    GOOD = 0
    FAILED = 1
    BAD_INPUT = 2
    INCOMPLETE = 3


_BASELINE_VERDICTS = {
    ExitStatus.GOOD: BaselineVerdict.NO_REGRESSION,
    ExitStatus.FAILED: BaselineVerdict.REGRESSED,
    ExitStatus.INCOMPLETE: BaselineVerdict.INCOMPLETE,
}


def worst_exit_status(statuses: Collection[int]) -> ExitStatus:
    """Joins the statuses of several runs: 2 outranks 1, and 1 outranks 3."""
    for status in (ExitStatus.BAD_INPUT, ExitStatus.FAILED):
        if status in statuses:
            return status
    return ExitStatus.INCOMPLETE if any(statuses) or not statuses else ExitStatus.GOOD


def breaks_conformance(case: Case) -> bool:
    return case.level == Level.MUST and case.status in FAILING


def is_required(case: Case, enforced: Collection[str] = ()) -> bool:
    """Whether it counts as a `must` for the exit status, as every finding of `explore` does."""
    is_enforced = case.level == Level.SHOULD and case.its_promise() in enforced
    return case.level == Level.MUST or is_enforced or bool(case.program)


def is_gating(case: Case, enforced: Collection[str] = ()) -> bool:
    return is_required(case, enforced) and case.status in FAILING


def gaps(report: Report, scope: Collection[str] | None = None) -> list[str]:
    """Why the report is incomplete, or the part of it whose case ids are in `scope`."""
    found = _gaps(report, scope, waived=(), enforced=())
    if scope is None and report.is_exploration():
        found.append("only generated programs ran, and not the suite")
    return found


def gate_gaps(report: Report) -> list[str]:
    """Why the selected cases, less the waived ones, are too little for exit status 0."""
    return _gaps(report, report.selected_ids(), report.waived_ids(), report.enforced)


def _gaps(
    report: Report,
    scope: Collection[str] | None,
    waived: Collection[str],
    enforced: Collection[str],
) -> list[str]:
    if report.implementation.unavailable:
        return ["the run could not start"]
    cases = [case for case in report.cases if scope is None or case.id in scope]
    found = []
    if any(run.device_lost for run in report.runs):
        found.append("the device was lost")
    if any(run.interrupted for run in report.runs):
        found.append("the run was interrupted")
    if missing := report.missing_cases():
        found.append(f"the report lacks {counted(missing, 'case')} of its suite")
    if all(case.status == Status.NOT_RUN for case in cases):
        return [*found, "no case ran"]
    owed = [case for case in cases if is_required(case, enforced) and case.id not in waived]
    for status in UNJUDGED:
        kinds = Counter(_kind_of(case) for case in owed if case.status == status)
        found += [f"{counted(n, kind)} {status}".replace("-", " ") for kind, n in kinds.items()]
    held = [case for case in cases if case.is_held()]
    if not any(case.status in JUDGED for case in held or cases):
        found.append("no case was judged")
    if len(cases) == len(report.cases):
        tested = {case.its_promise() for case in held}
        found += [f"no case tests {promise}" for promise in enforced if promise not in tested]
    confinement = [case.status for case in cases if case.confinement]
    needs_confinement = confinement or len(cases) == len(report.cases)
    if needs_confinement and not any(each in JUDGED for each in confinement):
        found.append("no confinement case was judged")
    return found


def _kind_of(case: Case) -> str:
    return "finding" if case.program else f"{case.level.upper()} case"


def verdict(report: Report) -> Verdict:
    """The verdict on all the cases. Neither a waiver nor a baseline changes it."""
    if any(map(breaks_conformance, report.cases)):
        return Verdict.NOT_CONFORMANT
    return Verdict.INCOMPLETE if gaps(report) else Verdict.CONFORMANT


def baseline_verdict(report: Report) -> BaselineVerdict | None:
    """The verdict against the baseline, if there is one. No waiver changes it."""
    if report.baseline is None:
        return None
    return _BASELINE_VERDICTS[_judge(report, waived=(), whole_baseline=True)]


def gate_verdict(report: Report) -> BaselineVerdict | None:
    """The verdict against the baseline once the waivers are counted, which the views show."""
    unwaived = baseline_verdict(report)
    if unwaived in (None, BaselineVerdict.NO_REGRESSION):
        return unwaived
    status = comparison_exit_status(report)
    if status == ExitStatus.GOOD:
        return BaselineVerdict.PASSED_WITH_WAIVERS
    return _BASELINE_VERDICTS[status]


def exit_status(report: Report) -> ExitStatus:
    """What `greencts run` exits with: it speaks of the selected cases, less the waived ones."""
    return _judge(report, report.waived_ids(), whole_baseline=False)


def comparison_exit_status(report: Report) -> ExitStatus:
    """What `greencts compare` exits with: a pass that the new run left out counts too."""
    return _judge(report, report.waived_ids(), whole_baseline=True)


def _judge(report: Report, waived: Collection[str], *, whole_baseline: bool) -> ExitStatus:
    selected = report.selected_ids()
    if report.baseline is None:
        changes = set()
        failed = any(
            is_gating(case, report.enforced) for case in report.cases if case.id not in waived
        )
    else:
        left_out = set() if whole_baseline else report.cases_by_id().keys() - selected
        changes = {
            difference.change
            for difference in report.baseline.differences
            if difference.case not in waived and difference.case not in left_out
        }
        failed = not changes.isdisjoint(REGRESSIONS)
    if failed:
        return ExitStatus.FAILED
    if not changes.isdisjoint(LOST_EVIDENCE) or _gaps(report, selected, waived, report.enforced):
        return ExitStatus.INCOMPLETE
    return ExitStatus.GOOD
