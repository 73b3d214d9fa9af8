"""The release gate's outcomes as plain text."""

from ..model import Report
from ..promises import scorecard
from ..text import one_line, shortened
from ..verdicts import gate_verdict
from . import gate_words, wording


def promises_text(report: Report) -> str:
    lines = [
        f"  {each.promise:<12} {each.status:<11} {one_line(each.evidence)}"
        for each in scorecard(report)
    ]
    return "\n".join(["Promises", *lines, ""])


def waivers_text(report: Report) -> str:
    """The waivers that applied and those that need mending, or "" if there are none."""
    lines = [
        "  " + one_line(f"{each.state}: {each.waiver.case}: {each.fix or each.waiver.reason}")
        for each in gate_words.waivers_to_show(report)
    ]
    return "\n".join(["Waivers", *lines, ""]) if lines else ""


def comparison_text(report: Report) -> str:
    """The differences, worst first, then both verdicts. Each line starts with words of ours."""
    comparison = gate_words.comparison_of(report)
    remarks = [
        f"Old: {wording.identity(comparison)}",
        f"New: {wording.identity(report)}",
        *wording.caveats(wording.implementations_in([report])),
        *report.corrections,
        *gate_words.comparison_notes(report),
    ]
    lines = [one_line(remark) for remark in remarks]
    waived = report.waived_ids()
    for change, differences in gate_words.grouped_differences(report).items():
        lines += ["", f"{gate_words.CHANGE_TITLES[change]} ({len(differences)})"]
        for each in differences:
            tags = f"{each.level}, waived" if each.case in waived else each.level
            lines.append(f"  - {one_line(each.case)} [{tags}]: {wording.transition(each)}")
            lines += [f"      - {shortened(one_line(detail), 400)}" for detail in each.details]
    lines += [
        "",
        one_line(f"New run: {wording.headline(report)}. {wording.verdict_reason(report)}"),
        one_line(
            f"Against the baseline: {gate_verdict(report)}. {gate_words.baseline_reason(report)}"
        ),
    ]
    return "\n".join(lines) + "\n"
