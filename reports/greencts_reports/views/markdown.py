"""Summaries for a pull request or a CI job's page."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ..model import Change, Report
from ..promises import scorecard
from ..text import one_line, shortened
from ..verdicts import gate_verdict
from . import columns, gate_words, tallies, wording
from .history_words import Story, story_and_columns
from .matrix import case_rows
from .scenarios import scenario_results

# GitHub refuses a comment of more than 65,536 characters.
_MAX_ROWS = 40
_MAX_TEXT = 300
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "@&#8203;", "#": "\\#&#8203;"}
_MARKUP = re.compile(r"[\\`*_\[\]|~$&<>@#]|:(?=//)|(?<=www)\.")


def _escape(text: object) -> str:
    """Text that makes no markup, link or mention."""
    plain = shortened(one_line(str(text)), _MAX_TEXT).replace(" -> ", " → ")
    return _MARKUP.sub(lambda found: _ENTITIES.get(found[0], f"\\{found[0]}"), plain)


def _cell(value: object) -> str:
    is_case_id = re.fullmatch(r"[a-z]+\.[a-z0-9_]{1,100}", str(value))
    return f"`{value}`" if is_case_id else _escape(value)


def _table(header: Sequence[object], rows: Sequence[Sequence[object]]) -> str:
    lines = [[_escape(each) for each in header], ["---"] * len(header)]
    lines += [[_cell(each) for each in row] for row in rows[:_MAX_ROWS]]
    table = "\n".join(f"| {' | '.join(line)} |" for line in lines)
    more = len(rows) - _MAX_ROWS
    return f"{table}\n\nThe HTML report has {more} more." if more > 0 else table


def _caveats(reports: Sequence[Report]) -> Iterator[str]:
    corrections = [text for report in reports for text in report.corrections]
    for text in wording.caveats(wording.implementations_in(reports)) + corrections:
        yield f"> **{_escape(text)}**"


def _promises(report: Report) -> str:
    rows = [(each.promise, each.status, each.evidence) for each in scorecard(report)]
    return _table(("Promise", "Status", "Evidence"), rows)


def _waivers(report: Report) -> Iterator[str]:
    if rows := [
        (each.waiver.case, each.state, each.waiver.reason, each.fix)
        for each in gate_words.waivers_to_show(report)
    ]:
        yield "### Waivers"
        yield _table(("Case", "State", "Reason", "To do"), rows)


def _baseline(report: Report) -> Iterator[str]:
    comparison = gate_words.comparison_of(report)
    yield f"## Against the baseline: {wording.heading(gate_verdict(report))}"
    yield _escape(gate_words.baseline_reason(report))
    facts = [
        f"Old: {wording.identity(comparison)}",
        f"New: {wording.identity(report)}",
        f"New run: {wording.headline(report)}. {wording.verdict_reason(report)}",
        *gate_words.comparison_notes(report),
    ]
    yield "\n".join(f"- {_escape(fact)}" for fact in facts)
    waived = report.waived_ids()
    for change, differences in gate_words.grouped_differences(report).items():
        yield f"### {gate_words.CHANGE_TITLES[change]} ({len(differences)})"
        rows = [
            (
                each.case,
                each.level,
                wording.transition(each) + (", waived" if each.case in waived else ""),
                "; ".join(each.details),
            )
            for each in differences
        ]
        yield _table(("Case", "Level", "Status", "Details"), rows)


def _opening(report: Report) -> Iterator[str]:
    yield f"## GreenCTS: {wording.headline(report)}"
    yield _escape(wording.verdict_reason(report))
    yield f"Tested: {_escape(wording.identity(report))}"
    yield from _caveats([report])
    yield _promises(report)


def _single(report: Report) -> Iterator[str]:
    yield from _opening(report)
    if report.implementation.unavailable:
        return
    statuses = tallies.statuses_in([report])
    counts = tallies.counts_by_suite(report) | {"total": tallies.totals(report)}
    rows = [(suite, *(count[each] for each in statuses)) for suite, count in counts.items()]
    yield _table(("Suite", *statuses), rows)
    waived = report.waived_ids()
    if problems := [
        (case.id, case.level, ", ".join([case.status, *wording.tags(case, waived)]), case.reason)
        for case in tallies.problems(report)
    ]:
        yield "### Failures and open questions, worst first"
        yield _table(("Case", "Level", "Status", "Reason"), problems)
    if assumed := [
        (case.id, each.name, each.statement, each.remedy)
        for case in tallies.problems(report)
        for each in case.assumptions
    ]:
        yield "### Results that may rest on our own assumptions"
        yield _table(("Case", "Assumption", "We assume", "If that is wrong"), assumed)
    if hazards := [(case.id, words) for case, words in wording.hazards(report)]:
        yield "### Allowed, but easy to be hurt by"
        yield _table(("Case", "Hazard"), hazards)
    if scenarios := [(case.id, case.status, words) for case, words in scenario_results(report)]:
        yield "### Scenarios"
        yield _table(("Case", "Status", "Result"), scenarios)
    if report.baseline:
        yield from _baseline(report)
    yield from _waivers(report)


def _history(story: Story) -> Iterator[str]:
    if story.cases:
        yield "### When each case failed"
        yield _table(("Case", "History"), [(c.case.id, story.of_case(c)) for c in story.cases])
    if moved := [each for each in story.trends if each.change != Change.SAME]:
        yield "### Measurements that moved"
        rows = [(each.case, each.name, story.of_trend(each)) for each in moved]
        yield _table(("Case", "Measurement", "Trend"), rows)


def _several(every: Sequence[Report]) -> Iterator[str]:
    story, collapsed = story_and_columns(every)
    reports = [each.report for each in collapsed]
    yield f"## GreenCTS: {_escape(story.headline() if story else columns.headline(collapsed))}"
    yield from _caveats(reports)
    for index, report in enumerate(reports, 1):
        yield f"{index}. **{wording.headline(report)}**: {_escape(wording.identity(report))}"
    names = [
        f"{index}: {report.implementation.adapter} ({wording.nature(report.implementation)})"
        for index, report in enumerate(reports, 1)
    ]
    scores = zip(*map(scorecard, reports), strict=True)
    yield _table(
        ("Promise", *names), [(row[0].promise, *(s.status for s in row)) for row in scores]
    )
    if story:
        yield from _history(story)
    rows = [
        (row.case.id, *(wording.shown_status(case) if case else "absent" for case in row.cells))
        for row in sorted(case_rows(reports), key=lambda row: row.worst.rank())
        if row.differs or row.failing
    ]
    if rows:
        yield "### Cases that fail or differ"
        yield _table(("Case", *names), rows)


def _document(*parts: Iterable[str]) -> str:
    return "\n\n".join(block for part in parts for block in part) + "\n"


def render_markdown(reports: Sequence[Report]) -> str:
    return _document(_single(reports[0]) if len(reports) == 1 else _several(reports))


def comparison_markdown(report: Report) -> str:
    return _document(_opening(report), _baseline(report), _waivers(report))
