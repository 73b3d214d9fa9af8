"""Reports that say the same share one column."""

import dataclasses
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from ..history import gated_measurements, host
from ..model import Change, Report
from ..noise import DEFAULT_THRESHOLD, movement
from ..points import failing_points
from ..verdicts import gaps
from .wording import nature

_MOST_NAMES = 3


@dataclass
class Column:
    report: Report  # The first of them, labelled with the names of them all.
    names: list[str]


def names_of(reports: Sequence[Report]) -> list[str]:
    """Each report's label, or else its host, if that tells it from the others, or its number."""
    by_host = len({host(each) for each in reports} - {""}) == len(reports)
    return [
        each.label or (host(each) if by_host else f"report {number}")
        for number, each in enumerate(reports, 1)
    ]


def _content(report: Report) -> Hashable:
    tested = report.implementation
    results = (
        (case.id, case.level, case.status, *failing_points(case), *sorted(case.observed.items()))
        for case in report.cases
    )
    return (
        (tested.adapter, tested.contract, tested.device, tested.driver_version, nature(tested)),
        (report.kernel_driver(), tested.unavailable, *gaps(report), *report.corrections),
        frozenset(results),
    )


def _measures_the_same(first: Report, second: Report) -> bool:
    ours, theirs = gated_measurements(first), gated_measurements(second)
    return all(
        movement(ours[key], theirs[key], DEFAULT_THRESHOLD) == Change.SAME
        for key in ours.keys() & theirs.keys()
    )


def _label(names: list[str]) -> str:
    if len(names) <= _MOST_NAMES:
        return ", ".join(names)
    return f"{len(names)} reports: {names[0]} … {names[-1]}"


def collapse(reports: Sequence[Report]) -> list[Column]:
    columns: list[Column] = []
    alike: dict[Hashable, list[Column]] = {}
    for report, name in zip(reports, names_of(reports), strict=True):
        candidates = alike.setdefault(_content(report), [])
        column = next((c for c in candidates if _measures_the_same(c.report, report)), None)
        if column is None:
            column = Column(report, [])
            candidates.append(column)
            columns.append(column)
        column.names.append(name)
    for column in columns:
        column.report = dataclasses.replace(column.report, label=_label(column.names))
    return columns


def headline(columns: Sequence[Column]) -> str:
    total = sum(len(each.names) for each in columns)
    largest = max(columns, key=lambda each: len(each.names))
    odd = [name for each in columns if each is not largest for name in each.names]
    if not odd:
        return f"All {total} reports say the same"
    if 2 * len(odd) >= total:
        return f"{total} reports side by side"
    names = f": {', '.join(odd)}" if len(odd) <= _MOST_NAMES else ""
    return f"{len(odd)} of {total} reports {'differs' if len(odd) == 1 else 'differ'}{names}"
