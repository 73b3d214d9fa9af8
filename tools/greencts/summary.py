"""What `run` prints at its end: failures first, and the promises and the verdict last.

Every line starts with words of ours, so that a driver's text cannot command a CI system.
"""

import shlex
import textwrap
from collections import Counter

from greencts_reports import (
    FAILING,
    Case,
    Level,
    Report,
    Status,
    caveats,
    comparison_text,
    gaps,
    one_line,
    promises_text,
    verdict,
    waivers_text,
)
from greencts_reports.harm import severity
from greencts_reports.verdicts import is_required
from greencts_reports.views.scenarios import scenario_results
from greencts_reports.views.wording import (
    OBSERVED,
    cell_counts,
    hazards,
    identity,
    judged_cells,
    place_of,
    promises_in_brief,
    shown_status,
    tags,
)
from greencts_runner.streams import quoted_lines

_MOST_FAILURES = 5
_MOST_CALLS = 6
_MOST_OUTPUT_LINES = 8
_MOST_PROGRAM_LINES = 40


def _joined(lines: list[str]) -> str:
    return "\n".join(line.replace("\n", " ") for line in lines)


def _details(case: Case) -> list[str]:
    lines = [f"why: {case.reason}"]
    if len(case.failures) > 1:
        for failure in case.failures[:_MOST_FAILURES]:
            subject = ", ".join(filter(None, (place_of(failure), failure.subject)))
            contrast = f"expected {failure.expected}; got {failure.observed}"
            lines.append(f"- {subject}: {contrast}" if subject else f"- {contrast}")
    if len(case.failures) > _MOST_FAILURES:
        lines.append(f"- and {len(case.failures) - _MOST_FAILURES} more")
    lines.append(f"requirement: {case.requirement}")
    lines += [f"assumes {each.in_words()}" for each in case.assumptions]
    if case.cells:
        lines.append(f"cells: {cell_counts(case.cells)}")
    if case.failures and case.failures[0].where:
        lines.append(f"at: {case.failures[0].where}")
    if case.program:
        numbered = enumerate(case.program.splitlines()[:_MOST_PROGRAM_LINES], start=1)
        lines += ["program:", *(f"{number:4}  {line}" for number, line in numbered)]
    elif case.calls:
        lines += ["last driver calls:", *(f"  - {call}" for call in case.calls[-_MOST_CALLS:])]
    if output := case.output.strip():
        last = quoted_lines(output)[-_MOST_OUTPUT_LINES:]
        lines += ["last output:", *(f"  {line[:200]}" for line in last)]
    lines.append(f"repeat: {case.repeat}")
    if case.cells and case.failures and case.failures[0].point and not case.point:
        lines.append(f"for one cell, add: --point {shlex.quote(case.failures[0].point)}")
    return lines


def _problems(report: Report) -> list[str]:
    waived = report.waived_ids()
    troubled = [case for case in report.cases if case.status in (*FAILING, Status.INCONCLUSIVE)]
    blocks = []
    for case in sorted(troubled, key=severity):
        notes = ", ".join([case.level, *tags(case, waived)])
        heading = f"{case.status.upper()} {case.id} ({notes})"
        blocks.append(heading + "\n" + textwrap.indent(_joined(_details(case)), "    "))
    return blocks


def _hazards(report: Report) -> str:
    lines = [f"  - {one_line(words)} ({case.id})" for case, words in hazards(report)]
    return "\n".join(["Allowed, but easy to be hurt by", *lines]) if lines else ""


def _scenarios(report: Report) -> str:
    lines = [f"  - {case.id}: {one_line(words)}" for case, words in scenario_results(report)]
    return "\n".join(["Scenarios", *lines]) if lines else ""


def verdict_line(report: Report) -> str:
    return f"{verdict(report)}{promises_in_brief(report)}"


def _totals(report: Report) -> list[str]:
    selected = report.selected_ids()
    counts = Counter(shown_status(case) for case in report.cases if case.id in selected)
    shown = [each for each in map(str, (*Status, OBSERVED)) if counts[each]]
    lines = [
        f"Tested: {identity(report)}",
        *caveats([report.implementation]),
        *(f"Notice: {notice}" for notice in report.implementation.notices),
        "Cases: " + ", ".join(f"{counts[each]} {each}" for each in shown),
    ]
    if cells := judged_cells(report):
        lines.append(f"Cells judged: {cells:,}")
    for run in report.runs:
        if run.time_spent:
            parts = ", ".join(f"{name} {value:.1f} s" for name, value in run.time_spent.items())
            lines.append(f"Time: {run.seconds:.1f} s ({parts})")
    causes = gaps(report, selected)
    if len(selected) < len(report.cases):
        causes.append(f"only {len(selected)} of {len(report.cases)} cases were selected")
    shoulds = [c for c in report.cases if c.status in FAILING and c.level == Level.SHOULD]
    gating = sum(is_required(case, report.enforced) for case in shoulds)
    if gating:
        causes.append(f"`should` failures that gate: {gating}")
    if warnings := len(shoulds) - gating:
        causes.append(f"warnings: {warnings}")
    lines.append(f"Verdict: {verdict_line(report)}" + (f" ({'; '.join(causes)})" if causes else ""))
    return lines


def summarise(report: Report) -> str:
    blocks = [
        *_problems(report),
        _hazards(report),
        _scenarios(report),
        waivers_text(report),
        promises_text(report),
        _joined(_totals(report)),
        comparison_text(report) if report.baseline else "",
    ]
    return "\n" + "\n\n".join(block.strip("\n") for block in blocks if block)
