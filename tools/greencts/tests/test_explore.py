"""`greencts explore`, on the built reference."""

import json
import signal
import subprocess

import pytest
from kit import BUILD, GREENCTS, ROOT, run

from greencts_reports import Cells, from_json

PROFILES = sorted(path.stem for path in ROOT.glob("reference/profiles/*.json"))
DROPPED_WAIT = ("--profile", "h100", "--defect", "only_ordering_converted_wait")


def explore(out, *options, status=0, programs=600):
    said = run(
        GREENCTS, "explore", "--programs", str(programs), "--out", out, *options, status=status
    )
    return json.loads((out / "report.json").read_text()), said


def findings(report):
    return {case["id"]: case for case in report["cases"] if case.get("program")}


def measured(report, name):
    return report["cases"][-1]["measurements"][name]["value"]


@pytest.mark.parametrize("profile", PROFILES)
def test_the_reference_gives_no_finding_and_no_verdict_of_conformance(profile, tmp_path):
    report, said = explore(tmp_path, "--profile", profile)
    assert findings(report) == {}
    assert measured(report, "programs") == 600
    assert measured(report, "cells reached") > 50
    assert report["verdict"] == "incomplete"
    assert "600 programs" in said
    assert "only generated programs ran" in (tmp_path / "report.html").read_text().lower()


def test_one_seed_gives_the_same_cells_and_another_does_not(tmp_path):
    cells = [explore(tmp_path, "--seed", seed)[0]["cases"][0]["cells"] for seed in "112"]
    assert cells[0] == cells[1] != cells[2]


def test_a_finding_is_counted_once_steered_around_and_replayed(tmp_path):
    report, _ = explore(tmp_path, *DROPPED_WAIT, status=1, programs=2000)
    assert measured(report, "programs") >= 2000
    assert 1 <= len(findings(report)) <= 3
    assert all("converted_wait" in name for name in findings(report))
    for program in tmp_path.glob("findings/*.gcts"):
        run(GREENCTS, "replay", program, *DROPPED_WAIT, status=1)
        run(GREENCTS, "replay", program, "--profile", "h100")
        assert "cuCtxWaitEvent" in program.with_suffix(".cu").read_text()
    assert len(list(tmp_path.glob("findings/*.gcts"))) == len(findings(report))


def test_each_copy_of_a_reproducer_names_its_own_file(tmp_path):
    explore(tmp_path, *DROPPED_WAIT, "--findings", "1", status=1)
    for folder in ("findings", "reproducers"):
        [source] = (tmp_path / folder).glob("*.cu")
        [command] = [line for line in source.read_text().splitlines() if "./a.out" in line]
        assert source.name in command.split()


def test_the_recorded_commands_keep_every_option(tmp_path):
    options = (
        "--findings",
        "1",
        "--timeout",
        "20.5",
        "--enforce",
        "ordering",
        "--threshold",
        "2.5",
    )
    report, _ = explore(tmp_path, *DROPPED_WAIT, *options, status=1)
    assert set(options) <= set(report["runs"][0]["command"].split())
    [finding] = findings(report).values()
    assert "--timeout 20.5" in finding["repeat"]


def test_a_new_run_clears_old_findings_but_not_the_users_programs(tmp_path):
    explore(tmp_path, *DROPPED_WAIT, "--findings", "1", status=1)
    (tmp_path / "findings" / "mine.gcts").write_text("version 1\n")
    explore(tmp_path, programs=10)
    assert [path.name for path in (tmp_path / "findings").iterdir()] == ["mine.gcts"]


def test_a_baseline_and_waivers_tell_known_findings_from_new_ones(tmp_path):
    bad, clean, again = tmp_path / "bad", tmp_path / "clean", tmp_path / "again"
    report, _ = explore(bad, *DROPPED_WAIT, status=1)
    explore(clean, "--profile", "h100")
    run(GREENCTS, "compare", clean, bad, status=1)
    run(GREENCTS, "compare", bad, clean)
    run(GREENCTS, "report", clean, bad, "--html", tmp_path / "both.html")
    assert (
        findings(explore(again, *DROPPED_WAIT, "--baseline", bad)[0]).keys()
        == findings(report).keys()
    )

    mended, _ = explore(again, "--profile", "h100", "--baseline", bad)
    assert {case["status"] for case in findings(mended).values()} == {"pass"}

    waivers = tmp_path / "waivers.yaml"
    waivers.write_text(run(GREENCTS, "draft-waivers", bad))
    explore(again, *DROPPED_WAIT, "--waivers", waivers)
    said = run(GREENCTS, "run", "-k", "quick_start", "--waivers", waivers, "--out", again)
    assert "no case has this id" not in said


def test_an_interrupt_leaves_a_true_report(tmp_path):
    command = [GREENCTS, "explore", *DROPPED_WAIT, "--seconds", "600", "--out", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline().startswith("found ")
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=60)
    assert process.returncode == 1
    report = json.loads((tmp_path / "report.json").read_text())
    assert report["runs"][0]["interrupted"]
    assert findings(report)


def test_a_lost_device_leaves_a_true_report(tmp_path, monkeypatch):
    """The worker's file goes while the first one runs, so no other can start."""
    from greencts.installation import Installation
    from greencts.main import main
    from greencts_runner.exploring.coverage import Coverage

    prefix = tmp_path / "prefix"
    (prefix / "bin").mkdir(parents=True)
    (prefix / "lib").symlink_to(BUILD / "lib")
    worker = prefix / "bin" / "greencts-worker"
    worker.symlink_to(BUILD / "bin" / "greencts-worker")
    add = Coverage.add
    monkeypatch.setattr(Coverage, "add", lambda *cells: (worker.unlink(True), add(*cells)))
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    status = main(Installation(prefix, "0"), ["explore", "--seconds=600", f"--out={tmp_path}"])
    assert status == 3
    report = json.loads((tmp_path / "report.json").read_text())
    assert report["runs"][0]["device_lost"]
    assert measured(report, "programs") > 0


def test_a_run_that_cannot_start_leaves_no_old_report(tmp_path):
    explore(tmp_path, programs=10)
    run(GREENCTS, "explore", "--adapter", "musa", "--out", tmp_path, status=3)
    report = json.loads((tmp_path / "report.json").read_text())
    assert (report["verdict"], report["cases"]) == ("incomplete", [])
    assert "libmusa" in report["implementation"]["unavailable"]


def test_a_driver_that_lacks_a_core_call_is_explored_with_the_others(tmp_path):
    profile = tmp_path / "early.json"
    profile.write_text('{"version": 1, "base": "h100", "contract": "cuda-12.4"}')
    run(GREENCTS, "explore", "--profile", profile, "--programs", "2000", "--out", tmp_path)
    cases = json.loads((tmp_path / "report.json").read_text())["cases"]
    assert {"group", "remainder"} <= {
        name.partition(", ")[0].removeprefix("context=")
        for name in from_json(Cells, cases[-1]["cells"]).names(["pass"])
    }
