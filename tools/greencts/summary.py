"""What `run` prints at its end: failures first, and the verdict last."""

import shlex
import textwrap
from collections import Counter

from greencts_reports import (
    FAILING,
    Case,
    Implementation,
    Level,
    Report,
    Status,
    caveats,
    comparison_text,
    gaps,
    verdict,
    waivers_text,
)
from greencts_reports.views.wording import (
    cell_counts,
    contract_name,
    judged_cells,
    nature,
    place_of,
    severity,
    tags,
)

_MOST_FAILURES = 5
_MOST_CALLS = 6
_MOST_OUTPUT_LINES = 8
_MOST_PROGRAM_LINES = 40


def _title(implementation: Implementation) -> str:
    return (
        f"{implementation.device} ({nature(implementation)}): "
        f"adapter {implementation.adapter}, "
        f"driver {implementation.driver_version}, contract {contract_name(implementation)}"
    )


def _details(case: Case) -> list[str]:
    lines = [case.reason]
    if len(case.failures) > 1:
        for failure in case.failures[:_MOST_FAILURES]:
            subject = ", ".join(filter(None, (place_of(failure), failure.subject)))
            contrast = f"expected {failure.expected}; got {failure.observed}"
            lines.append(f"- {subject}: {contrast}" if subject else f"- {contrast}")
    if len(case.failures) > _MOST_FAILURES:
        lines.append(f"- and {len(case.failures) - _MOST_FAILURES} more")
    lines.append(f"requirement: {case.requirement}")
    if case.cells:
        lines.append(f"cells: {cell_counts(case.cells)}")
    if case.failures and case.failures[0].where:
        lines.append(f"at: {case.failures[0].where}")
    if case.program:
        numbered = enumerate(case.program.splitlines()[:_MOST_PROGRAM_LINES], start=1)
        lines += ["program:", *(f"{number:4}  {line}" for number, line in numbered)]
    elif case.calls:
        lines += ["last driver calls:", *(f"  {call}" for call in case.calls[-_MOST_CALLS:])]
    if output := case.output.strip().splitlines()[-_MOST_OUTPUT_LINES:]:
        lines += ["last output:", *(f"  {line[:200]}" for line in output)]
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
        blocks.append(heading + "\n" + textwrap.indent("\n".join(_details(case)), "    "))
    return blocks


def _totals(report: Report) -> list[str]:
    selected = report.selected_ids()
    counts = Counter(case.status for case in report.cases if case.id in selected)
    lines = [
        _title(report.implementation),
        *caveats([report.implementation]),
        *(f"Notice: {notice}" for notice in report.implementation.notices),
        "Cases: " + ", ".join(f"{counts[each]} {each}" for each in Status if counts[each]),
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
    if warnings := sum(c.status in FAILING and c.level == Level.SHOULD for c in report.cases):
        causes.append(f"warnings: {warnings}")
    lines.append(f"Verdict: {verdict(report)}" + (f" ({'; '.join(causes)})" if causes else ""))
    return lines


def summarise(report: Report) -> str:
    comparison = comparison_text(report) if report.baseline else ""
    blocks = [*_problems(report), waivers_text(report), "\n".join(_totals(report)), comparison]
    return "\n" + "\n\n".join(block.strip("\n") for block in blocks if block)
