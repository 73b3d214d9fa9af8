"""greencts mutate, and the catches that docs/requirements.md names."""

import json
import signal

import pytest
from fake_installation import case, wait_until

from greencts.mutation.defects import Defect
from greencts.mutation.score import Score
from greencts.mutation.trials import Result, Trial, Trials
from greencts_reports import Cells, Status
from greencts_reports.cells import Axis
from greencts_runner.catalogue import Requirement

BYSTANDERS = [case(f"qos.bystander_{number}", level="observe") for number in range(4)]


def meets(case_id, defects, **more):
    """A case that, with each of these defects, does as the value says."""
    return case(case_id, **{"with": defects}, **more)


def seed(fake, *names, hangs=()):
    defects = [
        {
            "name": name,
            "suite": "api",
            "profile": "fake",
            "sentence": f"The driver has {name}.",
            "hangs": name in hangs,
        }
        for name in names
    ]
    program = fake.home / "bin" / "greencts-defects"
    program.write_text(f"#!/bin/sh\ncat <<'END'\n{json.dumps(defects)}\nEND\n")
    program.chmod(0o755)


def mutate(fake, *options):
    done = fake.greencts("mutate", "--json", *options)
    score = json.loads(done.stdout)
    return done.returncode, {each["name"]: each for each in score["defects"]}, score


def test_a_quick_run_stops_at_the_first_catch_and_counts_no_other_suites(fake):
    seed(fake, "near", "far")
    fake.script(
        meets("api.first", {"near": "fail"}),
        meets("api.second", {"near": "fail"}),
        meets("events.other", {"near": "fail", "far": "fail"}),
    )
    status, defects, _ = mutate(fake, "--quick")
    assert status == 1
    assert {name: each["caught_by"] for name, each in defects.items()} == {
        "near": ["api.first"],
        "far": [],
    }
    assert mutate(fake, "--quick", "--strict", "--defect", "near")[0] == 0


def test_a_failure_a_crash_and_a_hang_all_catch_but_only_a_failure_trips(fake):
    seed(fake, "wrong", "fatal", "stuck", hangs=["stuck"])
    fake.script(
        meets("api.judges", {"wrong": "fail"}),
        meets("api.dies", {"fatal": "crash", "stuck": "hang"}),
        *BYSTANDERS,
    )
    status, defects, score = mutate(fake)
    assert status == 0
    assert {name: each["caught_by"] for name, each in defects.items()} == {
        "wrong": ["api.judges"],
        "fatal": ["api.dies"],
        "stuck": ["api.dies"],
    }
    assert {name: each["catches"][0]["status"] for name, each in defects.items()} == {
        "wrong": "fail",
        "fatal": "crash",
        "stuck": "timeout",
    }
    assert score["never_failed"] == ["api.dies"]
    assert mutate(fake, "--strict")[0] == 1
    assert not fake.survivors()


@pytest.mark.parametrize(
    "witness",
    [
        case("api.fails_anyway", "fail"),
        meets("api.loses_its_set_up", {"sly": "inconclusive"}),
        meets("api.fails_in_company", {"sly": "fail-after"}, after="qos.bystander_0"),
        meets("api.of_another_contract", {"sly": "fail"}, levels={"other": {"level": "must"}}),
    ],
    ids=lambda witness: witness["id"],
)
def test_what_is_no_catch_leaves_a_survivor(fake, witness):
    seed(fake, "sly")
    fake.script(*BYSTANDERS, witness)
    status, defects, score = mutate(fake)
    assert (status, defects["sly"]["caught_by"]) == (1, [])
    assert score["never_failed"] + score["not_covered"] == [witness["id"]]
    assert bool(score["not_covered"]) == ("core" not in witness["levels"])
    assert bool(score["unclean"]) == (witness["does"] == "fail")
    assert "Survivors (1):\n  sly  [api, on fake]\n    The driver has sly." in (
        fake.greencts("mutate").stdout
    )


def test_a_defect_that_breaks_most_cases_trips_none(fake):
    seed(fake, "ruin")
    fake.script(
        meets("api.one", {"ruin": "fail"}),
        meets("api.two", {"ruin": "inconclusive"}),
        BYSTANDERS[0],
    )
    status, defects, score = mutate(fake)
    assert (status, defects["ruin"]["broad"]) == (0, True)
    assert score["never_failed"] == ["api.one", "api.two"]


def test_a_defect_that_stops_the_driver_from_starting_survives(fake):
    seed(fake, "stillborn")
    fake.script(case("api.one"), init_with={"stillborn": "crash"})
    status, defects, _ = mutate(fake)
    assert (status, defects["stillborn"]["broad"]) == (1, True)
    assert "did not start" in defects["stillborn"]["blocked"][0]["message"]
    fake.script(case("api.one"), init="crash")
    assert fake.greencts("mutate").returncode == 3


def test_strict_wants_a_catch_in_the_defects_own_suite(fake):
    seed(fake, "stray")
    fake.script(meets("events.by_chance", {"stray": "fail"}), *BYSTANDERS)
    assert mutate(fake)[0] == 0
    done = fake.greencts("mutate", "--strict")
    assert done.returncode == 1
    assert "no case of their own suite catches (1):\n  stray" in done.stdout
    fake.script(meets("api.on_purpose", {"stray": "fail"}), *BYSTANDERS)
    assert mutate(fake, "--strict")[0] == 0


def test_some_defects_can_be_chosen_and_their_messages_shown(fake):
    seed(fake, "one_fault", "other_fault")
    fake.script(meets("api.one", {"one_fault": "fail"}), case("api.two"), *BYSTANDERS)
    done = fake.greencts("mutate", "--defect", "One-Fault", "--messages", "--strict")
    assert done.returncode == 0
    assert "fail api.one: 17 MPs, not 16" in done.stdout
    assert "api.two" not in done.stdout
    assert list(mutate(fake, "--suite", "api")[1]) == ["one_fault", "other_fault"]
    assert "The driver has other_fault." in fake.greencts("mutate", "--list").stdout


def test_bad_input_is_explained_before_anything_runs(fake):
    assert "build it first" in fake.greencts("mutate").stderr
    seed(fake, "one_fault")
    for options, advice in [
        (["--defect", "one_fualt"], "did you mean 'one_fault'"),
        (["--out", "bin"], "is a folder"),
    ]:
        done = fake.greencts("mutate", *options)
        assert (done.returncode, advice in done.stderr) == (2, True)
    assert not fake.begun()


def test_an_interrupted_run_leaves_no_score_and_no_worker(fake):
    seed(fake, *(f"fault_{number}" for number in range(50)))
    fake.script(case("api.slow", seconds=0.2))
    process = fake.start("mutate", "--out", "score.json", "--jobs", "1")
    wait_until(lambda: len(fake.begun()) > 1)
    process.send_signal(signal.SIGINT)
    process.communicate()
    assert process.returncode == 3
    assert len(fake.begun()) < 50
    assert not (fake.home / "score.json").exists()
    assert not fake.survivors()


def test_the_requirements_page_names_each_cases_catches(fake):
    seed(fake, "first", "second", "missed")
    fake.script(meets("api.sharp", {"first": "fail", "second": "crash"}), *BYSTANDERS)
    fake.greencts("mutate", "--out", "score.json")
    page = fake.greencts("list", "--markdown", "--catches", "score.json").stdout
    assert "| must: core |  | first, second |" in page
    assert "catch 2 of the 3." in page
    done = fake.greencts("list", "--markdown", "--catches", "script.json")
    assert (done.returncode, "is not what" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("failing", "idle"), [("1", ["dish=pie"]), ("0 1", ["dish=pie", "dish=soup"])]
)
def test_a_kind_is_earned_only_by_a_defect_that_no_other_kind_catches(failing, idle):
    axes = [Axis(name="held dish", kinds=["pie", "soup"])]
    clean = Result(Status.PASS, cells=Cells(axes=axes, by_status={"pass": "0 1"}))
    caught = Result(Status.FAIL, cells=Cells(axes=axes, by_status={"fail": failing}))
    trials = Trials("worker", [], 1, 1)
    trials.clean["fake"] = Trial("core", {"api.dines": clean})
    defect = Defect("cold_soup", "api", "fake", "The soup is cold.", kind="dish=soup")
    trials.defective[defect] = Trial("core", {"api.dines": caught})
    dines = Requirement("api.dines", "api", "It dines.", "", [], False, False, {})
    assert Score.of(trials, [dines]).idle_kinds == idle
