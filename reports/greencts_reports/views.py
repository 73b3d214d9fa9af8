"""The plain forms of each view."""

import html
from collections.abc import Sequence
from pathlib import Path

from .files import write_atomic
from .model import FAILING, Report
from .store import save_report
from .text import one_line
from .verdicts import baseline_verdict, verdict


def render_markdown(reports: Sequence[Report]) -> str:
    return "".join(f"- {one_line(r.implementation.device)}: {verdict(r)}\n" for r in reports)


def render_html(reports: Sequence[Report], links: Sequence[str] = ()) -> str:
    return f"<!doctype html><pre>{html.escape(render_markdown(reports) + ' '.join(links))}</pre>"


def render_junit(report: Report) -> str:
    rows = "".join(
        f'<testcase name="{html.escape(c.id)}">{"<failure/>" * (c.status in FAILING)}</testcase>'
        for c in report.cases
    )
    return f"<testsuites><testsuite>{rows}</testsuite></testsuites>"


def comparison_text(report: Report) -> str:
    differences = report.baseline.differences if report.baseline else []
    return "".join(f"{d.change}: {d.case}\n" for d in differences) + f"{baseline_verdict(report)}\n"


def waivers_text(report: Report) -> str:
    return "".join(f"{each.state}: {one_line(each.waiver.case)}\n" for each in report.waivers)


def comparison_markdown(report: Report) -> str:
    return comparison_text(report)


def comparison_junit(report: Report) -> str:
    return render_junit(report)


def comparison_html(baseline: Report, report: Report) -> str:
    return render_html([baseline, report])


def write_outputs(report: Report, directory: Path | str) -> None:
    save_report(report, Path(directory, "report.json"))
    write_atomic(Path(directory, "report.html"), render_html([report]))
    write_atomic(Path(directory, "junit.xml"), render_junit(report))
