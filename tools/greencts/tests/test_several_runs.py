"""Runs that share a device, and runs on several devices."""

import signal

import pytest
from fake_installation import case, wait_until

REAL = {"emulated": False}
# Neither device's run can end until the other's has begun.
HANDSHAKE = case("isolation.meets", raises="here-{device}", awaits="here-{other}")


@pytest.mark.parametrize(("second_adapter", "early_starts"), [("./gpu.so", 1), ("./alias.so", 2)])
def test_two_runs_on_one_real_device_take_turns(fake, second_adapter, early_starts):
    fake.script(case("isolation.holds", awaits="go"), implementation=REAL)
    first = fake.start("run", "--out", "first", "--adapter", "./gpu.so")
    wait_until(fake.begun)
    second = fake.start("run", "--out", "second", "--adapter", second_adapter)
    assert "Waiting for another run" in second.stdout.readline()
    assert (len(fake.begun()), len(fake.log("describe"))) == (1, early_starts)
    (fake.home / "go").touch()
    assert (first.wait(120), second.wait(120)) == (0, 0)
    assert [entry["event"] for entry in fake.log("begin", "exit")] == ["begin", "exit"] * 2


def test_a_killed_run_gives_up_its_turn(fake):
    fake.script(case("isolation.holds", "hang"), implementation=REAL)
    first = fake.start("run", "--out", "first")
    wait_until(fake.begun)
    first.kill()
    fake.script(implementation=REAL)
    assert fake.greencts("run", "--out", "second").returncode == 0


def test_emulated_runs_take_no_lock(fake):
    fake.script(case("isolation.holds", awaits="go"))
    runs = [
        fake.start("run", "--out", out, "--adapter", "./model.so") for out in ("first", "second")
    ]
    wait_until(lambda: len(fake.begun()) == 2)
    (fake.home / "go").touch()
    assert [run.wait(120) for run in runs] == [0, 0]


def test_all_devices_are_tested_at_the_same_time(fake):
    pytest.importorskip("xdist")
    fake.script(case("api.bad", "fail"), HANDSHAKE, devices=2, implementation=REAL)
    done = fake.greencts("run", "--device", "all", "--out", "out")
    assert done.returncode == 1
    assert "on device 1" in done.stdout
    for index in (0, 1):
        assert fake.report(f"out/device-{index}")["implementation"]["device"] == f"Fake {index}"
        assert list(fake.statuses(f"out/device-{index}").values()) == ["fail", "pass"]
    assert "device-1/report.html" in (fake.home / "out" / "index.html").read_text()


def test_one_missing_device_makes_the_whole_incomplete(fake):
    fake.script(devices=2, absent_devices=[1])
    done = fake.greencts("run", "--device", "all", "--out", "out")
    assert done.returncode == 3
    assert "device 1: no device answers" in done.stderr
    assert fake.report("out/device-0")["verdict"] == "conformant"


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_no_worker_of_any_device_outlives_the_runner(fake, number):
    pytest.importorskip("xdist")
    fake.script(case("api.first"), case("isolation.holds", awaits="go"), devices=2)
    process = fake.start("run", "--device", "all", "--timeout", "600")
    wait_until(lambda: len(fake.begun()) == 4)
    process.send_signal(number)
    assert process.wait(120) == (3 if number == signal.SIGTERM else -number)
    wait_until(lambda: not fake.survivors())
    (fake.home / "go").touch()
    assert fake.greencts("run", "--device", "all", "--resume").returncode == 0
    assert fake.begun().count("api.first") == 2
