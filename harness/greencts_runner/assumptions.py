"""Names the contract's assumptions that a bad result may rest on. None changes a status."""

import dataclasses
from collections.abc import Sequence

from greencts_reports import FAILING, Assumption, Case, Status


def _is_mentioned(assumption: Assumption, text: str) -> bool:
    return any(words in text for words in assumption.mentions)


def behind_case(case: Case, assumptions: Sequence[Assumption]) -> list[Assumption]:
    """A case that was not judged did not get as far as its subject, so only its reason counts."""
    failed = case.status in FAILING
    if not failed and case.status != Status.INCONCLUSIVE:
        return []
    told = [f"{each.shared or each.point} {each.subject} {each.observed}" for each in case.failures]
    text = "\n".join([case.reason, *told])
    return [
        dataclasses.replace(each, cases=[], mentions=[])
        for each in assumptions
        if (failed and case.id in each.cases) or _is_mentioned(each, text)
    ]


def behind_no_start(reason: str, assumptions: Sequence[Assumption]) -> list[str]:
    named = [each for each in assumptions if _is_mentioned(each, reason)]
    return [f"This may rest on our assumption {each.in_words()}" for each in named]
