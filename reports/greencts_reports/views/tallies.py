"""A report's cases, picked out and counted for the lists and tables of a view."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..harm import Harm, harm_of, severity
from ..model import FAILING, UNJUDGED, Case, Report, Status
from .wording import OBSERVED, shown_status


def problems(report: Report) -> list[Case]:
    """Failures, then the selected cases that reached no result; worst first."""
    selected = report.selected_ids()
    found = [
        case
        for case in report.cases
        if case.status in FAILING or (case.status in UNJUDGED and case.id in selected)
    ]
    return sorted(found, key=severity)


def harmed(cases: Iterable[Case], kind: Harm) -> list[Case]:
    return [case for case in cases if harm_of(case) == kind]


def counts_by_suite(report: Report) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = {}
    for case in report.cases:
        counts.setdefault(case.suite, Counter())[shown_status(case)] += 1
    return counts


def totals(report: Report) -> Counter[str]:
    return Counter(map(shown_status, report.cases))


def statuses_in(reports: Sequence[Report]) -> list[str]:
    """The columns of a table of counts: pass, fail, and the others that occur."""
    present = {shown_status(case) for report in reports for case in report.cases}
    order = dict.fromkeys(map(str, (Status.PASS, *Status, OBSERVED)))
    return [each for each in order if each in present or each in (Status.PASS, Status.FAIL)]
