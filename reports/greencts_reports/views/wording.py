"""What every view says in the same words."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Sequence

from ..cells import JUDGED_CELLS, Cells
from ..errors import InputError
from ..harm import Harm, harm_of, severity
from ..model import (
    FAILING,
    LOST_EVIDENCE,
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
    Verdict,
    WaiverOutcome,
)
from ..promises import PromiseStatus, scorecard
from ..text import counted, number
from ..verdicts import breaks_conformance, gaps, gate_gaps, is_required, verdict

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
OBSERVED = "observed"  # Shown in place of the status of an observation.
_MOST_NAMED_PROMISES = 3
_NO_VENDORS = ("reference", "core")


def heading(word: object) -> str:
    return str(word).replace("-", " ").capitalize()


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def _emulated_vendors(tested: Implementation) -> list[str]:
    """Whose hardware a reader might think was used. Names begin with the vendor's."""
    names = [tested.adapter, *([tested.contract] if tested.contract_published else [])]
    vendors = (each.partition("-")[0].upper() for each in names if each not in _NO_VENDORS)
    return list(dict.fromkeys(vendors)) if tested.emulated else []


def contract_name(tested: Implementation) -> str:
    return tested.contract + ("" if tested.contract_published else " (not published)")


def nature(tested: Implementation) -> str:
    """Real or emulated, in a few words."""
    if tested.unavailable:
        return "nothing was tested"
    words = ["emulated" if tested.emulated else "real hardware"]
    words += [f"no {vendor} hardware" for vendor in _emulated_vendors(tested)]
    if tested.defect:
        words.append(f"seeded defect {tested.defect}")
    return ", ".join(words)


def drivers(tested: Implementation, kernel_driver: str) -> str:
    """The two halves of a real driver may come from different releases."""
    if tested.emulated or tested.unavailable:
        return f"driver {tested.driver_version}"
    return (
        f"user-mode driver {tested.driver_version}, kernel driver {kernel_driver or 'not recorded'}"
    )


def identity(run: Report | Comparison) -> str:
    """Of a comparison, that of its baseline."""
    tested = run.implementation
    label = f"{run.label}: " if run.label else ""
    if tested.unavailable:
        return f"{label}adapter {tested.adapter} ({nature(tested)})"
    kernel_driver = run.kernel_driver() if isinstance(run, Report) else run.kernel_driver
    return (
        f"{label}{tested.device}, {tested.adapter} {drivers(tested, kernel_driver)}, "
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


def _promises_that_are(report: Report, status: PromiseStatus) -> str:
    """Such as "latency is broken"; empty if none is."""
    names = [each.promise for each in scorecard(report) if each.status == status]
    if not names:
        return ""
    subject = listed(names) if len(names) <= _MOST_NAMED_PROMISES else f"{len(names)} promises"
    verb = "are" if len(names) > 1 or subject.endswith("s") else "is"
    return f"{subject} {verb} {heading(status).lower()}"


def promises_in_brief(report: Report) -> str:
    """What follows the verdict, such as ", but latency is broken"."""
    if report.implementation.unavailable:
        return ": the run could not start"
    misfits = sum(case.level == Level.MUST and case.misfit for case in report.cases)
    unheld = f"; the device could not hold {counted(misfits, 'MUST case')}" if misfits else ""
    broken, unjudged, kept = (_promises_that_are(report, status) for status in PromiseStatus)
    if verdict(report) != Verdict.CONFORMANT:
        return f": {'; '.join(filter(None, (broken, kept, unjudged)))}{unheld}"
    doubts = ", and ".join(filter(None, (broken, unjudged)))
    return (f", but {doubts}" if doubts else ", and every promise is kept") + unheld


def headline(report: Report) -> str:
    """The verdict never stands alone."""
    return heading(verdict(report)) + promises_in_brief(report)


def tone(report: Report) -> str:
    """A conformant driver gets its tick only if it also keeps every promise."""
    is_clean = all(each.status == PromiseStatus.KEPT for each in scorecard(report))
    word = verdict(report)
    return "qualified" if word == Verdict.CONFORMANT and not is_clean else str(word)


def verdict_reason(report: Report) -> str:
    if cause := report.implementation.unavailable:
        return f"The cause: {cause}"
    broken = sum(map(breaks_conformance, report.cases))
    passed = sum(c.level == Level.MUST and c.status == Status.PASS for c in report.cases)
    missing = gaps(report)
    parts = [f"{counted(broken, 'MUST case')} failed, and {passed} passed"] if broken else []
    parts += missing
    parts = parts or [f"no MUST case failed, and {passed} passed"]
    shoulds = [c for c in report.cases if c.level == Level.SHOULD and c.status in FAILING]
    gating = sum(is_required(case, report.enforced) for case in shoulds)
    if shoulds:
        counts = f", and {gating} of those must be mended or waived" if gating else ""
        parts.append(
            f"{counted(len(shoulds), 'SHOULD case')} failed{counts or ', which is a warning'}"
        )
    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts)


def shown_status(case: Case) -> str:
    return OBSERVED if case.is_observation() else str(case.status)


def hazards(report: Report) -> list[tuple[Case, str]]:
    """What the documents allow, but can hurt a user. Older reports name none in words."""
    found = []
    for case in filter(Case.is_observation, report.cases):
        if "hazard" in case.observed:
            found.append((case, case.observed["hazard"]))
        elif case.is_untrue() and case.its_promise() in ("confinement", "ordering", "latency"):
            found.append((case, f"Not so: {case.requirement}"))
    return found


def problems(report: Report) -> list[Case]:
    """Failures, then the selected cases that reached no result; worst first."""
    selected = report.selected_ids()
    found = [
        case
        for case in report.cases
        if case.status in FAILING or (case.status in UNJUDGED and case.id in selected)
    ]
    return sorted(found, key=severity)


def counts_by_suite(report: Report) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = {}
    for case in report.cases:
        counts.setdefault(case.suite, Counter())[shown_status(case)] += 1
    return counts


def totals(report: Report) -> Counter[str]:
    return Counter(map(shown_status, report.cases))


def statuses_in(reports: Sequence[Report]) -> list[str]:
    """The columns of a table of counts: pass, fail, and the others that occur."""
    present = {shown_status(case) for report in reports for case in report.cases}
    order = dict.fromkeys(map(str, (Status.PASS, *Status, OBSERVED)))
    return [each for each in order if each in present or each in (Status.PASS, Status.FAIL)]


def tags(case: Case, waived: set[str]) -> list[str]:
    untrue = "not so here" if case.is_untrue() else None
    marks = (case.mark, "waived" if case.id in waived else None, untrue)
    assumed = [f"assumes {each.name}" for each in case.assumptions]
    return [str(tag) for tag in marks if tag] + assumed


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


def harmed(cases: Iterable[Case], kind: Harm) -> list[Case]:
    return [case for case in cases if harm_of(case) == kind]


def what_went_wrong(case: Case) -> str:
    """The first failure, without the long name of its point."""
    if case.status != Status.FAIL or not case.failures:
        return case.reason
    first = case.failures[0]
    words = failure_line(dataclasses.replace(first, point="", shared="", where=""))
    return words[0].upper() + words[1:]
