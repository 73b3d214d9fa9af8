"""Builds over time, and one build over a fleet."""

import random

from report_samples import case, report, timing

from greencts_reports import render_html, render_markdown


def nightly(day):
    made = report(
        case("events.order", "fail" if day >= 7 else "pass", promise="ordering"),
        case("api.flaky", "fail" if day in (3, 5) else "pass"),
        case("api.mended", "fail" if day < 4 else "pass"),
        case("api.known", "fail"),
        case("qos.wait", measurements={"latency": timing(90 if day >= 9 else 30, seed=day)}),
    )
    made.label, made.runs[0].started = f"nightly {day}", f"2026-01-{day:02}T00:00:00Z"
    return made


def machine(number, status="pass", latency=30):
    made = report(case(status=status, measurements={"latency": timing(latency, seed=number)}))
    made.runs[0].host, made.runs[0].started = f"node{number}", f"2026-01-01T00:00:00.{number:03}Z"
    return made


def views(reports):
    return render_html(reports).replace("&gt;", ">"), render_markdown(reports).replace("\\", "")


def test_a_history_names_the_build_that_broke_each_case_in_any_order_of_files():
    builds = [nightly(day) for day in range(1, 11)]
    random.Random(1).shuffle(builds)
    for view in views(builds):
        assert "Ordering got worse in nightly 7, and more in 1 later build" in view
        assert "first failed in nightly 7" in view
        assert "flaky: failed in 2 of 10 builds, first in nightly 3" in view
        assert "fixed in nightly 4" in view
        assert "worse since nightly 9" in view


def test_steady_builds_raise_no_alarm():
    for view in views([nightly(day) for day in (10, 11, 12)]):
        assert "Nothing has broken for good in 3 builds" in view


def test_a_fleet_collapses_to_the_machine_that_differs():
    fleet = [machine(number, "fail" if number == 137 else "pass") for number in range(200)]
    for view in views(fleet):
        assert "1 of 200 reports differs: node137" in view
        assert "199 reports: node0 … node199" in view


def test_a_machine_that_is_only_slower_differs_too():
    fleet = [machine(number, latency=300 if number == 2 else 30) for number in range(5)]
    assert "1 of 5 reports differs: node2" in render_html(fleet)
