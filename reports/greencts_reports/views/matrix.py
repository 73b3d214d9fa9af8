"""The tables that set reports side by side. Each has a cell for each report."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from ..figures import Measurement
from ..harm import severity
from ..model import FAILING, Case, Expectation, Report, Status
from .wording import shown_status

Key = TypeVar("Key", bound=Hashable)
Cell = TypeVar("Cell")


def _join(columns: Iterable[Mapping[Key, Cell]]) -> dict[Key, list[Cell | None]]:
    tables = list(columns)
    keys = dict.fromkeys(key for table in tables for key in table)
    return {key: [table.get(key) for table in tables] for key in keys}


@dataclass
class CaseRow:
    cells: list[Case | None]

    def __post_init__(self) -> None:
        present = [case for case in self.cells if case]
        self.case = present[-1]
        self.statuses = sorted({case.status for case in present}, key=Status.rank)
        self.shown = sorted({shown_status(case) for case in present})
        # A contract that does not hold a case gives it no level worth showing.
        held = [case for case in present if case.status != Status.UNSUPPORTED] or present
        self.levels = sorted({case.level for case in held})
        self.worst_case = min(present, key=severity)
        self.worst = self.statuses[0]
        self.failing = self.worst in FAILING
        self.differs = len(self.statuses) > 1 or len(present) < len(self.cells)


def case_rows(reports: Sequence[Report]) -> list[CaseRow]:
    return [CaseRow(cells) for cells in _join(each.cases_by_id() for each in reports).values()]


def failing_rows(rows: Iterable[CaseRow]) -> list[CaseRow]:
    return sorted((row for row in rows if row.failing), key=lambda row: severity(row.worst_case))


@dataclass
class Answer:
    """What a contract leads one to expect on a topic, and what the run saw."""

    expectation: Expectation
    measured: str | None


def _answers(report: Report) -> dict[str, Answer]:
    observed = {case.id: case.observed for case in report.cases}
    return {
        each.topic: Answer(each, observed.get(each.case, {}).get(each.observation))
        for each in report.implementation.expectations
    }


def portability_rows(reports: Sequence[Report]) -> list[tuple[str, list[Answer | None], bool]]:
    """Each topic, its cells, and whether they differ."""
    return [
        (
            topic,
            cells,
            len({cell.expectation.value for cell in cells if cell}) > 1
            or len({cell.measured for cell in cells if cell} - {None}) > 1,
        )
        for topic, cells in _join(map(_answers, reports)).items()
    ]


def observation_rows(reports: Sequence[Report]) -> dict[tuple[str, str], list[str | None]]:
    """The observations, by case and name, on which the reports disagree."""
    rows = _join(
        {(case.id, name): value for case in report.cases for name, value in case.observed.items()}
        for report in reports
    )
    return {key: cells for key, cells in rows.items() if len(set(cells) - {None}) > 1}


def ratio_rows(reports: Sequence[Report]) -> dict[tuple[str, str], list[Measurement | None]]:
    """The ratios, by case and name. Unlike times, they mean the same on any device."""
    return _join(
        {
            (case.id, name): measurement
            for case in report.cases
            if not case.has_heat_map()
            for name, measurement in case.measurements.items()
            if measurement.unit == "x"
        }
        for report in reports
    )


def numbers(reports: Sequence[Report], emulated: bool) -> list[int]:
    """The column numbers of the emulated reports, or of the real ones."""
    return [n for n, each in enumerate(reports, 1) if each.implementation.emulated == emulated]
