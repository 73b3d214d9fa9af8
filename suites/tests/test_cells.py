"""Crossed cases, through the runner and the real worker, on the reference."""

import json

from kit import GREENCTS, run

from greencts_reports import FAILING_CELLS, load_report

SYNCHRONIZE = "events.synchronize_waits_for_every_stream"


def case_in(folder, case_id):
    return next(each for each in load_report(folder).cases if each.id == case_id)


def run_case(folder, case_id, *options, status=0):
    run(GREENCTS, "run", "--out", folder, "--case", case_id, *options, status=status)
    return case_in(folder, case_id)


def test_a_run_judges_thousands_of_cells_and_each_work_case_has_the_axis_kinds(tmp_path):
    run(GREENCTS, "run", "--out", tmp_path, "--profile", "h100")
    crossings = [each.cells for each in load_report(tmp_path).cases if each.cells]
    assert sum(each.count(["pass"]) for each in crossings) >= 5000
    works = [axis.kinds for each in crossings for axis in each.axes if axis.name.endswith("work")]
    assert sum("value write" in kinds for kinds in works) >= 15
    assert sum("conditional graph" in kinds for kinds in works) >= 15


def test_cells_that_fail_for_one_cause_are_told_once_and_each_can_be_run_alone(tmp_path):
    defect = ("--defect", "only_work_host_function")
    case = run_case(tmp_path, SYNCHRONIZE, *defect, status=1)
    failing = case.cells.names(FAILING_CELLS)
    assert len(failing) > 1
    assert len(case.failures) == 1
    assert "work=host function" in case.failures[0].shared
    assert "ordering=converted synchronise" in case.failures[0].shared
    passing = case.cells.names(["pass"])[0]

    alone = run_case(tmp_path, SYNCHRONIZE, *defect, "--point", failing[-1], status=1)
    assert alone.cells.names(alone.cells.by_status) == [failing[-1]]
    assert run_case(tmp_path, SYNCHRONIZE, *defect, "--point", passing).status == "pass"


def test_an_unknown_point_is_refused_with_the_kinds_that_there_are(tmp_path):
    options = ["--case", SYNCHRONIZE, "--profile", "h100", "--point", "work=nap"]
    said = run(GREENCTS, "run", "--out", tmp_path, *options, status=2)
    assert "has no point 'work=nap'" in said
    assert "host function" in said


def test_a_crash_in_one_cell_hides_no_other(tmp_path):
    outlives = "lifecycle.graph_outlives_its_context"
    clean = run_case(tmp_path, outlives, "--profile", "h100")
    case = run_case(tmp_path, outlives, "--defect", "graph_of_a_destroyed_context_crashes")
    assert case.status == "crash"
    assert case.cells.count(["crash"]) > 1
    assert sorted(case.cells.names(["crash", "pass"])) == sorted(clean.cells.names(["pass"]))


def test_a_defect_of_one_kind_is_caught_by_that_kinds_cells():
    score = json.loads(run(GREENCTS, "mutate", "--json", "--defect", "only_stream_legacy"))
    assert score["defects"][0]["caught_by"] == [
        "api.green_stream_resource_is_partition",
        "api.plain_stream_resource_is_whole_device",
    ]
    assert "stream=legacy" not in score["idle_kinds"]
    assert "stream=null" in score["idle_kinds"]
