"""Gives a case's test its outcome: it fails where `greencts run` would exit 1, or 3."""

import pytest

from greencts_reports import FAILING, UNJUDGED, Case, ExitStatus, Report, Status, exit_status
from greencts_reports.verdicts import is_required
from greencts_reports.views import wording
from greencts_runner.streams import for_a_log, quoted_lines


def conclude(case: Case, gated: Report) -> None:
    """`gated` holds just this case, and has been through the release gate."""
    waived = gated.waived_ids()
    headline = for_a_log(wording.outcome_line(case, waived)).replace("\n", " ")
    is_owed = is_required(case, gated.enforced) and case.id not in waived
    if exit_status(gated) == ExitStatus.FAILED or (is_owed and case.status in UNJUDGED):
        changes = [
            f"Since the baseline: {line}"
            for each in (gated.baseline.differences if gated.baseline else ())
            if each.case == case.id
            for line in (wording.transition(each), *each.details)
        ]
        details = for_a_log("\n".join([*changes, wording.account(case)]))
        pytest.fail("\n".join([headline, *quoted_lines(details)]), pytrace=False)
    if case.status in FAILING:
        pytest.xfail(headline)
    if case.status != Status.PASS:
        pytest.skip(headline)
