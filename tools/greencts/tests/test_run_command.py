"""`greencts run`, as a user types it."""

import json
import re
import shlex
import subprocess
from pathlib import Path

import pytest
from fake_installation import case

CONFINED = case("isolation.confined")


def test_a_good_run_writes_three_files_and_says_it_was_emulated(fake):
    done = fake.greencts("run", "--adapter", "reference", "--out", "out dir")
    assert done.returncode == 0
    assert fake.report("out dir")["verdict"] == "conformant"
    assert all((fake.home / "out dir" / name).exists() for name in ("report.html", "junit.xml"))
    assert "[2/2] pass" in done.stdout
    assert "(emulated)" in done.stdout
    assert str(fake.home / "out dir" / "report.html") in done.stdout
    [run] = fake.report("out dir")["runs"]
    assert list(run["time_spent"]) == ["worker starts", "cases", "the rest"]
    assert run["worker_starts"] == 1


@pytest.mark.parametrize(
    ("cases", "status", "verdict"),
    [
        ([case("api.a", "fail"), CONFINED], 1, "not-conformant"),
        ([case("api.a", "fail", "should"), CONFINED], 0, "conformant"),
        ([case("api.a", "inconclusive"), CONFINED], 3, "incomplete"),
        ([case("api.a", "inconclusive"), case("api.b", "crash"), CONFINED], 1, "not-conformant"),
        ([CONFINED, case("api.a", level="observe", raises="unplugged")], 3, "incomplete"),
    ],
)
def test_exit_status_and_verdict(fake, cases, status, verdict):
    fake.script(*cases)
    assert fake.greencts("run").returncode == status
    assert fake.report()["verdict"] == verdict


def test_the_summary_puts_the_worst_first_and_keeps_driver_text_inert(fake):
    fake.script(case("api.warns", "fail", "should"), case("api.breaks", "crash"), CONFINED)
    text = fake.greencts("run").stdout
    assert text.index("CRASH api.breaks") < text.index("FAIL api.warns") < text.index("Verdict")
    assert "about to fall" in text
    assert "\x1b" not in text


@pytest.mark.parametrize(
    ("options", "ran"),
    [
        (["--suite", "API"], ["api.split", "api.split_more"]),
        (["--suite", "qos,isolation"], ["qos.quick", "isolation.confined"]),
        (["-k", "split and not more"], ["api.split"]),
        (["--case", "api.split"], ["api.split"]),
    ],
)
def test_a_filtered_run_speaks_of_its_cases(fake, options, ran):
    fake.script(case("api.split"), case("api.split_more"), case("qos.quick"), CONFINED)
    assert fake.greencts("run", *options).returncode == 0
    assert fake.begun() == ran
    assert fake.report()["verdict"] == "incomplete"
    assert list(fake.statuses().values()).count("not-run") == 4 - len(ran)


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["rnu"], 2, "did you mean 'run'"),
        (["run", "--adapter", "refrence"], 2, "did you mean 'reference'"),
        (["run", "--suite", "isolaton"], 2, "did you mean 'isolation'"),
        (["run", "--case", "api.frist"], 2, "did you mean 'api.first'"),
        (["run", "--basline", "x"], 2, "did you mean '--baseline'"),
        (["run", "-k", "a and"], 2, "-k"),
        (["run", "--timeout", "nan"], 2, "not a number above 0"),
        (["run", "--repeat", "0"], 2, "not a whole number"),
        (["run", "--device", "4"], 2, "there is no device 4"),
        (["run", "--baseline", ""], 2, "empty"),
        (["run", "--baseline", "none.json"], 2, "none.json"),
        (["run", "--out", "script.json"], 2, "script.json"),
        (["run", "-k", "nothing"], 3, "no case is selected"),
    ],
)
def test_bad_usage_runs_nothing(fake, words, status, message):
    done = fake.greencts(*words)
    assert (done.returncode, fake.begun()) == (status, [])
    assert message in done.stderr


def test_an_absent_driver_says_what_was_sought_and_leaves_no_old_verdict(fake):
    fake.greencts("run")
    fake.script(open="absent")
    done = fake.greencts("run")
    assert done.returncode == 3
    assert "libfake.so.1" in done.stderr
    assert "libfake.so.1" in fake.report()["implementation"]["unavailable"]


def test_one_seed_gives_one_order_and_one_report(fake):
    declared = [f"isolation.c{n}" for n in range(12)]
    fake.script(*map(case, declared))

    def run(out):
        fake.greencts("run", "--seed", "7", "--out", out)
        report = fake.report(out)
        for part in (*report["runs"], *report["cases"]):
            for wall_time in ("started", "seconds", "time_spent"):
                part.pop(wall_time, None)
        return report

    assert run("first") == run("second")
    assert fake.begun()[:12] == fake.begun()[12:] != declared
    assert list(fake.statuses("first")) == declared
    assert fake.log("start")[0]["options"]["--seed"] == "7"


def test_the_repeat_command_repeats_an_order_dependent_failure(fake):
    fake.script(case("api.first"), case("api.bad", "fail-after", after="api.first"), CONFINED)
    fake.greencts("run", "--out", "first", "--defect", "it's; $odd")
    command = fake.report("first")["cases"][1]["repeat"]
    assert "it's; $odd" in shlex.split(command)
    again = subprocess.run(command, shell=True, cwd=fake.home, capture_output=True, check=False)
    assert again.returncode == 1
    assert list(fake.statuses().values()) == ["pass", "fail", "not-run"]
    assert fake.report()["implementation"]["defect"] == "it's; $odd"


def test_the_users_pytest_settings_have_no_effect(fake):
    (fake.home / "pytest.ini").write_text("[pytest]\naddopts = --collect-only\n")
    (fake.home / "conftest.py").write_text("raise SystemExit(9)\n")
    (fake.home / "json.py").write_text("raise SystemExit(9)\n")
    done = fake.greencts("run", PYTEST_ADDOPTS="-k nothing", PYTEST_PLUGINS="no_such_plugin")
    assert done.returncode == 0
    assert len(fake.begun()) == 2


def test_a_closed_terminal_does_not_stop_the_run(fake):
    process = fake.start("run")
    process.stdout.close()
    process.stderr.close()
    assert process.wait(timeout=120) == 0
    assert fake.report()["verdict"] == "conformant"


def test_a_baseline_makes_the_status_speak_of_regression(fake):
    fake.script(case("api.known", "fail"), case("api.other"), CONFINED)
    assert fake.greencts("run", "--out", "old").returncode == 1
    assert fake.greencts("run", "--baseline", "old").returncode == 0
    fake.script(case("api.known", "fail"), case("api.other", "fail"), CONFINED)
    assert fake.greencts("run", "--baseline", "old").returncode == 1
    before = fake.report("old")
    assert fake.greencts("run", "--baseline", "old/report.json", "--out", "old").returncode == 2
    assert fake.report("old") == before


def test_a_baseline_that_does_not_fit_still_leaves_the_report(fake):
    fake.script(implementation={"emulated": False})
    fake.greencts("run", "--out", "real")
    fake.script()
    assert fake.greencts("run", "--baseline", "real").returncode == 2
    assert fake.report()["verdict"] == "conformant"


def test_benchmarks_are_attached(fake):
    row = {"name": "create", "real_time": 2.5, "time_unit": "us", "iterations": 9}
    (fake.home / "bench.json").write_text(json.dumps({"context": {}, "benchmarks": [row]}))
    assert fake.greencts("run", "--benchmarks", "bench.json").returncode == 0
    assert [each["name"] for each in fake.report()["benchmarks"]] == ["create"]


def test_a_real_run_records_its_driver_and_settings(fake):
    (fake.home / "libfake.so").write_bytes(b"abc")
    tool = fake.home / "bin" / "nvidia-smi"
    tool.write_text("#!/bin/sh\necho 'name, mig.mode.current'; echo 'Fake, Disabled'\n")
    tool.chmod(0o755)
    driver = {"emulated": False, "contract": "cuda-13.0", "driver_library": "libfake.so"}
    text = (Path(__file__).parents[3] / "vendors/cuda/contracts/cuda-12.4.json").read_text()
    record = json.loads(re.sub(r"(?m)^ *//.*", "", text))["record"]
    fake.script(implementation=driver, record=record)
    fake.greencts("run", PATH=str(tool.parent), CUDA_LAUNCH_BLOCKING="1", CUDA_SECRET="hidden")
    [run] = fake.report()["runs"]
    assert run["settings"]["Driver file SHA-256"].startswith("ba7816bf")
    assert run["settings"]["CUDA_LAUNCH_BLOCKING"] == "1"
    assert run["settings"]["CUDA_DEVICE_MAX_CONNECTIONS"] == "(unset)"
    assert run["settings"]["MIG"] == "Disabled"
    assert "Fake, Disabled" in next(iter(run["vendor_tools"].values()))
    assert "hidden" not in json.dumps(run)
