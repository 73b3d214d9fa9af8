"""Verdicts stay right on a slow device, and on the wall clock."""

import json

import pytest
from kit import BUILD, FIXTURES, GREENCTS, run

DEFECT = ["--defect", "wait_holds_only_the_first_stream"]
WATCHING = ["--case", "events.wait_holds_every_stream"]
HOLDING = ["--case", "events.data_crosses_an_event"]
REFERENCE = BUILD / "lib" / "libgreencts-adapter-reference.so"
SPARING = ["--adapter", FIXTURES / "libsparing-adapter.so", "--driver", REFERENCE]


def report_of(folder, speed, *options, status=0, base="mp64"):
    profile = folder / "profile.json"
    profile.write_text(json.dumps({"version": 1, "base": base, **speed}))
    run(GREENCTS, "run", "--profile", profile, "--out", folder, *options, status=status)
    return json.loads((folder / "report.json").read_text())


def ids_with(report, *statuses):
    return [case["id"] for case in report["cases"] if case["status"] in statuses]


@pytest.mark.parametrize("milliseconds", [60, 900])
def test_a_late_start_is_not_taken_for_a_wait(tmp_path, milliseconds):
    late = {"launch_delay_ns": milliseconds * 10**6}
    report = report_of(tmp_path, late, *WATCHING, *DEFECT, "--enforce", "ordering", status=1)
    assert ids_with(report, "fail") == ["events.wait_holds_every_stream"]


def test_a_late_start_fails_no_case_and_leaves_only_timed_ones_unjudged(tmp_path):
    report = report_of(tmp_path, {"launch_delay_ns": 60 * 10**6}, base="wave64")
    assert ids_with(report, "fail", "crash", "timeout") == []
    unjudged = [case for case in report["cases"] if case["status"] == "inconclusive"]
    assert {case["suite"] for case in unjudged} == {"qos"}
    assert all("--time-scale" in case["reason"] for case in unjudged)


@pytest.mark.parametrize(("slowdown", "scale"), [(1, 1), (30, 30), (30, 1)])
def test_on_the_wall_clock(tmp_path, slowdown, scale):
    speed = {"slowdown": slowdown, "jitter_ns": 5000}
    options = ["--time-scale", str(scale), "--enforce", "ordering"]
    report = report_of(tmp_path, speed, *WATCHING, *HOLDING, *options)
    assert len(ids_with(report, "pass")) == 2
    assert report["implementation"]["emulated"]
    report_of(tmp_path, speed, *WATCHING, *DEFECT, *options, status=1)


def test_a_time_scale_stretches_the_workload_and_the_report_gives_true_times(tmp_path):
    def shared_latency(scale):
        case = "qos.partition_cuts_latency"
        report = report_of(tmp_path, {}, "--case", case, "--time-scale", scale)
        [measured] = [each["measurements"] for each in report["cases"] if each["id"] == case]
        return measured["both on plain streams"]["value"]

    assert shared_latency("10") == pytest.approx(10 * shared_latency("1"), rel=0.02)


def test_a_run_resumes_only_at_its_own_time_scale(tmp_path):
    run(GREENCTS, "run", *HOLDING, "--out", tmp_path, "--time-scale", "2")
    assert "--time-scale" in run(GREENCTS, "run", *HOLDING, "--out", tmp_path, "--resume", status=2)


def test_jitter_needs_the_wall_clock(tmp_path):
    (tmp_path / "profile.json").write_text('{"version": 1, "base": "mp64", "jitter_ns": 5}')
    assert "slowdown" in run(GREENCTS, "devices", "--profile", tmp_path / "profile.json", status=2)


def test_an_emulated_driver_refuses_the_wall_clock(tmp_path):
    (tmp_path / "profile.json").write_text('{"version": 1, "base": "mp64", "slowdown": 1}')
    target = ["--adapter", "musa", "--driver", "emulated", "--profile", tmp_path / "profile.json"]
    assert "only the reference adapter" in run(GREENCTS, "run", *target, cwd=tmp_path, status=2)


def test_an_adapter_that_does_the_least_that_the_guide_asks(tmp_path):
    report = report_of(tmp_path, {}, *SPARING, base="wave64")
    assert ids_with(report, "fail", "crash", "timeout", "inconclusive") == []
    assert {
        "lifecycle.device_memory_stays_level",
        "events.device_synchronize_covers_green_contexts",
    } < set(ids_with(report, "unsupported"))


def test_with_no_device_synchronise_no_gate_outlives_its_memory(tmp_path):
    speed = {"slowdown": 1, "jitter_ns": 200_000}
    report = report_of(tmp_path, speed, *SPARING, *WATCHING, "--repeat", "5", base="wave64")
    assert ids_with(report, "pass") == ["events.wait_holds_every_stream"]
