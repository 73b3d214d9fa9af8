"""JUnit XML, of a run or of a comparison."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from xml.etree import ElementTree

from ..model import FAILING, JUDGED, LOST_EVIDENCE, REGRESSIONS, Case, Difference, Report, Status
from ..promises import scorecard
from ..text import printable
from ..verdicts import baseline_verdict, gate_gaps, gate_verdict, is_required, verdict
from . import gate_words, wording

_TALLIES = {"failures": "failure", "errors": "error", "skipped": "skipped"}


@dataclass
class _Test:
    suite: str
    name: str
    seconds: float = 0.0
    outcome: str = ""  # "failure", "error" or "skipped"; empty for a pass.
    kind: str = ""
    message: str = ""
    text: str = ""


def _run_test(case: Case, owed: set[str], waived: set[str]) -> _Test:
    if case.status in FAILING:
        outcome = "failure" if case.status == Status.FAIL else "error"
    elif case.status == Status.PASS:
        outcome = ""
    else:
        # A skip would look like success, and the run is incomplete.
        outcome = "error" if case.id in owed and case.status != Status.UNSUPPORTED else "skipped"
    message = wording.outcome_line(case, waived)
    return _Test(
        case.suite, case.id, case.seconds, outcome, case.status, message, wording.account(case)
    )


def _comparison_test(difference: Difference, waived: set[str]) -> _Test:
    outcome = "error" if difference.change in LOST_EVIDENCE else ""
    if difference.change in REGRESSIONS:
        outcome = "failure"
    message = f"{difference.change}: {wording.transition(difference)}"
    if outcome and difference.case in waived:
        outcome, message = "skipped", f"waived, {message}"
    text = "\n".join([message, *difference.details])
    suite = difference.case.partition(".")[0]
    return _Test(suite, difference.case, 0.0, outcome, difference.change, message, text)


def _add(parent: ElementTree.Element, tag: str, **attributes: object) -> ElementTree.Element:
    values = {name: printable(str(value)) for name, value in attributes.items()}
    return ElementTree.SubElement(parent, tag, values)


def _tally(element: ElementTree.Element, tests: Sequence[_Test]) -> None:
    element.set("tests", str(len(tests)))
    for attribute, outcome in _TALLIES.items():
        element.set(attribute, str(sum(test.outcome == outcome for test in tests)))
    element.set("time", _time(sum(test.seconds for test in tests)))


def _time(seconds: float) -> str:
    return f"{seconds if math.isfinite(seconds) else 0:.3f}"


def _properties(report: Report) -> dict[str, object]:
    tested = report.implementation
    return {
        **{f"promise.{s.promise}": f"{s.status}: {s.evidence}" for s in scorecard(report)},
        "verdict": verdict(report),
        "baseline_verdict": baseline_verdict(report),
        "gate_verdict": gate_verdict(report),
        "label": report.label,
        "device": tested.device,
        "driver_version": tested.driver_version,
        "kernel_driver": report.kernel_driver(),
        "contract": tested.contract,
        "contract_digest": tested.contract_digest,
        "emulated": str(tested.emulated).lower(),
        "suite_version": report.suite_version,
        "caveats": " ".join(wording.caveats(wording.implementations_in([report]))),
    }


def _document(report: Report, tests: list[_Test]) -> str:
    tested = report.implementation
    missing = list(filter(None, (*gate_gaps(report), tested.unavailable)))
    if missing and all(test.outcome != "error" for test in tests):
        tests = [*tests, _Test("run", "run.complete", 0, "error", "incomplete", "; ".join(missing))]
    root = ElementTree.Element(
        "testsuites",
        name=printable(f"GreenCTS: {wording.headline(report)}. {wording.identity(report)}"),
    )
    _tally(root, tests)
    # Most CI pages show a test's class and nothing of its suite's properties.
    prefix = "-".join(
        [tested.adapter] + ["emulated"] * tested.emulated + ["seeded-defect"] * bool(tested.defect)
    )
    facts = {name: value for name, value in _properties(report).items() if value}
    suites: dict[str, list[_Test]] = {}
    for test in tests:
        suites.setdefault(test.suite, []).append(test)
    for name, members in suites.items():
        suite = _add(root, "testsuite", name=f"{prefix}.{name}")
        _tally(suite, members)
        properties = _add(suite, "properties")
        for key, value in facts.items():
            _add(properties, "property", name=key, value=value)
        for test in members:
            _add_test(suite, test, f"{prefix}.{name}")
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _add_test(suite: ElementTree.Element, test: _Test, classname: str) -> None:
    element = _add(suite, "testcase", classname=classname, name=test.name, time=_time(test.seconds))
    if test.outcome == "skipped":
        _add(element, "skipped", message=test.message)
    elif test.outcome:
        _add(element, test.outcome, type=test.kind, message=test.message).text = printable(
            test.text
        )
    elif test.text:
        _add(element, "system-out").text = printable(test.text)


def render_junit(report: Report) -> str:
    """Each case with its true status, waived or not."""
    waived = report.waived_ids()
    owed = {case.id for case in report.cases if is_required(case, report.enforced)}
    owed &= report.selected_ids() - waived
    return _document(report, [_run_test(case, owed, waived) for case in report.cases])


def comparison_junit(report: Report) -> str:
    """Each case against the baseline: only a regression fails."""
    waived = report.waived_ids()
    tests = {case.id: _Test(case.suite, case.id) for case in report.cases}
    for case in report.cases:
        if case.status not in JUDGED:
            tests[case.id] = _run_test(case, set(), waived)
    for difference in gate_words.comparison_of(report).differences:
        test = _comparison_test(difference, waived)
        if test.outcome or difference.new in JUDGED:
            tests[difference.case] = test
    return _document(report, list(tests.values()))
