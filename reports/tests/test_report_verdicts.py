import pytest
from report_samples import case, report

from greencts_reports import Run, exit_status, gaps, verdict, worst_exit_status


@pytest.mark.parametrize(
    ("status", "expected", "code"),
    [
        ("pass", "conformant", 0),
        ("unsupported", "conformant", 0),
        ("fail", "not-conformant", 1),
        ("crash", "not-conformant", 1),
        ("timeout", "not-conformant", 1),
        ("inconclusive", "incomplete", 3),
        ("not-run", "incomplete", 3),
    ],
)
def test_only_a_must_case_decides(status, expected, code):
    must = report(case(status=status))
    assert (verdict(must), exit_status(must)) == (expected, code)
    for level in ("should", "observe"):
        other = report(case(status=status, level=level))
        assert (verdict(other), exit_status(other)) == ("conformant", 0)


@pytest.mark.parametrize("fault", ["device_lost", "interrupted"])
def test_a_run_cut_short_is_incomplete_unless_it_already_failed(fault):
    passing, failing = report(case()), report(case(status="fail"))
    for each in (passing, failing):
        setattr(each.runs[0], fault, True)
    assert (verdict(passing), exit_status(passing)) == ("incomplete", 3)
    assert (verdict(failing), exit_status(failing)) == ("not-conformant", 1)


def test_conformance_needs_a_judged_confinement_case():
    unsupported = report(case(), confined="unsupported")
    absent = report(case())
    absent.cases.pop()
    absent.runs[0].selected.pop()
    for each in (unsupported, absent):
        assert gaps(each) == ["no confinement case was judged"]
        assert (verdict(each), exit_status(each)) == ("incomplete", 3)


@pytest.mark.parametrize(("status", "code"), [("pass", 0), ("fail", 1), ("inconclusive", 3)])
def test_a_filtered_run_exits_by_its_selection_and_is_never_conformant(status, code):
    filtered = report(
        case("api.a", status), case("api.b", "not-run"), confined="not-run", selected=["api.a"]
    )
    assert exit_status(filtered) == code
    assert verdict(filtered) != "conformant"


def test_a_run_of_nothing_is_incomplete():
    nothing_selected = report(case(status="not-run"), confined="not-run", selected=[])
    empty = report()
    empty.cases, empty.runs = [], [Run()]
    assert exit_status(nothing_selected) == exit_status(empty) == 3
    assert verdict(empty) == "incomplete"


@pytest.mark.parametrize(
    ("statuses", "worst"),
    [([0, 0], 0), ([0, 3], 3), ([3, 1], 1), ([1, 2, 3], 2), ([], 3), ([0, -9], 3)],
)
def test_exit_statuses_outrank_each_other(statuses, worst):
    assert worst_exit_status(statuses) == worst
