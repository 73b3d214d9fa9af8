"""What exploring did, as the cases of a report."""

import shlex

from greencts_reports import EXPLORE_SUITE, Case, Level, Measurement, Status

from .explorer import Explorer

_GRIDS = {
    "order": "Each of these cells of work, ordering and stream was in a program that kept order.",
    "work": "Each of these cells of context, stream and work was in a program that ran correctly.",
}


def _grid_case(explorer: Explorer, grid: str) -> Case:
    """It is only observed: whatever went wrong is a case of its own."""
    reached, possible = len(explorer.coverage.reached[grid]), len(explorer.coverage.possible[grid])
    return Case(
        id=f"{EXPLORE_SUITE}.{grid}_cells",
        suite=EXPLORE_SUITE,
        level=Level.OBSERVE,
        requirement=_GRIDS[grid],
        status=Status.PASS if reached else Status.NOT_RUN,
        reason="" if reached else "no batch of programs ran to its end",
        confinement=grid == "work",
        cells=explorer.coverage.cells(grid) if reached else None,
        measurements={
            "cells reached": Measurement(value=reached),
            "cells in all": Measurement(value=possible),
            "programs": Measurement(value=explorer.programs),
            "programs a second": Measurement(value=round(explorer.rate)),
        },
    )


def cases_of(explorer: Explorer, replay: list[str]) -> list[Case]:
    """`replay` is the command that takes a program's file as its last word."""
    findings = explorer.findings
    found = [
        each.as_case(shlex.join([*replay, str(findings.path_of(each))])) for each in findings.all
    ]
    mended = [
        Case(
            id=old.id,
            suite=old.suite,
            level=old.level,
            status=Status.PASS,
            requirement=old.requirement,
            promise=old.promise,
            source=old.source,
            basis=old.basis,
            program=old.program,
        )
        for old in explorer.mended
        if all(old.id != case.id for case in found)
    ]
    return [*found, *mended, *(_grid_case(explorer, grid) for grid in _GRIDS)]


def notices_of(explorer: Explorer) -> list[str]:
    notices = []
    if explorer.stopped_early:
        notices.append(f"Exploring stopped early: {explorer.stopped_early}.")
    if explorer.disturbed:
        notices.append(f"Programs that were not judged, as a gate expired: {explorer.disturbed:,}.")
    for reason, batches in explorer.unjudged.most_common(1):
        total = explorer.unjudged.total()
        notices.append(f"Batches that were not judged: {total:,}. For {batches:,}, {reason}.")
    return notices
