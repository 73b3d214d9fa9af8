"""Interrupts and kills, and what `--resume` makes of them."""

import os
import random
import shutil
import signal
import time
from pathlib import Path

import pytest
from fake_installation import case, wait_until

from greencts_runner.journal import read_journal

BLOCKED = [case("api.first"), case("api.blocks", awaits="go"), case("isolation.last")]


def interrupt(fake, number=signal.SIGKILL, *options):
    process = fake.start("run", *options)
    wait_until(lambda: "api.blocks" in fake.begun())
    # To the whole group, as a terminal sends Ctrl-C.
    os.killpg(process.pid, number)
    process.communicate(timeout=120)
    (fake.home / "go").touch()
    return process.returncode


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_a_true_report_that_resume_finishes(fake, number):
    fake.script(*BLOCKED)
    assert interrupt(fake, number) == 3
    assert fake.survivors() == []
    assert fake.report()["verdict"] == "incomplete"
    assert list(fake.statuses().values()) == ["pass", "not-run", "not-run"]
    assert fake.greencts("run", "--resume").returncode == 0
    assert fake.report()["verdict"] == "conformant"
    assert fake.begun().count("api.first") == 1


def test_a_kill_leaves_no_worker_and_no_earlier_verdict(fake):
    fake.greencts("run")
    fake.script(case("api.blocks", "hang-deaf"))
    interrupt(fake)
    wait_until(lambda: not fake.survivors())
    assert not (fake.home / "greencts-out" / "report.json").exists()


def test_a_kill_while_the_driver_hangs_in_init_leaves_no_earlier_results(fake):
    fake.greencts("run")
    fake.script(init="hang")
    process = fake.start("run")
    wait_until(lambda: len(fake.log("describe")) == 2)
    process.kill()
    process.wait()
    assert not (fake.home / "greencts-out" / "report.json").exists()
    fake.script(case("api.first", "fail"))
    assert fake.greencts("run", "--resume").returncode == 1


def test_bad_usage_leaves_earlier_results_alone(fake):
    fake.greencts("run")
    before = fake.report()
    assert fake.greencts("run", "--device", "9").returncode == 2
    assert fake.report() == before


def test_a_failure_survives_a_kill_during_its_second_attempt(fake):
    fake.script(case("api.bad", "fail-then-hang"))
    process = fake.start("run")
    wait_until(lambda: fake.begun() == ["api.bad"] * 2)
    process.kill()
    fake.script(case("api.bad"))
    assert fake.greencts("run", "--resume").returncode == 1


@pytest.mark.parametrize(
    ("change", "options", "named"),
    [
        ("upgraded", [], "driver version: was 1.0, is now 2.0"),
        ("libfake.so", [], "Driver file SHA-256"),
        ("nothing", ["--seed", "3"], "--seed"),
        ("nothing", ["--defect", "leak"], "defect"),
        ("nothing", ["--suite", "api"], "select"),
        ("lib/libgreencts-adapter-reference.so", [], "adapter SHA-256"),
    ],
)
def test_resume_refuses_to_mix_two_runs(fake, change, options, named):
    (fake.home / "libfake.so").write_text("one build")
    fake.script(*BLOCKED, implementation={"driver_library": "libfake.so"})
    interrupt(fake, signal.SIGTERM)
    before = fake.report()
    (fake.home / change).write_text("another build")
    done = fake.greencts("run", "--resume", *options)
    assert done.returncode == 2
    assert named in done.stderr
    assert fake.report() == before


def test_a_torn_last_line_is_dropped_but_other_damage_is_refused(fake):
    fake.script(*BLOCKED)
    interrupt(fake)
    journal = fake.home / "greencts-out" / "journal.jsonl"
    journal.write_text(journal.read_text() + '{"case":{"id":"api.blo')
    assert fake.greencts("run", "--resume").returncode == 0
    journal.write_text(journal.read_text().replace('"case"', "garbage", 1))
    done = fake.greencts("run", "--resume")
    assert done.returncode == 2
    assert "journal.jsonl: line 2" in done.stderr
    assert fake.greencts("run").returncode == 0


def test_after_a_lost_device_resume_tries_the_suspect_last(fake):
    fake.script(case("api.first"), case("api.suspect", raises="unplugged"), case("isolation.last"))
    assert fake.greencts("run").returncode == 3
    (fake.home / "unplugged").unlink()
    fake.script(case("api.first"), case("api.suspect"), case("isolation.last"))
    assert fake.greencts("run", "--resume").returncode == 0
    assert fake.begun()[-2:] == ["isolation.last", "api.suspect"]


def test_a_version_1_journal_is_still_read(tmp_path):
    shutil.copy(Path(__file__).with_name("journal-v1.jsonl"), tmp_path / "journal.jsonl")
    contents = read_journal(tmp_path)
    assert {key: each.status for key, each in contents.cases.items()} == {
        "api.first": "pass",
        "api.bad": "crash",
    }
    assert contents.implementation.driver_version == "1.0"


@pytest.mark.parametrize("batch", range(5))
def test_fifty_kills_at_random_moments_resume_to_the_same_statuses(fake, batch):
    fake.script(
        *(case(f"api.c{n}", seconds=0.01) for n in range(6)),
        case("api.fails", "fail"),
        case("errors.crashes", "crash", own_process=True),
        case("events.unsure", "inconclusive"),
        case("events.not_held", levels={}),
        *(case(f"isolation.c{n}", seconds=0.01) for n in range(6)),
    )

    def start(out):
        """Returns once Python's own start-up, in which nothing can be lost, is over."""
        workers = len(fake.log("start"))
        process = fake.start("run", "--out", out)
        wait_until(lambda: len(fake.log("start")) > workers)
        return process

    undisturbed = start("undisturbed")
    began = time.monotonic()
    undisturbed.communicate(timeout=120)
    duration = time.monotonic() - began
    chance = random.Random(batch)
    for kill in range(10):
        out = f"killed-{kill}"
        process = start(out)
        time.sleep(chance.uniform(0, duration))
        process.send_signal(chance.choice([signal.SIGKILL] * 2 + [signal.SIGTERM, signal.SIGINT]))
        assert "Traceback" not in process.communicate(timeout=120)[1]
        wait_until(lambda: not fake.survivors())
        assert fake.greencts("run", "--out", out, "--resume").returncode == 1
        assert fake.statuses(out) == fake.statuses("undisturbed")
