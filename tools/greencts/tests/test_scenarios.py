"""`run --scenario`, with the built worker on the emulated H100."""

import json
import re
import shlex
from pathlib import Path

import pytest
from kit import GREENCTS, ROOT, run

from greencts_reports import InputError, load_report
from greencts_runner.scenario_file import load_scenarios

SAMPLE = Path(__file__).with_name("scenario-v1.yaml")
TEXT = SAMPLE.read_text()
DECODE = (ROOT / "docs/scenarios/decode.yaml").read_text()


def try_scenario(folder, text, *options, status=0):
    folder.mkdir(exist_ok=True)
    (folder / "mine.yaml").write_text(text)
    words = ["--scenario", folder / "mine.yaml", "-k", "scenario", "--out", folder, *options]
    shown = run(GREENCTS, "run", "--profile", "h100", *words, status=status)
    [case] = [each for each in load_report(folder).cases if each.is_scenario()]
    return case, shown


def value(case, start):
    return next(each for name, each in case.measurements.items() if name.startswith(start)).value


@pytest.mark.parametrize(
    "example", sorted(ROOT.glob("docs/scenarios/*.yaml")), ids=lambda p: p.stem
)
def test_each_example_meets_its_target(example, tmp_path):
    case, shown = try_scenario(tmp_path, example.read_text())
    assert (case.id, case.level, case.status) == (f"qos.scenario_{example.stem}", "should", "pass")
    assert f"Meets its target on {case.observed['split']}" in shown
    page = (tmp_path / "report.html").read_text()
    for title in ('id="scenarios"', "Latency over time", "Latency histogram", "for each split"):
        assert title in page


@pytest.mark.parametrize(("target", "split"), [(900, 8), (600, 16), (300, 24), (220, 32)])
def test_the_sweep_names_the_split_that_leaves_the_background_most(target, split, tmp_path):
    case, _ = try_scenario(tmp_path, DECODE.replace(": 600", f": {target}"))
    assert case.observed["split"] == f"{split} + {132 - split} MPs"
    assert value(case, "p99") <= target


@pytest.mark.parametrize("kernel", ["spin", "compute", "memory", "l2", "host_memory"])
def test_each_kernel_takes_the_time_that_was_asked(kernel, tmp_path):
    text = TEXT.replace("spin, microseconds: 20, blocks: 16", f"{kernel}, microseconds: 70")
    case, _ = try_scenario(tmp_path, text)
    assert value(case, "critical kernel alone") == pytest.approx(70, rel=0.02)
    assert value(case, "background kernel alone") == pytest.approx(1000, rel=0.02)


def test_a_target_that_no_split_meets_fails_and_gates_when_enforced(tmp_path):
    text = DECODE.replace(": 600", ": 120") + "    arrivals_per_second: 1000\n"
    case, shown = try_scenario(tmp_path, text, "--enforce", "latency", status=1)
    assert (case.status, case.failures[0].expected) == ("fail", "at most 120")
    assert "split" not in case.observed
    assert f"Misses its target on {case.observed['nearest split']}" in shown
    run(*shlex.split(case.repeat), "--out", tmp_path / "again")
    assert load_report(tmp_path / "again").cases_by_id()[case.id].status == "fail"


def test_a_stall_counts_for_every_arrival_that_it_delays(tmp_path):
    """One launch in eight stalls for three periods, so over a quarter are due during a stall."""
    case, _ = try_scenario(tmp_path, TEXT, "--defect", "one_launch_in_eight_stalls")
    [histogram] = [each for each in case.figures if "histogram" in each.title]
    late = sum(point.y for point in histogram.lines[0].points if point.x > 500)
    assert (case.status, late) == ("fail", pytest.approx(375, abs=5))


def test_an_overloaded_partition_counts_the_arrivals_that_never_ran(tmp_path):
    case, _ = try_scenario(tmp_path, TEXT.replace("microseconds: 20,", "microseconds: 5000,"))
    assert case.status == "fail"
    assert case.measurements["p99 latency on 16 + 116 MPs"].count == 1000
    assert value(case, "largest") > 500_000


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (
            "seconds: 1\n",
            "seconds: 0.5\n",
            "500 samples are too few .* `seconds: 0.6`",
        ),
        ("partition: 16", "partition: 132", "the largest partition .* has 128"),
    ],
)
def test_what_cannot_be_judged_is_inconclusive(old, new, reason, tmp_path):
    case, _ = try_scenario(tmp_path, TEXT.replace(" " + old, " " + new), status=3)
    assert case.status == "inconclusive"
    assert re.search(reason, case.reason)


def test_a_long_run_keeps_its_figures_small(tmp_path):
    case, _ = try_scenario(tmp_path, TEXT.replace(" seconds: 1\n", " seconds: 100\n"))
    assert case.measurements["p99 latency on 16 + 116 MPs"].count == 100_000
    assert sum(len(line.points) for each in case.figures for line in each.lines) < 500
    assert not any(each.samples for each in case.measurements.values())


def test_a_baseline_holds_a_scenario_and_notices_an_edit(tmp_path):
    try_scenario(tmp_path / "old", TEXT)
    gate = ("--baseline", tmp_path / "old")
    try_scenario(tmp_path / "new", TEXT, *gate)
    try_scenario(tmp_path / "new", TEXT, *gate, "--defect", "green_launch_is_slow", status=1)
    _, shown = try_scenario(tmp_path / "new", TEXT.replace(": 100}", ": 900}"), *gate, status=3)
    assert "the scenario was edited" in shown


def test_resuming_refuses_an_edited_scenario(tmp_path):
    try_scenario(tmp_path, TEXT)
    _, shown = try_scenario(tmp_path, TEXT.replace(": 100}", ": 900}"), "--resume", status=2)
    assert "--scenario: was" in shown


def test_every_device_runs_it(tmp_path):
    options = ["--scenario", SAMPLE, "-k", "scenario", "--device", "all", "--out", tmp_path]
    run(GREENCTS, "run", "--profile", "h100", *options)
    assert load_report(tmp_path / "device-1").cases_by_id()["qos.scenario_sample"].status == "pass"


def test_list_shows_its_sentence():
    assert (
        "On 16 MPs, a 20 us spin kernel of 16 blocks that arrives 1000 times a second for 1 s has "
        "a p50 latency of at most 50 us and a p99 latency of at most 100 us, beside a 1000 us "
        "compute kernel that never stops."
    ) in run(GREENCTS, "list", "--scenario", SAMPLE, "-k", "scenario")


def test_version_1_opens_whole():
    assert [json.loads(each) for each in load_scenarios([str(SAMPLE)])] == [
        {
            "name": "sample",
            "critical": {"kernel": "spin", "microseconds": 20, "blocks": 16},
            "background": {"kernel": "compute", "microseconds": 1000, "blocks": 0},
            "targets": [[50, 50], [99, 100]],
            "partition": 16,
            "arrivals_per_second": 1000,
            "seconds": 1,
        }
    ]


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n\r\n").encode("utf-16"),
        TEXT.upper().encode(),
        TEXT.replace("blocks", "grid").replace("arrivals_per_second", "rate").encode(),
    ],
    ids=["bom", "utf-16", "upper case", "synonyms"],
)
def test_a_file_as_people_save_it_gives_the_same(data, tmp_path):
    (tmp_path / "saved.yaml").write_bytes(data)
    assert load_scenarios([str(tmp_path / "saved.yaml")]) == load_scenarios([str(SAMPLE)])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (TEXT, "", "is empty"),
        ("version: 1", "version: 2", "line 1: has version 2, and this release reads 1"),
        ("version: 1\n", "", "the file has no 'version'"),
        ("partition", "partiton", "line 7: unknown key 'partiton'; did you mean 'partition'"),
        ("spin", "memroy", "line 4: critical.kernel cannot be 'memroy'; did you mean 'memory'"),
        (
            ": 20,",
            ": 20us,",
            "microseconds must be a number from 1 to 100,000, not '20us'",
        ),
        (": 20,", ": nan,", "critical.microseconds must be a number"),
        (": 1000}", ": 1e9}", "background.microseconds must be a number from 50 to 100,000"),
        ("partition: 16", "partition: 1.5", "partition must be a whole number"),
        ("sample", "$(reboot)", "line 3: name must be"),
        ("{p50_microseconds: 50, p99_microseconds: 100}", "{}", "line 6: target is empty"),
        ("{kernel: compute, microseconds: 1000}", "compute", "background must be a mapping"),
        ("    target", "    # target", "a scenario has no 'target'"),
        ("    critical", "\tcritical", "indent with spaces"),
        (TEXT, TEXT + TEXT.partition("scenarios:\n")[2], "'sample' is that of an earlier"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_file_names_the_key_and_the_cause(old, new, message, tmp_path):
    (tmp_path / "bad.yaml").write_text(TEXT.replace(old, new))
    with pytest.raises(InputError, match=f"bad.yaml: .*{re.escape(message)}"):
        load_scenarios([str(tmp_path / "bad.yaml")])


def test_a_bad_file_is_exit_status_2(tmp_path):
    (tmp_path / "bad.yaml").write_text(TEXT.replace("spin", "spun"))
    assert "critical.kernel" in run(GREENCTS, "run", "--scenario", tmp_path / "bad.yaml", status=2)
