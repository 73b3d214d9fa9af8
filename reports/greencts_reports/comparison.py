"""A report against its baseline."""

from .errors import InputError
from .model import FAILING, UNJUDGED, Case, Change, Comparison, Difference, Level, Report, Status

DEFAULT_THRESHOLD = 1.3


def classify(old: Case | None, new: Case) -> Change:
    if old is None:
        return Change.REGRESSED if new.level == Level.MUST and new.status in FAILING else Change.NEW
    if old.status == new.status:
        return Change.SAME
    if new.level != Level.OBSERVE and old.status == Status.PASS:
        return Change.UNJUDGED if new.status in UNJUDGED else Change.REGRESSED
    return Change.FIXED if new.status == Status.PASS else Change.CHANGED


def compare(old: Report, new: Report, threshold: float = DEFAULT_THRESHOLD) -> Comparison:
    if old.implementation.emulated != new.implementation.emulated:
        raise InputError("an emulated run cannot be compared with a run on real hardware")
    before = old.cases_by_id()
    differences = [
        Difference(case=case.id, level=case.level, change=change, new=case.status)
        for case in new.cases
        if (change := classify(before.get(case.id), case)) != Change.SAME
    ]
    return Comparison(
        implementation=old.implementation,
        suite_version=old.suite_version,
        threshold=threshold,
        differences=differences,
    )
