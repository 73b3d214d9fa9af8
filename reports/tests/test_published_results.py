from pathlib import Path

import pytest

from greencts_reports import FAILING, load_report

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", ["cuda-580", "cuda-595", "cuda-runtime-595"])
def test_a_published_report_is_real_and_each_of_its_failures_is_a_finding(name):
    report = load_report(ROOT / "reports" / "results" / f"{name}.json")
    assert not report.implementation.emulated
    findings = (ROOT / "docs" / "findings.md").read_text("utf-8")
    failures = [case.id for case in report.cases if case.status in FAILING]
    assert failures
    assert [each for each in failures if f"`{each}`" not in findings] == []
