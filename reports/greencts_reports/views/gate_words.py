"""The release gate's outcome, in the words that its views share."""

from collections import Counter

from ..errors import InputError
from ..model import (
    LOST_EVIDENCE,
    REGRESSIONS,
    Change,
    Comparison,
    Difference,
    Report,
    Status,
    WaiverOutcome,
)
from ..text import counted, number
from ..verdicts import gate_gaps

CHANGE_TITLES = {
    Change.REGRESSED: "Regressions",
    Change.SLOWER: "Measurements that regressed",
    Change.UNJUDGED: "Judged before, not judged now",
    Change.NO_BASELINE: "No result in the baseline",
    Change.NEW_FAILURE: "New failures outside the release gate",
    Change.FIXED: "Fixes",
    Change.FASTER: "Measurements that improved",
    Change.CHANGED: "Changed observations and statuses",
    Change.NEW: "New or newly supported cases",
    Change.REMOVED: "Removed or no longer supported cases",
    Change.STILL_FAILING: "Still failing",
}


def comparison_of(report: Report) -> Comparison:
    if report.baseline is None:
        raise InputError("the report has no baseline; pass it through apply_gate first")
    return report.baseline


def grouped_differences(report: Report) -> dict[Change, list[Difference]]:
    """Worst first. Cases that were not selected are counted by `baseline_reason` instead."""
    selected = report.selected_ids()
    groups: dict[Change, list[Difference]] = {}
    for difference in comparison_of(report).differences:
        if difference.new != Status.NOT_RUN or difference.case in selected:
            groups.setdefault(difference.change, []).append(difference)
    return groups


def baseline_reason(report: Report) -> str:
    comparison = comparison_of(report)
    if report.implementation.unavailable:
        return f"The new run could not start: {report.implementation.unavailable}"
    selected, waived = report.selected_ids(), report.waived_ids()
    regressed = [d.case for d in comparison.differences if d.change in REGRESSIONS]
    excused = len(waived.intersection(regressed))
    changes = Counter(d.change for d in comparison.differences)
    dropped = sum(
        d.change == Change.REMOVED and d.old == Status.PASS for d in comparison.differences
    )
    unjudged, unheld = (
        [d.case for d in comparison.differences if d.change == each] for each in LOST_EVIDENCE
    )
    text = (
        f"{counted(comparison.shared, 'case')} in both runs: {len(regressed)} regressed"
        f"{f' ({excused} waived)' if excused else ''}, {changes[Change.FIXED]} fixed."
    )
    if failures := changes[Change.NEW_FAILURE]:
        text += f" {counted(failures, 'new failure')} outside the release gate."
    if dropped:
        text += f" {counted(dropped, 'passing case')} now unsupported or gone."
    if unjudged:
        left_out = len(set(unjudged) - selected)
        text += f" {len(unjudged)} had a result before and went unjudged"
        text += f" ({left_out} not selected)." if left_out else "."
    if unheld:
        text += f" The baseline has no result for {counted(len(unheld), 'case')}."
    if missing := gate_gaps(report):
        text += f" In the new run, {'; '.join(missing)}."
    return text


def comparison_notes(report: Report) -> list[str]:
    comparison = comparison_of(report)
    rule = (
        "A measurement regresses when it is worse beyond its noise and by more than "
        f"{number(comparison.threshold)} times."
    )
    return [*comparison.notes, rule]


def waivers_to_show(report: Report) -> list[WaiverOutcome]:
    return [each for each in report.waivers if each.fix or each.excused()]
