"""`pytest -p greencts_runner`, as a team would run it from a folder of its own."""

import os
import signal
import socket
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from fake_installation import ROOT, case, wait_until
from kit import BUILD, GREENCTS, run

from greencts_reports import load_report

PACKAGES = os.pathsep.join(str(ROOT / each) for each in ("harness", "reports", "tools"))
# tools/check names one that has the oldest pytest and xdist that we support.
PYTHONS = list(filter(None, (sys.executable, os.environ.get("GREENCTS_OLDEST_PYTHON"))))
REAL = {"emulated": False}
MIXED = (
    case("api.good", promise="queries"),
    case("api.bad", "fail", promise="queries"),
    case("qos.slow", "fail", level="should", promise="latency"),
    case("events.dies", "crash", promise="ordering"),
    case("isolation.confined", promise="confinement"),
)


class Team:
    def __init__(self, fake, python):
        self.fake, self.python = fake, python
        (fake.home / "share" / "greencts").mkdir(parents=True)
        (fake.home / "share" / "greencts" / "version").write_text("9.9.9\n")
        self.build = fake.home

    def spawn(self, *words, cwd=None):
        inherited = self.fake.environment(PYTHONPATH=PACKAGES, GREENCTS_BUILD_DIR=str(self.build))
        process = subprocess.Popen(
            # A shell's background job ignores SIGINT, and so would this child.
            ["env", "--default-signal=INT", self.python, *words],
            cwd=cwd or self.fake.home,
            env={name: value for name, value in inherited.items() if "PYTEST_" not in name},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.fake.started.append(process)
        return process

    def start(self, *words):
        plugin = ("-p", "greencts_runner", "--greencts-adapter=reference")
        return self.spawn("-m", "pytest", *plugin, "--junitxml=own.xml", *words)

    def pytest(self, *words, status):
        process = self.start(*words)
        shown = process.communicate(timeout=300)[0]
        assert process.returncode == status, shown
        assert "Traceback" not in shown
        assert "INTERNALERROR" not in shown
        return shown

    def outcomes(self):
        tests = ElementTree.parse(self.fake.home / "own.xml").iter("testcase")
        return {test.get("name"): outcome_of(test) for test in tests}

    def host(self, name):
        """Starts an execnet server on loopback, in a folder of its own, and returns its --tx."""
        with socket.create_server(("127.0.0.1", 0)) as free:
            address = f"127.0.0.1:{free.getsockname()[1]}"
        (self.fake.home / name).mkdir()
        words = ("-u", "-m", "execnet.script.socketserver", address)
        server = self.spawn(*words, cwd=self.fake.home / name)
        assert any("Entering Accept loop" in line for line in server.stdout)
        return f"--tx=socket={address}"


def outcome_of(test):
    for each in test:
        if each.tag in ("failure", "error", "skipped"):
            return "xfail" if each.get("type") == "pytest.xfail" else each.tag
    return "pass"


@pytest.fixture
def team(fake):
    return Team(fake, sys.executable)


@pytest.fixture(params=PYTHONS, ids=("current", "oldest")[: len(PYTHONS)])
def any_team(fake, request):
    return Team(fake, request.param)


def test_a_test_fails_where_the_run_would_and_the_reports_are_the_same(any_team, fake):
    fake.script(*MIXED)
    shown = any_team.pytest(status=1)
    assert any_team.outcomes() == {
        "api.good": "pass",
        "api.bad": "failure",
        "qos.slow": "xfail",
        "events.dies": "failure",
        "isolation.confined": "pass",
    }
    assert "| The driver keeps api.bad." in shown
    assert "--case api.bad" in shown
    assert fake.greencts("run", "--out", "direct").returncode == 1
    assert fake.statuses() == fake.statuses("direct")
    assert sorted(os.listdir(fake.home / "greencts-out")) == sorted(
        os.listdir(fake.home / "direct")
    )
    assert not fake.survivors()


@pytest.mark.parametrize(
    ("words", "status", "expected"),
    [
        (["-k", "api and not bad"], 0, ["api.good"]),
        (["-m", "should or isolation"], 0, ["qos.slow", "isolation.confined"]),
        (["-m", "must and promise_queries"], 1, ["api.good", "api.bad"]),
        (["greencts::qos.slow", "--greencts-enforce=latency"], 1, ["qos.slow"]),
    ],
)
def test_pytest_selects_the_cases(any_team, fake, words, status, expected):
    fake.script(*MIXED)
    any_team.pytest("--strict-markers", *words, status=status)
    assert list(any_team.outcomes()) == fake.report()["runs"][0]["selected"] == expected


def test_stopping_early_is_incomplete_and_only_the_failure_is_run_again(any_team, fake):
    fake.script(*MIXED)
    any_team.pytest("-x", status=1)
    assert fake.statuses()["isolation.confined"] == "not-run"
    assert fake.report()["runs"][0]["interrupted"]
    fake.script(case("api.good"), case("api.bad"), case("isolation.confined"))
    any_team.pytest("--lf", status=0)
    assert any_team.outcomes() == {"api.bad": "pass"}


def test_a_waived_or_known_failure_is_expected_and_a_new_one_is_not(team, fake):
    fake.script(case("api.bad", "fail"), case("isolation.confined"))
    fake.greencts("run", "--out", "old")
    waiver = "version: 1\nwaivers:\n  - {case: api.bad, reason: known, expires: 2999-01-01}\n"
    (fake.home / "waivers.yaml").write_text(waiver)
    team.pytest("--greencts-waivers=waivers.yaml", status=0)
    assert team.outcomes() == {"api.bad": "xfail", "isolation.confined": "pass"}
    fake.script(case("api.bad", "fail"), case("isolation.confined", "fail"))
    assert "Since the baseline" in team.pytest("--greencts-baseline=old", status=1)
    assert team.outcomes() == {"api.bad": "xfail", "isolation.confined": "failure"}


def test_what_was_not_judged_is_never_green(team, fake):
    fake.script(case("api.unsure", "inconclusive"), case("isolation.confined", levels={}))
    team.pytest(status=1)
    assert team.outcomes() == {"api.unsure": "failure", "isolation.confined": "skipped"}
    team.pytest("-m", "isolation", status=3)


def test_a_run_that_cannot_start_fails_a_test_and_replaces_the_old_report(team, fake):
    team.pytest(status=0)
    fake.script(absent_devices=[0])
    assert "no device answers" in team.pytest(status=1)
    assert list(team.outcomes().values()) == ["failure", "skipped"]
    assert "no device answers" in fake.report()["implementation"]["unavailable"]


@pytest.mark.parametrize(
    ("word", "cause"),
    [
        ("--greencts-repeat=0", "--greencts-repeat: '0' is not a whole number"),
        ("--greencts-waivers=missing.yaml", "missing.yaml"),
        ("greencts::api.frist", "api.first"),
    ],
)
def test_bad_usage_names_the_cause_and_runs_nothing(team, fake, word, cause):
    assert cause in team.pytest(word, status=4)
    assert not fake.begun()


def test_the_teams_own_tests_run_only_when_named_and_collecting_writes_nothing(team, fake):
    (fake.home / "test_own.py").write_text("def test_own():\n    assert False\n")
    assert "greencts::api.first" in team.pytest("--collect-only", "-q", status=0)
    assert not (fake.home / "greencts-out").exists()
    team.pytest(status=0)
    team.pytest("test_own.py", status=1)
    assert list(team.outcomes()) == ["test_own", "api.first", "isolation.confined"]


@pytest.mark.parametrize("words", [[], ["-n", "1"]])
def test_an_interrupt_keeps_what_was_found(team, fake, words):
    fake.script(case("api.first"), case("isolation.holds", awaits="go"))
    process = team.start(*words)
    out = fake.home / "greencts-out"
    wait_until(lambda: len(fake.begun()) == 2)
    wait_until(lambda: any('"case":' in each.read_text() for each in out.rglob("journal.jsonl")))
    process.send_signal(signal.SIGINT)
    assert process.wait(120) == 2
    assert fake.statuses() == {"api.first": "pass", "isolation.holds": "not-run"}
    wait_until(lambda: not fake.survivors())


def test_each_worker_tests_a_device_of_its_own_at_the_same_time(any_team, fake):
    meeting = case("isolation.meets", raises="here-{device}", awaits="here-{other}")
    fake.script(case("api.bad", "fail"), meeting, devices=2, implementation=REAL)
    any_team.pytest("-n", "2", "--dist", "each", status=1)
    for index in (0, 1):
        folder = f"greencts-out/device-{index}"
        assert fake.report(folder)["implementation"]["device"] == f"Fake {index}"
        assert list(fake.statuses(folder).values()) == ["fail", "pass"]
    assert "device-1/report.html" in (fake.home / "greencts-out" / "index.html").read_text()


def test_workers_take_turns_on_one_device_and_their_shares_make_one_report(any_team, fake):
    fake.script(*MIXED, implementation=REAL)
    any_team.pytest("-n", "2", status=1)
    assert len(fake.report()["runs"]) == 2
    assert list(fake.statuses().values()) == ["pass", "fail", "fail", "crash", "pass"]


def test_shares_of_devices_that_differ_give_no_verdict(team, fake):
    cases = [case(f"isolation.number_{number}") for number in range(4)]
    fake.script(*cases, devices=2, implementation=REAL)
    assert "devices that differ" in team.pytest("-n", "2", status=3)
    assert fake.report("greencts-out/device-0")["verdict"] == "incomplete"


def test_two_hosts_give_the_statuses_of_greencts_run(any_team, fake):
    any_team.build = BUILD
    target = ("defect=host_node_pins_later_kernels", "profile=h100", "enforce=all")
    direct = fake.home / "direct"
    selection = ("-k", "node or descriptor")
    run(GREENCTS, "run", *(f"--{each}" for each in target), *selection, "--out", direct, status=1)
    expected = {each.id: each.status for each in load_report(direct).cases}
    hosts = (any_team.host("first"), any_team.host("second"))
    options = [f"--greencts-{each}" for each in target]
    any_team.pytest("--dist=load", *hosts, *options, *selection, status=1)
    report = load_report(fake.home / "greencts-out")
    assert len(report.runs) == 2
    assert {each.id: each.status for each in report.cases} == expected
