"""Known failures that get worse, and cases that grow between suites."""

import pytest
from report_samples import AXES, case, crossed, report

from greencts_reports import Failure, apply_gate, exit_status


def failing(expected, observed):
    return case(status="fail", failures=[Failure(expected=expected, observed=observed)])


def status_of(old, new, suite_version="1.0"):
    return exit_status(apply_gate(report(new, suite_version=suite_version), report(old)))


@pytest.mark.parametrize(
    ("expected", "before", "after", "status"),
    [
        ("at most 0.5", "4.01", "4.2", 0),
        ("at most 0.5", "4.01", "64.0", 1),
        ("at most 0.5", "64.0", "4.01", 0),
        ("at least 10", "8.5", "2.5", 1),
        ("at least 10", "2.5", "8.5", 0),
        ("at most 2", "3 (95% interval 2.5 to 9)", "8 (95% interval 7 to 12)", 0),
        ("at most 2", "3 (95% interval 2.5 to 3.5)", "8 (95% interval 7 to 12)", 1),
        ("16", "17", "18", 1),
        ("at most 16 MPs", "ran on 18 MPs", "ran on 132 MPs", 1),
        ("at most 16 MPs", "ran on 132 MPs", "ran on 18 MPs", 0),
        ("INVALID", "f returned OTHER (907)", "f returned SUCCESS (0)", 1),
        ("SUCCESS", "f returned LAUNCH_FAILED (719)", "g returned LAUNCH_FAILED (719)", 0),
    ],
)
def test_a_known_failure_regresses_only_if_worse_beyond_noise(expected, before, after, status):
    assert status_of(failing(expected, before), failing(expected, after)) == status


def test_a_crash_in_another_call_regresses_but_another_signal_does_not():
    def crash(signal, call):
        return case(status="crash", reason=f"the worker died of {signal}, inside {call}")

    assert status_of(crash("SIGSEGV", "split"), crash("SIGBUS", "split")) == 0
    assert status_of(crash("SIGSEGV", "split"), crash("SIGSEGV", "create")) == 1


def test_a_failing_cell_that_now_crashes_regresses():
    old = crossed(AXES, crash="0.1", fail="1.1", pass_="0.0")
    assert status_of(old, old) == 0
    assert status_of(old, crossed(AXES, crash="0.1 1.1", pass_="0.0")) == 1


def test_a_failing_case_cannot_lose_its_passing_cells_unseen():
    old = crossed(AXES, fail="1.1", pass_="0.0 0.1")
    assert status_of(old, crossed(AXES, fail="1.1", inconclusive="0.1", pass_="0.0")) == 3


@pytest.mark.parametrize(
    ("grown", "status"),
    [
        (crossed(AXES, pass_="0.0 1.0", fail="0.1 1.1"), 0),
        (crossed(AXES, pass_="0.0 0.1 1.1", fail="1.0"), 1),
        (crossed({"stream": "plain green blocking"}, pass_="0 1", fail="2"), 0),
        (crossed({"stream": "blocking plain green"}, pass_="0 1", fail="2"), 1),
    ],
)
def test_a_grown_case_is_compared_on_the_cells_that_both_runs_tried(grown, status):
    assert status_of(crossed({"stream": "plain green"}, pass_="0 1"), grown, "2.0") == status


@pytest.mark.parametrize(("point", "status"), [("count=8", 1), ("count=64", 0)])
def test_a_grown_sweep_is_compared_on_the_points_that_both_runs_tried(point, status):
    old = case()
    old.points = "count=8, count=16"
    assert status_of(old, case(status="fail", points=[point]), "2.0") == status


@pytest.mark.parametrize(
    ("before", "answer", "level", "stale_handle", "status"),
    [
        ("crash", "", "should", True, 0),
        ("crash", "", "should", False, 1),
        ("crash", "", "must", True, 1),
        ("fail", "f returned CUDA_SUCCESS (0)", "should", True, 0),
        ("fail", "f returned cudaSuccess (0)", "should", True, 0),
        ("fail", "f returned OTHER (907)", "should", True, 1),
        ("pass", "", "should", True, 1),
    ],
)
def test_a_known_use_of_freed_memory_may_end_otherwise(before, answer, level, stale_handle, status):
    failures = [Failure(expected="an error", observed=answer)] if answer else []
    old = case(status=before, level=level, stale_handle=stale_handle, failures=failures)
    new = case(status="timeout", level=level, stale_handle=stale_handle)
    assert status_of(old, new) == status
