"""Workers start during long cases, and never where that could change a verdict."""

import pytest
from fake_installation import case, wait_until

CONFINED = case("isolation.confined", promise="ordering")
SHORT = [case(f"api.short{n}") for n in range(3)]


def long_case(attached, **more):
    return case("api.long", lasts_until={"attached": attached}, then_seconds=0.5, **more)


def own(count, **more):
    return [case(f"errors.own{n}", own_process=True, **more) for n in range(count)]


def pids(fake, event):
    return [entry["pid"] for entry in fake.log(event)]


def pid_by_case(fake):
    return {entry["case"]: entry["pid"] for entry in fake.log("begin")}


def test_own_process_cases_run_early_in_spares_and_the_shared_worker_goes_on(fake):
    fake.script(long_case(4), CONFINED, *own(3), spares=True)
    result = fake.greencts("run")
    assert result.returncode == 0
    assert fake.begun() == ["api.long", "errors.own0", "errors.own1", CONFINED["id"], "errors.own2"]
    ran_in = pid_by_case(fake)
    assert ran_in["api.long"] == ran_in[CONFINED["id"]]
    assert [ran_in[f"errors.own{n}"] for n in range(3)] == pids(fake, "attached")[:3]
    assert result.stdout.index(CONFINED["id"]) < result.stdout.index("errors.own0")
    assert fake.report()["runs"][0]["worker_starts"] == len(fake.log("start")) == 5
    assert fake.survivors() == []


def test_no_more_than_six_spares_wait(fake):
    fake.script(long_case(6), *own(9), spares=True)
    fake.greencts("run")
    events = [entry["event"] for entry in fake.log("attach", "end")]
    assert events.index("end") == 6


@pytest.mark.parametrize(
    "trait", [{"timed": True}, {"racy": True}, {"promise": "latency"}, {"promise": "lifecycle"}]
)
def test_nothing_starts_during_a_case_that_needs_quiet(fake, trait):
    busy = case("api.busy", lasts_until={"attach": 1})
    quiet = case("qos.quiet", seconds=0.2, **trait)
    fake.script(busy, quiet, CONFINED, spares=True, attach_seconds=1)
    fake.greencts("run")
    log = [(each["event"], each.get("case")) for each in fake.log("begin", "attach", "attached")]
    began = log.index(("begin", "qos.quiet"))
    assert log[began - 1][0] == "attached"
    assert log[began + 1][0] == "begin"


def test_a_spare_measures_the_device_only_while_no_other_starts_or_exits(fake):
    failing = case("api.bad", "fail", lasts_until={"attach": 2})
    fake.script(failing, CONFINED, *SHORT, spares=True, attach_seconds=0.3, exit_seconds=0.3)
    fake.greencts("run")
    spares, busy, checked = set(pids(fake, "attach")), set(), 0
    for entry in fake.log("attach", "attached", "dismissed", "exit", "describe"):
        if entry["event"] in ("attach", "dismissed"):
            busy.add(entry["pid"])
        elif entry["event"] != "describe":
            busy.remove(entry["pid"])
        elif entry["pid"] in spares:
            assert not busy
            checked += 1
    assert checked >= 2


@pytest.mark.parametrize(("allowed", "options"), [(False, []), (True, ["--isolate"])])
def test_no_spare_starts_unless_the_worker_and_the_user_allow_it(fake, allowed, options):
    fake.script(case("api.long", seconds=0.5), CONFINED, *own(2), spares=allowed)
    assert fake.greencts("run", *options).returncode == 0
    assert fake.log("attach") == []


@pytest.mark.parametrize(("attach", "cause"), [("unusable", "exclusive"), ("crash", "SIGABRT")])
def test_a_spare_that_cannot_start_is_noticed_once_and_changes_no_result(fake, attach, cause):
    long = case("api.long", lasts_until={"attach": 1}, then_seconds=0.5)
    fake.script(long, CONFINED, *own(2), spares=True, attach=attach)
    assert fake.greencts("run").returncode == 0
    (notice,) = fake.report()["implementation"]["notices"]
    assert cause in notice
    assert len(fake.log("attach")) == 1


def test_no_waiting_worker_is_trusted_after_a_fault_of_the_device(fake):
    breaks = own(1, result={"healthy": False})
    fake.script(long_case(4), CONFINED, *SHORT, *breaks, spares=True)
    fake.greencts("run")
    assert fake.begun()[1] == "errors.own0"
    earlier = {pids(fake, "start")[0], *pids(fake, "attached")[:4]}
    assert pid_by_case(fake)[CONFINED["id"]] not in earlier
    assert fake.statuses()[CONFINED["id"]] == "pass"


def test_no_spare_outlives_an_interrupted_run(fake):
    fake.script(case("api.hangs", "hang"), CONFINED, *SHORT, spares=True)
    process = fake.start("run")
    wait_until(lambda: len(fake.log("attached")) >= 2)
    process.terminate()
    process.communicate()
    assert fake.survivors() == []
