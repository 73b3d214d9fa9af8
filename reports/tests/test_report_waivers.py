import datetime

import pytest
from report_samples import AXES, FIXTURES, HOSTILE, case, crossed, report, timing

from greencts_reports import (
    InputError,
    Waiver,
    apply_gate,
    baseline_verdict,
    comparison_html,
    comparison_text,
    draft_waivers,
    exit_status,
    gate_verdict,
    load_waivers,
    verdict,
    waivers_text,
)
from greencts_reports.driver_ranges import in_range

SAMPLE = (FIXTURES / "waivers-v1.yaml").read_text()
TODAY = datetime.date(2027, 3, 31)


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "waivers.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_waivers(path)

    return load


def test_the_version_1_sample_loads():
    first, second = load_waivers(FIXTURES / "waivers-v1.yaml")
    assert first == Waiver(
        case="errors.split_in_place",
        reason="No caller splits in place.",
        link="https://bugs.example.com/1234",
        expires="2099-03-31",
        drivers=">=580, <595",
        covers=["crash"],
    )
    assert second == Waiver(case="lifecycle.leak", reason=second.reason)


@pytest.mark.parametrize(
    ("status", "fields", "state", "code", "fix"),
    [
        ("fail", {}, "applied", 0, ""),
        ("crash", {"expires": "2027-03-31", "drivers": "580"}, "applied", 0, ""),
        ("fail", {"expires": "2027-03-30"}, "expired", 1, "move 'expires'"),
        ("fail", {"drivers": ">=595"}, "other-driver", 1, "widen the range"),
        ("fail", {"case": "api.aa"}, "unknown-case", 1, "did you mean 'api.a'"),
        ("crash", {"covers": ["fail"]}, "not-covered", 1, "add it to 'covers'"),
        ("pass", {}, "now-passes", 0, "remove the waiver"),
        ("inconclusive", {}, "not-covered", 3, "add it to 'covers'"),
        ("inconclusive", {"covers": ["inconclusive"]}, "applied", 0, ""),
        ("not-run", {}, "unused", 3, ""),
    ],
)
def test_a_waiver_changes_the_exit_status_and_nothing_else(status, fields, state, code, fix):
    plain = report(case(status=status))
    waiver = Waiver(**{"case": "api.a", "reason": "known"} | fields)
    gated = apply_gate(plain, waivers=[waiver], today=TODAY)
    assert (gated.waivers[0].state, exit_status(gated)) == (state, code)
    assert fix in waivers_text(gated)
    assert (gated.cases[0].status, verdict(gated)) == (status, verdict(plain))


def test_a_waiver_excuses_only_its_own_case():
    both = report(case("api.a", "fail"), case("api.b", "fail"))
    assert exit_status(apply_gate(both, waivers=[Waiver(case="api.a", reason="known")])) == 1


def test_drafted_waivers_open_the_gate_until_they_expire(load):
    def run(latency, *cases):
        return report(case("qos.a", measurements={"m": timing(latency)}), *cases)

    old = run(30, case("api.a"), case("api.b"), case("api.c"))
    new = run(60, case("api.a", "crash", reason=HOSTILE), case("api.b", "unsupported"))
    waivers = load(draft_waivers(apply_gate(new, old), TODAY))
    assert [each.covers[0] for each in waivers] == ["crash", "unsupported", "slower", "missing"]
    gated = apply_gate(new, old, waivers, today=TODAY)
    assert (exit_status(gated), baseline_verdict(gated)) == (0, "regressed")
    assert exit_status(apply_gate(new, old, waivers, today=TODAY + datetime.timedelta(91))) == 1
    assert load(draft_waivers(old)) == []


@pytest.mark.parametrize(
    ("bounds", "holds"),
    [
        ("580", True),
        ("R580", True),
        ("580.x", True),
        ("580.95.5", True),
        ("58", False),
        ("<=580", True),
        (">580", False),
        (">= 580.100", False),
        ("570 - 580", True),
        (">=570 <580", False),
        ("!=580.95", False),
        ("13.0", True),
        (">=13.1", False),
    ],
)
def test_driver_ranges(bounds, holds):
    assert in_range("13.0 (580.95.05)", bounds) == holds
    assert not in_range("unknown", bounds)


@pytest.mark.parametrize(
    "date",
    [
        *("2099/3/31", "20990331", "2099-03-31T23:59:00Z", "31.03.2099", "3/31/2099"),
        *("31 March 2099", "Mar 31st, 2099", "31-MAR-2099", "Tuesday, 31 March 2099"),
    ],
)
def test_date_spellings(load, date):
    assert load(SAMPLE.replace("2099-03-31", date)) == load(SAMPLE)


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.replace("\n", "\r\n\r\n"),
        SAMPLE.replace("case: errors", "Case: ERRORS").replace("[crash]", "Crash"),
        SAMPLE.partition("waivers:\n")[2],
        SAMPLE.replace(" ", "\xa0"),
    ],
    ids=["bom", "utf-16", "crlf", "letter case", "bare list", "no-break spaces"],
)
def test_waivers_load_as_people_save_them(load, saved):
    assert load(saved) == load(SAMPLE)


def test_values_stay_as_typed_and_can_be_shared(load):
    text = "- &a {case: a.b, reason: no, drivers: 580.10}\n- {<<: *a, case: a.c}"
    assert load(text)[1] == Waiver(case="a.c", reason="no", drivers="580.10")
    assert load("- {case: a.b, reason: café}".encode("cp1252"))[0].reason == "café"


LAUGHS = "- &a0 {case: x}\n" + "".join(
    f"- &a{level + 1} [{f'*a{level}, ' * 50}]\n" for level in range(30)
)
BAD_WAIVERS = {
    "is empty": "# nothing\n",
    "line 1: has version 2": SAMPLE.replace("version: 1", "version: 2\nteams: []"),
    "is a report": (FIXTURES / "report-v1.json").read_text(),
    "line 6: .*did you mean 'expires'": SAMPLE.replace("expires", "expirse"),
    "line 6: .*ambiguous; write 2099-01-02 or": SAMPLE.replace("2099-03-31", "01/02/2099"),
    "line 6: .*not a date": SAMPLE.replace("2099-03-31", "2099-02-30"),
    "line 7: .*put the value in quotes": SAMPLE.replace('"', ""),
    "line 7: .*not a driver range": SAMPLE.replace(">=580, <595", "580, 595"),
    "line 8: .*did you mean 'crash'": SAMPLE.replace("[crash]", "crush"),
    "line 9: 'case' is given twice": SAMPLE.replace("- case: life", "  case: life"),
    "has no 'reason'": "- case: a.b",
    "must be text": "- {case: a.b, reason: [x]}",
    "expected 'waivers:'": "just words",
    "nested more than 16": "[" * 100,
    "(nested|nesting)": "[" * 100_000,  # Some builds of libyaml refuse this one themselves.
    "merges are nested": "- &a {<<: *a}",
    "1000 aliases": LAUGHS,
    "limit of 1 MiB": "#" * (2 << 20),
}


@pytest.mark.parametrize("cause", BAD_WAIVERS)
def test_bad_input_names_the_file_and_the_cause(load, cause):
    with pytest.raises(InputError, match=f"waivers.yaml: .*{cause}"):
        load(BAD_WAIVERS[cause])


def waived(made, *waivers, baseline=None):
    return apply_gate(made, baseline, [Waiver(reason="known", **each) for each in waivers])


def test_a_glob_waives_the_cases_that_it_matches_and_no_other():
    failures = [case("errors.split_a", "fail"), case("errors.split_b", "crash")]
    assert exit_status(waived(report(*failures), {"case": "errors.split_*"})) == 0
    gated = waived(report(*failures, case("errors.other", "fail")), {"case": "errors.split_*"})
    assert (exit_status(gated), gated.waived_ids()) == (1, {"errors.split_a", "errors.split_b"})


@pytest.mark.parametrize(
    ("points", "failing", "status"),
    [
        (["stream=green, work=copy"], "1.1", 0),
        (["work=copy"], "0.1 1.1", 0),
        (["work=c*, stream=*"], "0.1 1.1", 0),
        (["work=copy"], "1.0 1.1", 1),
        (["work=copy", "stream=green"], "0.1 1.0", 0),
        (["work=co"], "1.1", 1),
    ],
)
def test_a_waived_cell_hides_no_other(points, failing, status):
    gated = waived(
        report(crossed(AXES, fail=failing, pass_="0.0")), {"case": "events.*", "points": points}
    )
    assert exit_status(gated) == status
    assert gated.waivers[0].state == ("other-points" if status else "applied")


def test_a_baseline_and_a_waiver_share_the_cells_of_a_case():
    old = report(crossed(AXES, fail="1.0", pass_="0.0 0.1 1.1"))
    new = report(crossed(AXES, fail="1.0 0.1", pass_="0.0 1.1"))
    gated = waived(new, {"case": "events.crossed", "points": ["work=copy"]}, baseline=old)
    assert (exit_status(gated), gate_verdict(gated)) == (0, "passed-with-waivers")
    assert "Against the baseline: passed-with-waivers" in comparison_text(gated)
    assert "Passed with waivers" in comparison_html(old, gated)


@pytest.mark.parametrize(("device", "status"), [("made-up*", 0), ("*H100*", 1)])
def test_a_waiver_holds_only_on_its_device(device, status):
    gated = waived(report(case(status="fail")), {"case": "api.a", "device": device})
    assert exit_status(gated) == status


def test_points_and_a_device_are_read_from_a_file(load):
    [waiver] = load("- {case: 'api.*', reason: r, points: [a=1, 'b=2, c=*'], device: '*H100*'}")
    assert (waiver.points, waiver.device) == (["a=1", "b=2, c=*"], "*H100*")
    with pytest.raises(InputError, match="points is empty"):
        load("- {case: api.a, reason: r, points: []}")
