"""The command line with the built worker and the real cases, on the emulated reference."""

import json
import re
import signal
import subprocess

import pytest
from fake_installation import wait_until
from kit import BUILD, GREENCTS, run

from greencts_runner.target import Target
from greencts_runner.worker import Worker

STRAY = ("run", "--defect", "last_group_has_a_stray_mp", "--seed", "5")


def without_host_readings(folder):
    report = json.loads((folder / "report.json").read_text())
    for record in (*report["cases"], *report["runs"]):
        for name in ("seconds", "started", "time_spent"):
            record.pop(name, None)
    # The heap is real, not emulated: even the length of the current folder's name moves it.
    [heap] = [case for case in report["cases"] if case["id"] == "lifecycle.host_memory_stays_level"]
    del heap["figures"], heap["measurements"]
    return report


@pytest.fixture(scope="module")
def stray(tmp_path_factory):
    """The folder of an undisturbed run of a driver that lets work stray."""
    home = tmp_path_factory.mktemp("stray")
    run(GREENCTS, *STRAY, status=1, cwd=home)
    return home / "greencts-out"


@pytest.mark.parametrize("name_length", [1, 40])
def test_the_same_seed_gives_the_same_report_in_any_folder(stray, tmp_path, name_length):
    home = tmp_path / ("x" * name_length)
    home.mkdir()
    run(GREENCTS, *STRAY, status=1, cwd=home)
    assert without_host_readings(home / "greencts-out") == without_host_readings(stray)


def test_the_page_leads_with_every_kind_of_picture_and_is_under_2_mb(stray):
    page = (stray / "report.html").read_text("utf-8")
    pictures = page[page.index('<section id="pictures">') : page.index('<section id="cases">')]
    kinds = re.findall(r'<figure class="(\w+)"', pictures)
    assert kinds == ["distribution", "mp_map", *["timeline"] * 2, *["series"] * 4]
    for words in (
        "#qos.five_arrangements",
        "Stray: 1 MP",
        "Scaling",
        "throughput",
        "memory",
    ):
        assert words in pictures
    assert len(page.encode()) < 2_000_000


def test_drafted_waivers_open_the_gate(stray, tmp_path):
    run(GREENCTS, "draft-waivers", stray, "--out", "waivers.yaml", cwd=tmp_path)
    shown = run(GREENCTS, *STRAY, "--waivers", "waivers.yaml", cwd=tmp_path)
    assert "Verdict: not-conformant" in shown


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGKILL])
def test_a_killed_run_resumes_to_the_same_statuses(stray, tmp_path, sent):
    journal = tmp_path / "greencts-out" / "journal.jsonl"
    with subprocess.Popen([GREENCTS, *STRAY], cwd=tmp_path, stdout=subprocess.DEVNULL) as process:
        wait_until(lambda: journal.exists() and journal.read_bytes().count(b"\n") > 10)
        process.send_signal(sent)
    run(GREENCTS, *STRAY, "--resume", status=1, cwd=tmp_path)
    resumed, undisturbed = (
        {case["id"]: case["status"] for case in without_host_readings(folder)["cases"]}
        for folder in (journal.parent, stray)
    )
    assert resumed == undisturbed


def test_a_crash_names_the_call_that_did_not_return(tmp_path):
    options = ("--defect", "split_in_place_crashes", "--case", "errors.split_in_place")
    shown = run(GREENCTS, "run", *options, cwd=tmp_path)
    assert "the worker died of SIGSEGV, inside split_by_count" in shown


def test_the_attempt_that_records_a_failure_also_confirms_it(tmp_path):
    options = ("--defect", "other_threads_are_not_confined", "--profile", "h100")
    case_id = "isolation.same_mps_from_another_thread"
    run(GREENCTS, "run", *options, "--case", case_id, status=1, cwd=tmp_path)
    report = json.loads((tmp_path / "greencts-out" / "report.json").read_text())
    [case] = [each for each in report["cases"] if each["id"] == case_id]
    assert case["attempts"] == ["fail", "fail"]
    assert case["reproducer"]
    assert report["runs"][0]["worker_starts"] == 2


def test_a_worker_that_attached_early_describes_and_runs_as_usual():
    worker = Worker(Target(str(BUILD / "bin" / "greencts-worker")))
    assert worker.receive(60)["event"] == "ready"
    assert worker.ask({"attach": True}, 60) == {"event": "attached"}
    assert worker.ask({"describe": True}, 60)["allows_spares"] is False
    assert worker.run("isolation.confined_to_its_mps", 60)["status"] == "pass"
    worker.stop(0)
