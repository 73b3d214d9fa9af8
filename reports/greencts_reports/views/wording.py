"""What was tested, the verdict and each case, in the words that every view shares."""

import dataclasses
from collections.abc import Iterable, Sequence

from ..cells import Cells
from ..model import (
    FAILING,
    Case,
    Comparison,
    Difference,
    Failure,
    Implementation,
    Level,
    Report,
    Status,
    Verdict,
)
from ..promises import PromiseStatus, scorecard
from ..text import counted
from ..verdicts import breaks_conformance, gaps, is_required, verdict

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
    return sum(case.judged_cells() for case in report.cases)


def failure_line(failure: Failure) -> str:
    subject = ": ".join(filter(None, (place_of(failure), failure.subject)))
    place = f" ({failure.where})" if failure.where else ""
    contrast = f"expected {failure.expected}, " if failure.expected else ""
    return f"{subject}: {contrast}observed {failure.observed}{place}".removeprefix(": ")


def transition(difference: Difference) -> str:
    if difference.old == difference.new:
        return str(difference.new)
    return f"{difference.old or 'absent'} -> {difference.new or 'absent'}"


def what_went_wrong(case: Case) -> str:
    """The first failure, without the long name of its point."""
    if case.status != Status.FAIL or not case.failures:
        return case.reason
    first = case.failures[0]
    words = failure_line(dataclasses.replace(first, point="", shared="", where=""))
    return words[0].upper() + words[1:]


def outcome_line(case: Case, waived: set[str]) -> str:
    return f"{case.status} ({', '.join([case.level, *tags(case, waived)])}): {case.reason}"


def account(case: Case) -> str:
    """The case as a bug report."""
    sections = [
        case.requirement,
        f"Level: {case.level}. Source: {case.source}" if case.source else "",
        "\n".join(map(failure_line, case.failures)),
        "\n".join(f"Assumes {each.in_words()}" for each in case.assumptions),
        "\n".join(f"{name}: {value}" for name, value in case.observed.items()),
        "\n  ".join(["Driver calls:", *case.calls]) if case.calls else "",
        f"Worker output:\n{case.output}" if case.output else "",
        f"Repeat: {case.repeat}" if case.repeat and case.status != Status.PASS else "",
    ]
    return "\n".join(filter(None, sections))
