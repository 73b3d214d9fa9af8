import dataclasses
import itertools
import json
import math

import pytest
from report_samples import AXES, FIXTURES, case, crossed, report, timing

from greencts_reports import (
    DRIVER_DIGEST,
    Better,
    InputError,
    Measurement,
    apply_gate,
    baseline_verdict,
    compare,
    comparison_exit_status,
    comparison_text,
    exit_status,
    from_json,
    verdict,
)

STATUSES = ["pass", "fail", "crash", "timeout", "unsupported", "inconclusive", "not-run"]
# A row for each old status of a must case, and a column for each new one.
MUST_CHANGES = """
    same    regressed     regressed     regressed     regressed unjudged unjudged
    fixed   still-failing regressed     regressed     regressed unjudged unjudged
    fixed   changed       still-failing regressed     regressed unjudged unjudged
    fixed   changed       regressed     still-failing regressed unjudged unjudged
    new     regressed     regressed     regressed     same      changed  changed
    changed regressed     regressed     regressed     regressed same     changed
    no-baseline regressed regressed     regressed     same      changed  same
"""


def change(old, new, **tested):
    """How the one case changed; None is an absent case."""
    before, after = report(*filter(None, [old])), report(*filter(None, [new]), **tested)
    return next((each.change for each in compare(before, after).differences), "same")


def moved(old, new, **tested):
    return change(case(measurements={"m": old}), case(measurements={"m": new}), **tested)


@pytest.mark.parametrize(
    ("pair", "expected"),
    list(zip(itertools.product(STATUSES, repeat=2), MUST_CHANGES.split(), strict=True)),
)
def test_every_pair_of_statuses(pair, expected):
    assert change(case(status=pair[0]), case(status=pair[1])) == expected


@pytest.mark.parametrize(
    ("status", "observed"),
    [
        ("fail", "new-failure"),
        ("crash", "regressed"),
        ("timeout", "regressed"),
        ("unsupported", "removed"),
    ],
)
def test_a_should_case_regresses_and_an_observe_case_only_by_dying(status, observed):
    assert change(case(level="should"), case(status=status, level="should")) == "regressed"
    assert change(case(level="observe"), case(status=status, level="observe")) == observed


def test_a_new_case_regresses_only_if_it_breaks_conformance():
    assert change(None, case(status="fail")) == "regressed"
    assert change(None, case(status="fail", level="should")) == "new-failure"
    assert change(None, case()) == "new"
    assert change(case(status="fail", level="should"), case(status="fail")) == "regressed"


def test_a_missing_case_is_lost_evidence_within_one_suite_version():
    assert change(case(), None) == "unjudged"
    assert change(case(), None, contract="cuda-13.1") == "unjudged"
    assert change(case(), None, suite_version="2.0") == "removed"
    assert change(case(level="observe"), None) == "removed"


def test_what_another_contract_or_device_does_not_hold_is_not_a_regression():
    dropped = case(status="unsupported", level="observe")
    assert change(case(), dropped, contract="cuda-13.1") == "removed"
    assert change(case(), dropped, adapter="other", contract="core") == "removed"
    for older in ("core", "cuda-12.6"):
        assert change(case(), dropped, contract=older) == "unjudged"
    assert change(case(), dropped, contract="cuda-13.1", contract_published=False) == "unjudged"
    assert change(case(), case(status="unsupported"), device="Other") == "removed"
    assert change(case(), case(status="fail"), device="Other", contract="core") == "regressed"


def test_a_crash_in_a_newly_supported_feature_leads_the_list_and_does_not_gate():
    old = report(case("api.a", "fail"), case("api.b", "unsupported", "observe"), case("api.c"))
    cases = case("api.a"), case("api.b", "crash", "should"), case("api.c", "unsupported", "observe")
    gated = apply_gate(report(*cases, contract="cuda-13.1"), old)
    assert [d.change for d in gated.baseline.differences] == ["new-failure", "fixed", "removed"]
    assert comparison_exit_status(gated) == 0
    assert comparison_text(gated).endswith(
        "1 fixed. 1 new failure outside the release gate. 1 passing case now unsupported or gone.\n"
    )


def test_a_sweep_regresses_at_a_new_point_even_as_others_are_fixed():
    old = report(case(status="fail", points=["n=2", "n=4"]))
    [fewer] = compare(old, report(case(status="fail", points=["n=2"]))).differences
    [other] = compare(old, report(case(status="fail", points=["n=8"]))).differences
    assert (fewer.change, fewer.details[0]) == ("still-failing", "no longer fails at n=4")
    assert (other.change, other.details[0]) == ("regressed", "now also fails at n=8")


def test_observations_are_listed_and_never_gate():
    old, new = report(case(observed={"step": "8"})), report(case(observed={"step": "2"}))
    gated = apply_gate(new, old)
    assert gated.baseline.differences[0].details == ["step: 8 -> 2"]
    assert comparison_exit_status(gated) == 0


def test_observations_that_moved_alike_share_a_line():
    old, new = (report(case(observed={"copy": code, "wait": code})) for code in "AB")
    assert compare(old, new).differences[0].details == ["copy, wait: A -> B"]


def test_differences_come_worst_first():
    old = report(case("api.a", "fail"), case("api.b", level="should"), case("api.c"), case("api.d"))
    new = report(
        case("api.a"),
        case("api.b", "crash", "should"),
        case("api.c", "fail"),
        case("api.d", "crash"),
    )
    assert [d.case for d in compare(old, new).differences] == ["api.d", "api.c", "api.b", "api.a"]


def test_runs_that_vary_by_a_fifth_raise_nothing_and_half_as_slow_again_is_caught():
    medians = [30 * (1 + seed / 45) for seed in range(10)]
    runs = [timing(median, seed) for seed, median in enumerate(medians)]
    assert {moved(*pair) for pair in itertools.permutations(runs, 2)} == {"same"}
    for run, median in zip(runs, medians, strict=True):
        assert moved(run, timing(median * 1.5, seed=99)) == "slower"
        assert moved(timing(median * 1.5, seed=99), run) == "faster"


def slowed(measurement, factor):
    return dataclasses.replace(
        measurement,
        value=measurement.value * factor,
        interval=tuple(end * factor for end in measurement.interval),
        samples=[sample * factor for sample in measurement.samples],
    )


def test_real_latencies_raise_nothing_until_the_critical_kernel_is_half_as_slow_again():
    """The fixture holds qos.five_arrangements' "both green" from separate runs on an H100."""
    stored = json.loads((FIXTURES / "h100-critical-latency.json").read_text())
    runs = [from_json(Measurement, each) for each in stored]
    assert len(runs) == 5
    for old, new in itertools.permutations(runs, 2):
        assert (moved(old, new), moved(old, slowed(new, 1.5))) == ("same", "slower")


@pytest.mark.parametrize(
    ("unit", "better", "old", "new", "expected"),
    [
        ("us", "lower", 3, 7, "same"),
        ("ms", "lower", 0.003, 0.007, "same"),
        ("us", "lower", 16, 24, "same"),
        ("us", "lower", 9, 18, "slower"),
        ("x", "lower", 1.0, 1.5, "same"),
        ("x", "higher", 240, 100, "slower"),
        ("%", "lower", 1, 4, "same"),
        ("MiB", "lower", 0, 4, "slower"),
        ("MiB", "lower", -4, -4.1, "same"),
        ("GB/s", "higher", 100, 140, "faster"),
        ("us", "neither", 30, 3000, "same"),
        ("us", "lower", 30, math.nan, "changed"),
    ],
)
def test_thresholds(unit, better, old, new, expected):
    pair = (Measurement(unit=unit, better=Better(better), value=each) for each in (old, new))
    assert moved(*pair) == expected


def test_a_move_within_the_noise_or_on_another_device_is_not_a_regression():
    assert moved(timing(100, spread=0.9), timing(150, spread=0.9)) == "same"
    assert moved(timing(100), timing(150)) == "slower"
    assert moved(timing(100), timing(150), device="Other") == "same"


def test_the_threshold_can_be_set():
    old, new = (report(case(measurements={"m": timing(each)})) for each in (100, 150))
    assert not compare(old, new, 2).differences
    with pytest.raises(InputError, match="factor of at least 1"):
        compare(old, new, 0.3)


def test_with_a_baseline_the_exit_status_speaks_of_regression():
    known = apply_gate(report(case(status="fail")), report(case(status="fail")))
    assert (verdict(known), baseline_verdict(known)) == ("not-conformant", "no-regression")
    assert exit_status(known) == 0
    warned = apply_gate(report(case(status="fail", level="should")), report(case(level="should")))
    assert (verdict(warned), baseline_verdict(warned)) == ("conformant", "regressed")
    assert exit_status(warned) == 1


@pytest.mark.parametrize("status", ["inconclusive", "not-run"])
def test_a_pass_that_goes_unjudged_is_incomplete(status):
    gated = apply_gate(report(case(status=status, level="should")), report(case(level="should")))
    assert exit_status(gated) == comparison_exit_status(gated) == 3


def test_a_filtered_run_passes_its_own_gate_but_not_a_whole_comparison():
    gated = apply_gate(report(case(), confined="not-run", selected=["api.a"]), report(case()))
    assert (exit_status(gated), comparison_exit_status(gated)) == (0, 3)


def test_different_footings_are_stated():
    new = report(device="Other", contract="core", suite_version="2.0")
    new.runs[0].settings = {"MPS": "on"}
    notes = " ".join(compare(report(), new).notes)
    for subject in ("devices differ", "contracts differ", "suite versions differ", "MPS differs"):
        assert subject in notes


def test_a_new_driver_file_or_suite_commit_is_stated_only_where_the_version_hides_it():
    old, rebuilt, next_release = report(), report(), report(driver_version="595")
    for each, stamp in ((old, "a"), (rebuilt, "b"), (next_release, "b")):
        each.runs[0].settings = {DRIVER_DIGEST: stamp}
    assert compare(old, next_release).notes == []
    old.runs[0].suite_commit, rebuilt.runs[0].suite_commit = "1f", "2e"
    commits, files = compare(old, rebuilt).notes
    assert ("commits differ (1f and 2e)" in commits, "driver files differ" in files) == (True, True)


def test_what_cannot_be_compared_is_refused():
    with pytest.raises(InputError, match="the baseline is emulated"):
        compare(report(emulated=True), report())
    explored = report(case("explore.a"))
    explored.cases.pop()
    with pytest.raises(InputError, match="share nothing"):
        compare(explored, report())


def test_a_known_failure_regresses_when_another_of_its_cells_fails():
    old = crossed(AXES, fail="0.0 0.1", pass_="1.0 1.1")
    assert change(old, old) == "still-failing"
    assert change(old, crossed(AXES, fail="0.0 0.1 1.1", pass_="1.0")) == "regressed"


def test_a_cell_that_names_no_kind_is_refused():
    with pytest.raises(InputError, match="not one kind from each"):
        crossed(AXES, fail="0.0 0.2")


def test_a_run_of_one_point_cannot_be_compared():
    with pytest.raises(InputError, match="one point"):
        compare(report(case()), report(case(point="work=fill")))
