"""The release gate and the reports, against a driver library that misbehaves."""

import json
import shlex

import pytest
from kit import BUILD, GREENCTS, run

from greencts_reports import gate_verdict, load_report, verdict

DRIVER = BUILD / "vendors" / "emulated" / "libmisbehaving-cuda.so"
RUN = (GREENCTS, "run", "--adapter", "cuda", "--driver", DRIVER)
ORPHANS = ("-k", "orphan")


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    folder = tmp_path_factory.mktemp("base")
    run(*RUN, "--out", folder)
    return folder


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def changes(kind):
    found = load_report("greencts-out").baseline.differences
    return {each.case: " ".join(each.details) for each in found if each.change == kind}


def test_an_unchanged_driver_passes(base):
    run(*RUN, "--baseline", base)
    assert gate_verdict(load_report("greencts-out")) == "no-regression"


def test_a_known_leak_regresses_only_by_growing():
    leaking = (*RUN, "--case", "lifecycle.device_memory_stays_level")
    run(*leaking, "--out", "old", FAULT="leak-mib", N=4)
    run(*leaking, "--baseline", "old", FAULT="leak-mib", N=4)
    run(*leaking, "--baseline", "old", FAULT="leak-mib", N=1)
    run(*leaking, "--baseline", "old", status=1, FAULT="leak-mib", N=64)
    assert "fails by more" in changes("regressed")["lifecycle.device_memory_stays_level"]


def test_a_known_failure_regresses_by_failing_in_another_way():
    waiting, fault = (*RUN, "-k", "captured_event"), {"FAULT": "capture-conflict-gives"}
    run(*waiting, "--out", "old", status=1, N=907, **fault)
    run(*waiting, "--baseline", "old", N=907, **fault)
    run(*waiting, "--baseline", "old", status=1, N=0, **fault)
    assert "fails in a new way" in changes("regressed")["events.wait_for_a_captured_event"]


def test_a_newer_version_number_hides_nothing(base):
    run(*RUN, *ORPHANS, "--baseline", base, VERSION=13990)
    run(*RUN, *ORPHANS, "--baseline", base, status=1, VERSION=13990, FAULT="orphan-accepted")
    assert changes("regressed")


def test_falling_back_to_an_older_contract_is_lost_evidence(base):
    shown = run(*RUN, "--baseline", base, status=3, VERSION=12060)
    assert "what the new one does not hold is lost" in shown
    assert len(changes("unjudged")) > 24
    assert "api.ids_are_unique [must]: pass -> unsupported" in shown


def test_a_new_name_is_not_another_device(base):
    renamed = (*RUN, "--suite", "qos", "--baseline", base)
    run(*renamed, DEVICE_NAME="Renamed")
    run(*renamed, status=1, DEVICE_NAME="Renamed", FAULT="launch-takes-us", N=100)
    assert changes("slower")


def test_a_selection_in_which_nothing_was_judged_is_incomplete():
    shown = run(*RUN, "--suite", "qos", status=3, FAULT="launch-takes-us", N=250)
    assert "no case was judged" in shown


@pytest.mark.parametrize("devices", [(), ("--device", "all")])
def test_a_run_that_cannot_start_replaces_the_old_reports(tmp_path, devices):
    run(*RUN, *ORPHANS, *devices)
    run(*RUN, *ORPHANS, *devices, status=3, FAULT="exit-in-init")
    reports = list(tmp_path.rglob("report.json"))
    assert reports
    for path in reports:
        assert verdict(load_report(path)) == "incomplete"
        assert "exited" in load_report(path).implementation.unavailable
    for path in (*tmp_path.rglob("*.html"), *tmp_path.rglob("junit.xml")):
        assert "exited" in path.read_text()


@pytest.mark.parametrize("devices", [(), ("--device", "all")])
def test_a_candidate_that_cannot_be_loaded_replaces_the_old_reports(base, tmp_path, devices):
    run(*RUN, *ORPHANS, *devices)
    (tmp_path / "truncated.so").write_bytes(DRIVER.read_bytes()[:16])
    run(*RUN[:-1], tmp_path / "truncated.so", *ORPHANS, *devices, "--baseline", base, status=2)
    reports = list(tmp_path.rglob("report.json"))
    assert reports
    for path in reports:
        assert "cannot load the driver" in load_report(path).implementation.unavailable
        assert "No case could be compared." in path.with_suffix(".html").read_text()


def test_exploring_a_candidate_that_cannot_be_loaded_replaces_the_old_report(tmp_path):
    explore = (GREENCTS, "explore", "--adapter", "cuda", "--out", "out", "--driver")
    run(*explore, DRIVER, "--programs", "10")
    run(*explore, tmp_path / "missing.so", status=2)
    assert "cannot load the driver" in load_report("out").implementation.unavailable


@pytest.mark.parametrize("option", ["--contract", "--defect", "--profile"])
def test_a_mistyped_option_beside_a_good_driver_leaves_the_old_report(tmp_path, option):
    run(*RUN, *ORPHANS)
    stored = tmp_path / "greencts-out" / "report.json"
    before = stored.read_bytes()
    run(*RUN, *ORPHANS, option, "typo", status=2)
    assert stored.read_bytes() == before


@pytest.mark.parametrize("differs", [None, "suite_version", "contract"])
def test_a_report_that_lacks_its_cases_is_incomplete(base, tmp_path, differs):
    stored = json.loads((base / "report.json").read_text())
    stored["cases"] = [next(each for each in stored["cases"] if each["confinement"])]
    stored["runs"][0]["selected"] = [stored["cases"][0]["id"]]
    if differs:
        (stored if differs in stored else stored["implementation"])[differs] = "other"
    (tmp_path / "report.json").write_text(json.dumps(stored))
    assert verdict(load_report(tmp_path)) == "incomplete"
    run(GREENCTS, "compare", base, tmp_path, status=3)
    run(GREENCTS, "compare", tmp_path, base, status=3)


@pytest.mark.parametrize(("drivers", "status"), [("<595", 1), ("<13.3", 0)])
def test_a_range_waives_only_where_it_can_be_held_to_the_version(base, tmp_path, drivers, status):
    waiver = f"version: 1\nwaivers: [{{case: '*orphan*', reason: known, drivers: '{drivers}'}}]"
    (tmp_path / "waivers.yaml").write_text(waiver)
    options = (*ORPHANS, "--baseline", base, "--waivers", "waivers.yaml")
    shown = run(*RUN, *options, status=status, VERSION=13020, FAULT="orphan-crashes")
    assert ("it waives nothing" in shown) == (status == 1)


def test_a_corrupt_heap_costs_one_cell_and_not_the_others():
    run(
        *RUN, "--case", "lifecycle.orphaned_stream_is_refused", status=1, FAULT="orphan-frees-twice"
    )
    case = load_report("greencts-out").cases_by_id()["lifecycle.orphaned_stream_is_refused"]
    assert "SIGABRT, inside cuStreamQuery" in case.reason
    assert case.cells.names(["crash"]) == ["call=stream_query"]
    assert case.cells.names(["pass"])


def test_a_device_of_one_mp_crashes_no_case():
    run(*RUN, "--case", "api.split_granularity", status=3, FAULT="mp-count", N=1)
    case = load_report("greencts-out").cases_by_id()["api.split_granularity"]
    assert case.status == "inconclusive"
    assert "died" not in case.reason


@pytest.mark.parametrize("redirection", [">&-", ">/dev/full", "| true"])
def test_a_broken_standard_output_changes_no_status_and_loses_no_report(base, redirection):
    for command in ((GREENCTS, "compare", base, base), (*RUN, *ORPHANS)):
        run("bash", "-o", "pipefail", "-c", f"{shlex.join(map(str, command))} {redirection}")
    assert load_report("greencts-out").selected_ids()


def test_a_drivers_text_starts_no_line_of_the_log(base):
    name = "GPU\n::error::x\r##[error]y"
    shown = run(*RUN, *ORPHANS, "--baseline", base, DEVICE_NAME=name)
    assert "::error::x" in shown
    assert not [line for line in shown.splitlines() if line.lstrip().startswith(("::", "##["))]


def test_a_partition_that_is_slower_than_plain_streams_breaks_the_latency_promise(tmp_path):
    slow = (GREENCTS, "run", "--defect", "synchronise_waits_for_neighbours")
    assert "conformant, but latency is broken" in run(*slow).lower()
    assert "but latency is broken" in (tmp_path / "greencts-out" / "report.html").read_text()
    run(*slow, "--suite", "qos", "--enforce", "latency", status=1)


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"FAULT": "under-mps"}, "the device is shared through MPS"),
        ({"CUDA_MPS_ACTIVE_THREAD_PERCENTAGE": 50}, "CUDA_MPS_ACTIVE_THREAD_PERCENTAGE is set"),
        ({"CUDA_MPS_SM_PARTITION": "GPU-0/a"}, "CUDA_MPS_SM_PARTITION is set"),
    ],
)
def test_extra_mps_are_no_failure_under_mps_however_it_was_set_up(variables, cause):
    confined = "isolation.confined_to_its_mps"
    leaking = {"GREENCTS_DEFECT": "partition_has_no_effect"}
    run(*RUN, "--case", confined, status=1, **leaking)
    run(*RUN, "--case", confined, **variables)
    run(*RUN, "--case", confined, status=3, **leaking, **variables)
    report = load_report("greencts-out")
    assert f"which the documents allow while {cause}" in report.cases_by_id()[confined].reason
    assert any(cause in notice for notice in report.implementation.notices)


def test_a_service_excuses_nothing_under_a_contract_that_names_none(tmp_path):
    contract = tmp_path / "strict.json"
    contract.write_text(
        '{"version": 1, "extends": "cuda-13.1", "facts": {"sharing_service": null}}'
    )
    strict = (*RUN, "--contract", contract, "--case", "isolation.confined_to_its_mps")
    run(*strict, status=1, FAULT="under-mps", GREENCTS_DEFECT="partition_has_no_effect")
