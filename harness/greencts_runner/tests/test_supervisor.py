"""The supervisor against a worker that really crashes, hangs, floods and lies."""

import subprocess
import sys

import pytest
from fake_installation import ROOT, case, wait_until

from greencts_reports import InputError, Status
from greencts_runner.catalogue import load_catalogue
from greencts_runner.errors import AbsentError, UnusableError
from greencts_runner.supervisor import Policy, Supervisor
from greencts_runner.target import Target
from greencts_runner.worker import OUTPUT_TAIL_BYTES, Worker, WorkerFaultError

# Long enough for a scripted pass on a loaded machine; each scripted hang costs this much.
HANG = 2


def statuses(cases):
    return [each.status for each in cases.values()]


def test_the_worker_that_describes_runs_every_case(fake, monkeypatch):
    monkeypatch.setenv("GTEST_FILTER", "-*")
    fake.script(*(case(f"api.c{n}") for n in range(5)))
    supervisor, cases = fake.supervise()
    assert statuses(cases) == ["pass"] * 5
    assert supervisor.pool.timing.worker_starts == len(fake.log("start")) == 1
    assert all(entry["gtest"] == [] for entry in fake.log("begin"))
    assert supervisor.pool.notices == []


@pytest.mark.parametrize(
    ("fault", "status", "reason"),
    [
        (case("api.bad", "fail"), "fail", "17 MPs"),
        (case("api.bad", "crash"), "crash", "SIGABRT"),
        (case("api.bad", "exit-0"), "crash", "exited with status 0"),
        (case("api.bad", "leave-child"), "crash", "exited with status 0"),
        (case("api.bad", "close-pipe"), "crash", "closed its pipe"),
        (case("api.bad", "garble"), "crash", "not JSON"),
        (case("api.bad", "flood-results"), "crash", "a line without end"),
        (case("api.bad", result={"id": "api.first"}), "crash", "for api.first"),
        (case("api.bad", result={"status": "not-run"}), "crash", "unknown status"),
        (case("api.bad", result={"healthy": None}), "crash", "no valid `healthy`"),
        (case("api.bad", result={"failures": [{}]}), "crash", "a pass with failures"),
        (case("api.bad", result={"measurements": {"m": 3}}), "crash", "measurements.m"),
        (case("api.bad", "hang"), "timeout", "no answer in 2 s"),
        (case("api.bad", "hang-deaf"), "timeout", "no answer in 2 s"),
        (case("api.bad", "flood-forever"), "timeout", "no answer in 2 s"),
    ],
    ids=lambda value: value["does"] if isinstance(value, dict) else "",
)
def test_a_fault_is_blamed_on_its_case_and_the_run_goes_on(fake, fault, status, reason):
    fake.script(case("api.first"), fault, case("api.last"))
    _, cases = fake.supervise(timeout=HANG if status == "timeout" else 60, retry=False)
    assert statuses(cases) == ["pass", status, "pass"]
    assert reason in cases["api.bad"].reason
    assert len(cases["api.bad"].output) <= OUTPUT_TAIL_BYTES
    pids = {entry["case"]: entry["pid"] for entry in fake.log("begin")}
    assert pids["api.bad"] != pids["api.last"]
    wait_until(lambda: not fake.survivors())


def test_a_crash_and_a_hang_keep_their_last_calls_and_output(fake):
    fake.script(case("api.crash", "crash"), case("api.hang", "hang"))
    _, cases = fake.supervise(timeout=HANG, retry=False)
    assert cases["api.crash"].calls == cases["api.hang"].calls == ["fakeLaunch(7) = ?"]
    assert "about to fall" in cases["api.crash"].output


def test_a_newer_driver_is_only_observed_where_the_version_matters(fake):
    fake.script(case("api.a", "crash", version_sensitive=True), case("api.b", "crash"), newer=True)
    _, cases = fake.supervise(retry=False)
    assert [each.level for each in cases.values()] == ["observe", "must"]


def test_printed_results_are_not_results(fake):
    fake.script(case("api.loud", "flood", result={"status": "fail", "reason": "true result"}))
    _, cases = fake.supervise(retry=False)
    assert (cases["api.loud"].status, cases["api.loud"].reason) == ("fail", "true result")


@pytest.mark.parametrize(
    ("settings", "error", "text"),
    [
        ({"open": "absent"}, AbsentError, "libfake.so.1"),
        ({"open": "refused"}, InputError, "libfake.so.1"),
        ({"open": "unusable"}, UnusableError, "libfake.so.1"),
        ({"open": "exit-0"}, UnusableError, "status 0 while opening the adapter"),
        ({"init": "crash"}, UnusableError, "SIGABRT while initialising the driver"),
        ({"init": "hang"}, UnusableError, "no answer"),
        ({"init": "garble"}, UnusableError, "garbled"),
        ({"implementation": {"mp_count": "many"}}, UnusableError, "mp_count"),
    ],
)
def test_a_driver_that_cannot_start_is_not_blamed_on_a_case(fake, settings, error, text):
    fake.script(**settings)
    with pytest.raises(error, match=text):
        fake.supervise(start_timeout=HANG if text == "no answer" else 60)
    assert fake.begun() == fake.survivors() == []


@pytest.mark.parametrize(("action", "notice"), [("hang-deaf", "hung"), ("crash", "SIGABRT")])
def test_trouble_at_exit_is_noticed_and_changes_no_result(fake, action, notice):
    fake.script(case("api.bad", "fail"), case("api.good"), exit=action)
    supervisor, cases = fake.supervise(exit_timeout=HANG)
    assert statuses(cases) == ["fail", "pass"]
    assert notice in supervisor.pool.notices[0]
    assert fake.survivors() == []


def test_no_case_starts_until_the_last_worker_has_gone(fake):
    fake.script(case("api.a", result={"retire": True}), case("api.b"), exit_seconds=0.5)
    fake.supervise(exit_timeout=60)
    assert [entry["event"] for entry in fake.log("begin", "exit")] == ["begin", "exit"] * 2


def test_a_failure_is_run_again_alone(fake):
    fake.script(case("api.first"), case("api.bad", "fail"), case("api.last"))
    supervisor, cases = fake.supervise()
    assert (cases["api.bad"].attempts, cases["api.bad"].mark) == (["fail", "fail"], None)
    assert supervisor.pool.timing.worker_starts == 3


@pytest.mark.parametrize(
    ("bad", "mark", "after"),
    [
        (case("api.bad", "fail-once"), "flaky", None),
        (case("api.bad", "fail-after", after="api.first"), "order-dependent", ["api.first"]),
    ],
)
def test_a_failure_that_then_passes_stands_and_is_marked(fake, bad, mark, after):
    fake.script(case("api.first"), bad)
    supervisor, cases = fake.supervise()
    result = cases["api.bad"]
    assert (result.status, result.attempts, result.mark) == ("fail", ["fail", "pass"], mark)
    assert supervisor.fails_after.get("api.bad") == after


def test_own_process_cases_cost_one_start_each_and_may_run_before_init(fake):
    fake.script(
        case("errors.bad", "crash", own_process=True),
        case("api.first"),
        case("errors.good", own_process=True, before_init=True),
        case("errors.not_held", own_process=True, levels={}),
        case("api.second"),
    )
    _, cases = fake.supervise()
    assert fake.begun() == ["api.first", "api.second", "errors.bad", "errors.good"]
    assert (len(fake.log("start")), len(fake.log("describe"))) == (3, 2)
    assert cases["errors.bad"].attempts == ["crash"]
    not_held = cases["errors.not_held"]
    assert (not_held.status, not_held.level) == ("unsupported", "observe")


def test_isolate_gives_each_case_a_process(fake):
    fake.script(case("api.a"), case("api.b"), case("api.c"))
    fake.supervise(isolate=True)
    assert len({entry["pid"] for entry in fake.log("begin")}) == len(fake.log("start")) == 3


def test_repeat_fills_attempts_and_any_failure_stands(fake):
    fake.script(case("api.good"), case("api.flaky", "fail-once"))
    _, cases = fake.supervise(repeat=3)
    assert cases["api.good"].attempts == ["pass"] * 3
    flaky = cases["api.flaky"]
    assert (flaky.status, flaky.attempts, flaky.mark) == ("fail", ["fail", "pass", "pass"], "flaky")


def test_a_case_that_breaks_only_its_process_does_not_pass(fake):
    fake.script(case("api.first"), case("api.bad", result={"healthy": False}), case("api.last"))
    supervisor, cases = fake.supervise()
    assert statuses(cases) == ["pass", "inconclusive", "pass"]
    assert supervisor.lost is None


# An unplugged device no longer describes itself; a wedged one does, but runs nothing.
@pytest.mark.parametrize("loss", ["unplugged", "wedged"])
def test_a_lost_device_ends_the_run_and_fails_no_case(fake, loss):
    fake.script(case("api.first"), case("api.loses", raises=loss), case("api.last"))
    supervisor, cases = fake.supervise()
    assert statuses(cases) == ["pass", "inconclusive", "not-run"]
    assert supervisor.lost
    assert "api.last" not in fake.begun()


def test_a_driver_replaced_during_the_run_ends_it(fake):
    fake.script(case("api.first", "fail", raises="upgraded"), case("api.last"))
    supervisor, cases = fake.supervise()
    assert statuses(cases) == ["fail", "not-run"]
    assert "driver version changed from 1.0 to 2.0" in supervisor.lost


def test_the_supervisor_needs_no_pytest():
    program = "import sys, greencts_runner.supervisor; sys.exit('pytest' in sys.modules)"
    path = {"PYTHONPATH": f"{ROOT}/harness:{ROOT}/reports"}
    assert subprocess.run([sys.executable, "-c", program], env=path, check=False).returncode == 0


def test_a_crash_in_our_own_code_is_not_the_drivers_failure(fake):
    fake.script(case("api.ours", "crash-in-own-code"), case("api.next"))
    _, cases = fake.supervise()
    assert (cases["api.ours"].status, cases["api.next"].status) == ("inconclusive", "pass")
    assert "in GreenCTS's own code" in cases["api.ours"].reason


def test_a_racy_case_passes_only_by_passing_in_many_processes(fake):
    racy = {"racy": True, "own_process": True}
    fake.script(case("api.sound", **racy), case("api.races", "fail-in-a-later-process", **racy))
    _, cases = fake.supervise()
    assert (cases["api.sound"].status, cases["api.races"].status) == ("pass", "fail")
    assert len({each["pid"] for each in fake.log("begin") if each["case"] == "api.sound"}) == 8


@pytest.mark.parametrize(("does", "status"), [("pass", "pass"), ("hang", "timeout")])
def test_progress_starts_the_time_limit_again(fake, does, status):
    fake.script(case("qos.long", does, steps=5 * HANG, own_process=True))
    assert statuses(fake.supervise(timeout=HANG)[1]) == [status]


@pytest.mark.parametrize(("confirmed", "runs"), [(Status.FAIL, 1), (None, 2)])
def test_a_failure_that_was_confirmed_elsewhere_is_not_run_again(fake, confirmed, runs):
    fake.script(case("api.bad", "fail"))
    (wanted,) = load_catalogue(str(fake.worker)).requirements
    with Supervisor(Target(str(fake.worker)), Policy()) as supervisor:
        result = supervisor.run(wanted, confirm=lambda _: confirmed)
    assert (result.attempts, len(fake.begun())) == (["fail", "fail"], runs)


def test_a_worker_that_reads_no_command_times_out_however_long_that_is(fake):
    fake.script(open="hang")
    with pytest.raises(WorkerFaultError, match="no answer"):
        Worker(Target(str(fake.worker))).ask({"check": "x" * 1_000_000}, 0.2)
