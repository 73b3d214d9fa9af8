"""The HTML pages. Each is one file that loads nothing."""

import contextlib
from collections.abc import Sequence
from urllib.parse import quote

from .. import text
from ..errors import InputError
from ..model import Report
from ..release_gate import apply_gate
from . import charts, columns
from .history_words import story_and_columns
from .templating import render


def single(report: Report) -> str:
    drawn = {case.id: charts.charts_of(case) for case in report.cases}
    return render("report.html", report=report, reports=[report], drawn=drawn)


def side_by_side(reports: Sequence[Report], links: Sequence[str], compared: Report | None) -> str:
    """`compared` is the second of two reports, held against the first."""
    pages = [quote(link) for link in links] + [""] * len(reports)
    story, collapsed = (None, []) if links or compared else story_and_columns(reports)
    title = f"{text.counted(len(reports), 'report')} side by side"
    if collapsed:
        reports, title = [each.report for each in collapsed], columns.headline(collapsed)
    return render(
        "side_by_side.html",
        reports=reports,
        links=pages,
        compared=compared,
        story=story,
        collapsed=collapsed,
        title=title,
    )


def as_releases(reports: Sequence[Report]) -> Report | None:
    """The second report held against the first, if they are two runs of one implementation."""
    kinds = {(each.implementation.adapter, each.implementation.profile) for each in reports}
    if len(reports) == 2 and len(kinds) == 1:
        with contextlib.suppress(InputError):
            old, new = reports
            waivers = [each.waiver for each in new.waivers]
            return apply_gate(new, old, waivers, enforce=new.enforced)
    return None
