"""A score, for a terminal."""

from collections.abc import Iterable, Iterator

from greencts_reports.text import one_line

from .defects import Defect
from .score import Fate, Score
from .trials import Result

_NAMED_CATCHES = 4


def defect_text(defect: Defect) -> str:
    return f"{defect.name}  [{defect.suite}, on {defect.profile}]\n    {defect.sentence}"


def score_text(score: Score, *, messages: bool, whole: bool) -> str:
    """Only a run of the `whole` catalogue can tell that a case never fails."""
    lines = [line for fate in score.fates for line in _fate_lines(fate, messages)]
    for profile, results in score.unclean.items():
        lines += _section(f"Cases that do not pass on the clean {profile}", _results(results))
    for title, fates in (
        ("Defects that break most cases", score.broad),
        ("Defects that no case of their own suite catches", score.caught_elsewhere),
        ("Survivors", score.survivors),
    ):
        lines += _section(title, (defect_text(each.defect) for each in fates))
    strays = [(each.defect, each.cells(of_its_kind=False)) for each in score.fates]
    lines += _section(
        "Defects of one kind that other cells catch too",
        (f"{defect.name} ({defect.kind}): {cells[0]}" for defect, cells in strays if cells),
    )
    total = f"Defects caught: {len(score.fates) - len(score.survivors)} of {len(score.fates)}."
    if whole:
        lines += _section("Cases of no contract that these profiles keep", score.not_covered)
        lines += _section("Cases that no defect makes fail an assertion", score.never_failed)
        lines += _section("Kinds with no defect that only their cells catch", score.idle_kinds)
        tripped = len(score.judged) - len(score.never_failed)
        total += f" Must and should cases seen to fail: {tripped} of {len(score.judged)}."
    return "\n".join([*lines, "", total])


def _fate_lines(fate: Fate, messages: bool) -> Iterator[str]:
    if messages:
        yield defect_text(fate.defect)
        yield from (f"    {line}" for line in _results(fate.catches | fate.blocked))
        return
    names = list(fate.catches)
    more = f" and {len(names) - _NAMED_CATCHES} more" if len(names) > _NAMED_CATCHES else ""
    yield f"{fate.defect.name}: {', '.join(names[:_NAMED_CATCHES]) or 'SURVIVED'}{more}"


def _results(results: dict[str, Result]) -> list[str]:
    return [f"{each.status} {name}: {one_line(each.reason)}" for name, each in results.items()]


def _section(title: str, entries: Iterable[str]) -> list[str]:
    indented = [f"  {entry}" for entry in entries]
    return ["", f"{title} ({len(indented)}):", *indented] if indented else []
