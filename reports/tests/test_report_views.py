import dataclasses
import math
import re
from xml.etree import ElementTree

import pytest
from kit import GREENCTS, run
from report_samples import (
    HOSTILE,
    SMALL_PARTITION,
    case,
    full_report,
    hostile_reports,
    mp_map,
    report,
    series,
    timing,
)

from greencts_reports import (
    Failure,
    Measurement,
    Waiver,
    apply_gate,
    comparison_html,
    comparison_junit,
    comparison_markdown,
    comparison_text,
    figures,
    load_report,
    render_html,
    render_junit,
    render_markdown,
    save_report,
    waivers_text,
)
from greencts_reports.views import charts, scales

VIEWS = {
    "html": lambda old, new: render_html([new]),
    "html of several": lambda old, new: render_html([old, new, new]),
    "html comparison": comparison_html,
    "markdown": lambda old, new: render_markdown([new]),
    "markdown of several": lambda old, new: render_markdown([old, new]),
    "markdown comparison": lambda old, new: comparison_markdown(new),
    "junit": lambda old, new: render_junit(new),
    "junit comparison": lambda old, new: comparison_junit(new),
    "terminal": lambda old, new: waivers_text(new) + comparison_text(new),
}


def render(view, old, new):
    return VIEWS[view](old, apply_gate(new, old))


def outcomes(xml):
    tests = ElementTree.fromstring(xml).iter("testcase")
    return {test.get("name"): "".join(child.tag for child in test) for test in tests}


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_owns_up_to_emulation_and_seeded_defects(view):
    emulated = report(emulated=True, contract="musa-5.1", defect="leaky")
    shown, real = render(view, emulated, emulated), render(view, report(), report())
    for sentence in ("Emulated results", "No MUSA hardware was used", "was seeded on purpose"):
        assert sentence in shown
        assert sentence not in real


@pytest.mark.parametrize("view", VIEWS)
def test_no_view_lets_a_control_character_through(view):
    shown = VIEWS[view](*hostile_reports())
    assert not re.search("[\0\x1b\u202e\ud800]", shown)
    assert "x1b" in shown


@pytest.mark.parametrize("view", ["junit", "junit comparison"])
def test_markup_stays_text_in_junit(view):
    root = ElementTree.fromstring(VIEWS[view](*hostile_reports()).encode())
    assert root.find(".//property[@name='device']").get("value").startswith(HOSTILE[:50])
    assert root.find(".//img") is None


@pytest.mark.parametrize("view", [view for view in VIEWS if "markdown" in view])
def test_markup_stays_text_in_markdown(view):
    shown = VIEWS[view](*hostile_reports())
    assert r"&lt;img src=x onerror=alert(1)&gt;" in shown
    assert not re.search(r"<|(?<!\\)\[|@c", shown)
    for table in re.findall(r"(?:^\|.*\n)+", shown, re.MULTILINE):
        assert len({len(re.findall(r"(?<!\\)\|", row)) for row in table.splitlines()}) == 1


def test_junit_shows_true_statuses_and_never_skips_a_must_that_is_owed():
    statuses = ("pass", "fail", "crash", "unsupported", "inconclusive")
    run = report(*(case(f"api.{status}", status) for status in statuses))
    xml = render_junit(apply_gate(run, waivers=[Waiver(case="api.fail", reason="known")]))
    assert list(outcomes(xml).values()) == ["", "failure", "error", "skipped", "error", ""]
    root = ElementTree.fromstring(xml)
    assert [root.get(each) for each in ("tests", "failures", "errors", "skipped")] == list("6121")
    assert "waived" in root.find(".//failure").get("message")


def test_junit_of_an_incomplete_run_has_an_error():
    lost = report(case())
    lost.runs[0].device_lost = True
    assert outcomes(render_junit(lost))["run.complete"] == "error"


def test_junit_of_a_comparison_fails_only_regressions():
    old = report(case("api.known", "fail"), case("api.broken"), case("api.gone"), case("api.odd"))
    new = report(case("api.known", "fail"), case("api.broken", "fail"), case("api.odd", "not-run"))
    assert outcomes(render("junit comparison", old, new)) == {
        "api.known": "system-out",
        "api.broken": "failure",
        "api.gone": "error",
        "api.odd": "error",
        "isolation.confined": "",
    }


def test_the_terminal_lists_regressions_first_and_ends_with_both_verdicts():
    shown = render("terminal", full_report(), full_report(defective=True, latency=47))
    order = ["pass -> crash", "pass -> fail", "1.52 times", "step: 8 -> 2", "Still failing"]
    order += ["New run: Not conformant: ", "Against the baseline: regressed"]
    assert sorted(order, key=shown.index) == order


def test_markdown_fits_in_a_pull_request_comment_when_everything_regresses():
    broken = full_report()
    broken.cases = [case(each.id, "fail", reason="_" * 5000) for each in broken.cases]
    shown = render("markdown comparison", full_report(), broken)
    assert "The HTML report has" in shown
    assert len(shown) < 65536


def test_a_full_report_is_under_2_mb_and_columns_cost_the_same_each():
    full = full_report(defective=True)
    assert len(render_html([full]).encode()) < 2_000_000
    drivers = [full_report(defective=True, driver_version=f"{100 + n}") for n in range(20)]
    five, ten, twenty = (len(render_html(drivers[:count])) for count in (5, 10, 20))
    assert twenty - ten == pytest.approx(2 * (ten - five), rel=0.02)


def test_two_releases_are_compared_but_an_index_of_two_devices_is_not():
    pair = [report(case(status="fail"), device_index=index) for index in (0, 1)]
    assert "<h1>No regression" in render_html(pair)
    index = render_html(pair, ["device-0/report.html", "device-1/report.html"])
    assert "No regression" not in index
    assert ">device 1<" in index


def test_a_failure_with_no_subject_gets_no_empty_column():
    bare = case(status="fail", failures=[Failure(expected="a", observed="b")])
    assert ">Subject<" not in render_html([report(bare)])
    bare.failures[0].subject = "count"
    assert ">Subject<" in render_html([report(bare)])


def test_the_mp_map_marks_strays_and_overlaps():
    figure = mp_map(strays=[2])
    figure.partitions[1] = dataclasses.replace(figure.partitions[1], mps=[0, 2, 4])
    [chart] = charts.charts_of(case(figures=[figure]))
    labels = {
        cell.mp: (style, cell.label) for style, cells in chart.cells.items() for cell in cells
    }
    assert [labels[mp] for mp in (0, SMALL_PARTITION[1], 2, 3, 4)] == [
        ("overlap", "A+B"),
        ("c0", "A"),
        ("stray overlap", "A!"),
        ("idle", ""),
        ("c1", "B"),
    ]
    assert (len(labels), chart.strays, chart.overlaps) == (132, 1, 2)


def test_latencies_of_one_unit_share_a_log_axis():
    times = {"c": timing(3000), "a": timing(30), "b": timing(300), "other": timing(2, unit="ms")}
    microseconds, _ = charts.charts_of(case(measurements=times))
    a, b, c = (trace.marks[0].x for trace in microseconds.traces)
    assert b - a == pytest.approx(c - b, abs=0.3)
    assert microseconds.x_title == "Time (µs, log scale)"


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("values", [[1], [30, 31], [0.001, 7e6], [8, 128], [1e-20, 1e20]])
def test_an_axis_holds_its_values_with_a_few_ticks(values, log):
    ticks = scales.fit(values, 0, 100, log=log).ticks
    assert ticks[0] <= min(values) <= max(values) <= ticks[-1]
    assert 2 <= len(ticks) <= 9


def test_empty_and_wild_numbers_are_left_out_of_pictures():
    wild = [0, -1, math.nan, math.inf, 1e308, 5e-324, 3]
    kernel = figures.Kernel(name="k", blocks=[(0, each, each) for each in wild])
    drawn = [figures.MpMap(), figures.Timeline(), figures.Series()]
    drawn += [figures.Timeline(kernels=[kernel]), figures.UnknownFigure(kind="later")]
    for log in (False, True):
        drawn.append(series("", ("x", ""), ("y", ""), log, a=zip(wild, wild, strict=True), b=[]))
    times = {"m": Measurement(unit="us", value=math.nan, samples=wild)}
    page = render_html([report(case(figures=drawn, measurements=times, seconds=math.nan))])
    assert "<svg" in page
    assert not re.search(r"(?<![a-z])(nan|inf)(?![a-gi-uw-z])", page)


def test_an_observed_sentence_that_is_untrue_says_so_beside_its_pass():
    untrue = case(level="observe", observed={"as the sentence says": "no"})
    assert '<span class="tag">not so here</span>' in render_html([report(untrue)])
    assert "not so here" not in render_html([report(case(level="observe"))])


def test_compiled_templates_give_the_same_page_and_keep_text_as_text(tmp_path):
    hostile, cache = tmp_path / "report.json", tmp_path / "cache"
    save_report(report(case("api.first", "fail", reason=HOSTILE)), hostile)
    cache.mkdir()
    pages = []
    for folder in ("", cache, cache):
        page = tmp_path / "page.html"
        run(GREENCTS, "report", hostile, "--html", page, GREENCTS_TEMPLATE_CACHE=folder)
        pages.append(page.read_text())
    assert list(cache.iterdir())
    assert pages == [render_html([load_report(hostile)])] * 3
