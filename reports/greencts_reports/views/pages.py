"""The HTML pages. Each is one file that loads nothing."""

import base64
import contextlib
import functools
import hashlib
import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

import jinja2
from markupsafe import Markup, escape

from .. import harm, model, promises, text, verdicts
from ..errors import InputError
from ..history import as_history
from ..model import Report
from ..release_gate import apply_gate
from ..reproducers import reproducer_file
from . import charts, columns, drawing, matrix, wording
from .cell_grid import grid_of
from .history_words import Story

_TEMPLATES = Path(__file__).with_name("templates")


def _finalize(value: object) -> object:
    """Every value passes through here before it is escaped."""
    is_plain = isinstance(value, str) and not isinstance(value, Markup)
    return text.printable(str(value)) if is_plain else value


def _anchor(case_id: str) -> str:
    """A case's fragment, which needs no quoting and cannot be taken for a section's."""
    spelt = re.sub(r"[^A-Za-z0-9_.]", lambda found: f"-{ord(found[0]):x}-", case_id)
    return spelt if "." in spelt else f"case.{spelt}"


def _breakable(words: str) -> Markup:
    """Lets a long identifier wrap after its underscores."""
    return escape(text.printable(words)).replace("_", Markup("_<wbr>"))


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        finalize=_finalize,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        anchor=_anchor,
        arrows=lambda words: words.replace(" -> ", " → "),
        breakable=_breakable,
        counted=text.counted,
        heading=wording.heading,
        number=text.number,
        printable=text.printable,
        quantity=text.quantity,
        ratio=text.ratio,
        reproducer_file=reproducer_file,
        scorecard=promises.scorecard,
        shortened=text.shortened,
    )
    environment.tests["web_address"] = re.compile(r"https?://[!-~]+", re.IGNORECASE).fullmatch
    script, style = ((_TEMPLATES / name).read_text("utf-8") for name in ("filters.js", "page.css"))
    environment.globals.update(
        charts=charts,
        chart_width=drawing.WIDTH,
        grid_of=grid_of,
        harm=harm,
        matrix=matrix,
        promises=promises,
        model=model,
        verdicts=verdicts,
        wording=wording,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        style=style,
    )
    return environment


def compile_templates() -> None:
    for name in _environment().list_templates(["html"]):
        _environment().get_template(name)


def single(report: Report) -> str:
    drawn = {case.id: charts.charts_of(case) for case in report.cases}
    template = _environment().get_template("report.html")
    return template.render(report=report, reports=[report], drawn=drawn)


def side_by_side(reports: Sequence[Report], links: Sequence[str], compared: Report | None) -> str:
    """`compared` is the second of two reports, held against the first."""
    pages = [quote(link) for link in links] + [""] * len(reports)
    story, collapsed = None, []
    if not links and not compared:
        builds = as_history(reports)
        story = Story(builds) if builds else None
        collapsed = columns.collapse(builds or reports)
        reports = [each.report for each in collapsed]
    title = (
        columns.headline(collapsed)
        if collapsed
        else f"{text.counted(len(reports), 'report')} side by side"
    )
    return (
        _environment()
        .get_template("side_by_side.html")
        .render(
            reports=reports,
            links=pages,
            compared=compared,
            story=story,
            collapsed=collapsed,
            title=title,
        )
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
