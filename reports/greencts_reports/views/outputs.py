"""The ways in to the HTML pages, which put off importing Jinja2 until one is wanted."""

from collections.abc import Sequence
from pathlib import Path

from ..errors import InputError
from ..files import write_atomic
from ..model import Report
from ..reproducers import write_reproducers
from ..store import save_report
from .gate_words import comparison_of
from .junit import render_junit


def prepare_html() -> None:
    """Does the slow part of the first render_html, for a caller that has time to spare now."""
    from .templating import compile_templates

    compile_templates()


def render_html(reports: Sequence[Report], links: Sequence[str] = ()) -> str:
    """One report, or several side by side.

    `links` are the relative paths of their own pages, and make this an index of one run's
    devices or drivers, which are not releases of each other.
    """
    from . import pages

    if not reports:
        raise InputError("there is no report to show")
    if len(reports) == 1 and not links:
        return pages.single(reports[0])
    return pages.side_by_side(reports, links, None if links else pages.as_releases(reports))


def comparison_html(baseline: Report, report: Report) -> str:
    """The regression view of a report that apply_gate has held against `baseline`."""
    from . import pages

    comparison_of(report)
    return pages.side_by_side([baseline, report], (), report)


def write_outputs(report: Report, directory: Path | str) -> None:
    """Writes report.json first, so that a fault in a view loses no result."""
    save_report(report, Path(directory, "report.json"))
    write_reproducers(report, directory)
    write_atomic(Path(directory, "junit.xml"), render_junit(report))
    write_atomic(Path(directory, "report.html"), render_html([report]))
