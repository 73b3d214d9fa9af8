"""The scorecard, the order of failures, and what every view opens with."""

import re

import pytest
from report_samples import case, crossed, report, timing

from greencts_reports import (
    PROMISES,
    apply_gate,
    exit_status,
    promises_text,
    render_html,
    render_junit,
    render_markdown,
    scorecard,
    verdict,
)
from greencts_reports.harm import worst_few
from greencts_reports.views import tallies
from greencts_reports.views.cell_grid import grid_of


def keeping_every_promise(*others):
    return report(*(case(f"api.{promise}", promise=promise) for promise in PROMISES), *others)


def score(made, promise):
    return next(each for each in scorecard(made) if each.promise == promise)


@pytest.mark.parametrize(
    ("status", "level", "expected", "headline"),
    [
        ("pass", "must", "kept", "Conformant, and every promise is kept"),
        ("unsupported", "must", "kept", "Conformant, and every promise is kept"),
        ("fail", "observe", "kept", "Conformant, and every promise is kept"),
        ("fail", "should", "broken", "Conformant, but latency is broken"),
        ("inconclusive", "should", "not-judged", "Conformant, but latency is not judged"),
        ("crash", "must", "broken", "Not conformant: latency is broken; 6 promises are kept"),
    ],
)
def test_a_promise_follows_its_cases_and_qualifies_the_verdict(status, level, expected, headline):
    made = keeping_every_promise(case("qos.a", status, level, promise="latency"))
    assert score(made, "latency").status == expected
    for view in (render_html([made]), render_markdown([made])):
        assert headline in re.sub(r"</?\w[^>]*>|\*", "", view)
    for view in (render_html([made]), render_markdown([made]), render_junit(made)):
        assert all(promise in view.lower() for promise in PROMISES)


def test_a_promise_that_only_observations_touch_is_not_judged():
    made = report(case("qos.a", level="observe", promise="latency"))
    assert score(made, "latency").status == "not-judged"
    assert tallies.totals(made) == {"observed": 1, "pass": 1}


def test_a_report_of_no_cases_does_not_claim_that_programs_ran():
    empty = report()
    empty.cases, empty.suite_size = [], 5
    assert score(empty, "ordering").evidence == "The report lacks 5 cases of its suite."


def test_latency_is_shown_by_its_figures():
    times = {"both green": timing(30, spread=1e-6), "both on plain streams": timing(7726, 0, 1e-6)}
    made = report(case("qos.five_arrangements", promise="latency", measurements=times))
    assert "30 µs beside a busy neighbour, against 7,726 µs unpartitioned" in promises_text(made)


@pytest.mark.parametrize(
    ("status", "enforce", "exits"),
    [
        ("fail", [], 0),
        ("fail", ["errors"], 0),
        ("fail", ["latency"], 1),
        ("inconclusive", ["latency"], 3),
    ],
)
def test_an_enforced_promise_gates_and_leaves_the_verdict_alone(status, enforce, exits):
    made = keeping_every_promise(case("qos.a", status, "should", promise="latency"))
    gated = apply_gate(made, enforce=enforce)
    assert (exit_status(gated), verdict(gated)) == (exits, "conformant")


def test_failures_are_listed_by_harm_and_not_by_level():
    by_harm = [
        case("isolation.escape", "fail", "should", promise="confinement"),
        case("errors.dies", "crash", "should", promise="errors"),
        case("lifecycle.leak", "fail", "should", promise="lifecycle"),
        case("qos.slow", "fail", "should", promise="latency"),
        case("errors.nit", "fail", "must", promise="errors"),
    ]
    made = report(*reversed(by_harm))
    for view in (render_html([made]), render_markdown([made]).replace("\\", "")):
        assert sorted(by_harm, key=lambda each: view.index(each.reason[1:])) == by_harm


def test_many_wrong_results_do_not_push_a_crash_off_the_first_screen():
    wrong = [case(f"events.early_{n}", "fail", promise="ordering") for n in range(6)]
    crash = case("errors.dies", "crash", promise="errors")
    assert worst_few([crash, *wrong], 4) == [*wrong[:3], crash]


def test_a_hazard_is_listed_before_the_cases():
    hazard = case("api.moves", level="observe", observed={"hazard": "Work leaves its partition."})
    page = render_html([report(hazard)])
    assert page.index("Work leaves its partition.") < page.index('<section id="cases">')


def test_a_grid_uses_the_axes_that_tell_wrong_cells_from_right_ones():
    axes = {"long": "a b c", "stream": "plain green", "work": "kernel copy"}
    every = [f"{a}.{b}.{c}" for a in range(3) for b in range(2) for c in range(2)]
    wrong = [cell for cell in every if cell.endswith("1.1")]
    made = crossed(axes, fail=" ".join(wrong), pass_=" ".join(set(every) - set(wrong)))
    grid = grid_of(made.cells)
    assert {grid.rows.name, grid.columns.name} == {"stream", "work"}
    assert grid.squares == [["pass", "pass"], ["pass", "fail"]]


def test_a_report_of_the_first_release_has_a_scorecard_and_owes_all_its_cases():
    made = report(case("errors.split_in_place", "crash"), suite_version="0.1.0")
    made.cases.pop()
    assert score(made, "errors").status == "broken"
    assert made.missing_cases() == 327


def test_a_long_sentence_leaves_the_evidence_one_line():
    made = report(case("api.a", "fail", promise="ordering", requirement="trait; " * 500))
    assert "Not so: trait; " in score(made, "ordering").evidence
    assert len(score(made, "ordering").evidence) < 250
