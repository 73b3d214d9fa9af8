"""What every view says in the same words."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..cells import JUDGED_CELLS, Cells
from ..errors import InputError
from ..model import (
    FAILING,
    REGRESSIONS,
    UNJUDGED,
    Case,
    Change,
    Comparison,
    Difference,
    Failure,
    Implementation,
    Level,
    Report,
    Status,
    WaiverOutcome,
    WaiverState,
)
from ..text import counted, number
from ..verdicts import breaks_conformance, gaps

CHANGE_TITLES = {
    Change.REGRESSED: "Regressions",
    Change.SLOWER: "Measurements that regressed",
    Change.UNJUDGED: "Passed before, not judged now",
    Change.NEW_FAILURE: "New failures outside the release gate",
    Change.FIXED: "Fixes",
    Change.FASTER: "Measurements that improved",
    Change.CHANGED: "Changed observations and statuses",
    Change.NEW: "New or newly supported cases",
    Change.REMOVED: "Removed or no longer supported cases",
    Change.STILL_FAILING: "Still failing",
}
_NO_VENDORS = ("reference", "core")


def heading(word: object) -> str:
    return str(word).replace("-", " ").capitalize()


def _emulated_vendors(tested: Implementation) -> list[str]:
    """Whose hardware a reader might think was used. Names begin with the vendor's."""
    names = [tested.adapter, *([tested.contract] if tested.contract_published else [])]
    vendors = (each.partition("-")[0].upper() for each in names if each not in _NO_VENDORS)
    return list(dict.fromkeys(vendors)) if tested.emulated else []


def contract_name(tested: Implementation) -> str:
    return tested.contract + ("" if tested.contract_published else " (not published)")


def nature(tested: Implementation) -> str:
    """Real or emulated, in a few words."""
    words = ["emulated" if tested.emulated else "real hardware"]
    words += [f"no {vendor} hardware" for vendor in _emulated_vendors(tested)]
    if tested.defect:
        words.append(f"seeded defect {tested.defect}")
    return ", ".join(words)


def identity(tested: Implementation) -> str:
    return (
        f"{tested.device}, {tested.adapter} driver {tested.driver_version}, "
        f"contract {contract_name(tested)} ({nature(tested)})"
    )


def caveats(implementations: Iterable[Implementation]) -> list[str]:
    """What a reader must know before believing the results."""
    found = []
    for tested in implementations:
        if tested.emulated:
            found.append(
                "Emulated results come from a software model, and say nothing of a real GPU."
            )
        found += [f"No {vendor} hardware was used." for vendor in _emulated_vendors(tested)]
        if not tested.contract_published:
            found.append(
                f"The contract '{tested.contract}' is not a published one: "
                "its author chose what a driver must do."
            )
        if tested.defect:
            found.append(f"The defect '{tested.defect}' was seeded on purpose, to test the suite.")
    return list(dict.fromkeys(found))


def implementations_in(reports: Iterable[Report]) -> list[Implementation]:
    """Every implementation whose results appear, baselines included."""
    return [each.implementation for report in reports for each in (report, report.baseline) if each]


def verdict_reason(report: Report) -> str:
    broken = sum(map(breaks_conformance, report.cases))
    passed = sum(c.level == Level.MUST and c.status == Status.PASS for c in report.cases)
    warnings = sum(c.level == Level.SHOULD and c.status in FAILING for c in report.cases)
    missing = gaps(report)
    parts = [f"{counted(broken, 'MUST case')} failed, and {passed} passed"] if broken else []
    parts += missing
    parts = parts or [f"no MUST case failed, and {passed} passed"]
    if warnings:
        parts.append(f"{counted(warnings, 'SHOULD case')} failed, which is a warning")
    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts)


def severity(case: Case) -> tuple[bool, int, int]:
    """A key that sorts the worst case first."""
    return case.status not in FAILING, case.level.rank(), case.status.rank()


def problems(report: Report) -> list[Case]:
    """Failures, then the selected cases that reached no result; worst first."""
    selected = report.selected_ids()
    found = [
        case
        for case in report.cases
        if case.status in FAILING or (case.status in UNJUDGED and case.id in selected)
    ]
    return sorted(found, key=severity)


def counts_by_suite(report: Report) -> dict[str, Counter[Status]]:
    counts: dict[str, Counter[Status]] = {}
    for case in report.cases:
        counts.setdefault(case.suite, Counter())[case.status] += 1
    return counts


def totals(report: Report) -> Counter[Status]:
    return Counter(case.status for case in report.cases)


def statuses_in(reports: Sequence[Report]) -> list[Status]:
    """The columns of a table of counts: pass, fail, and the others that occur."""
    present = {case.status for report in reports for case in report.cases} | {Status.FAIL}
    return [Status.PASS, *(each for each in Status if each in present - {Status.PASS})]


def tags(case: Case, waived: set[str]) -> list[str]:
    # An `observe` case passes whatever it finds, so its sentence may be untrue of this driver.
    untrue = "not so here" if case.observed.get("as the sentence says") == "no" else None
    return [str(tag) for tag in (case.mark, "waived" if case.id in waived else None, untrue) if tag]


def place_of(failure: Failure) -> str:
    return f"{failure.shared} (first: {failure.point})" if failure.shared else failure.point


def cell_counts(cells: Cells | None) -> str:
    """Such as "120 pass, 3 fail (axes: context, stream)"."""
    if cells is None:
        return ""
    counts = ", ".join(f"{cells.count([status]):,} {status}" for status in cells.by_status)
    return f"{counts} (axes: {', '.join(axis.name for axis in cells.axes)})"


def judged_cells(report: Report) -> int:
    return sum(case.cells.count(JUDGED_CELLS) for case in report.cases if case.cells)


def failure_line(failure: Failure) -> str:
    subject = ": ".join(filter(None, (place_of(failure), failure.subject)))
    place = f" ({failure.where})" if failure.where else ""
    contrast = f"expected {failure.expected}, " if failure.expected else ""
    return f"{subject}: {contrast}observed {failure.observed}{place}".removeprefix(": ")


def comparison_of(report: Report) -> Comparison:
    if report.baseline is None:
        raise InputError("the report has no baseline; pass it through apply_gate first")
    return report.baseline


def transition(difference: Difference) -> str:
    if difference.old == difference.new:
        return str(difference.new)
    return f"{difference.old or 'absent'} -> {difference.new or 'absent'}"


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
    selected, waived = report.selected_ids(), report.waived_ids()
    regressed = [d.case for d in comparison.differences if d.change in REGRESSIONS]
    excused = len(waived.intersection(regressed))
    changes = Counter(d.change for d in comparison.differences)
    dropped = sum(
        d.change == Change.REMOVED and d.old == Status.PASS for d in comparison.differences
    )
    unjudged = [d.case for d in comparison.differences if d.change == Change.UNJUDGED]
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
        text += f" {len(unjudged)} passed before and went unjudged"
        text += f" ({left_out} not selected)." if left_out else "."
    if missing := gaps(report, selected):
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
    return [each for each in report.waivers if each.fix or each.state == WaiverState.APPLIED]
