"""How much a failure hurts a user, which is the order in which every view lists failures."""

from collections.abc import Sequence

from .codec import Word
from .model import DEATHS, FAILING, Case


class Harm(Word):
    WRONG_RESULT = "wrong results and escapes"
    CRASH = "crashes and hangs"
    LEAK = "leaks, and state left behind"
    LATENCY = "latency"
    WRONG_ANSWER = "wrong codes and answers"


_BY_PROMISE = {
    "ordering": Harm.WRONG_RESULT,
    "confinement": Harm.WRONG_RESULT,
    "splitting": Harm.WRONG_RESULT,
    "lifecycle": Harm.LEAK,
    "latency": Harm.LATENCY,
}


def harm_of(case: Case) -> Harm:
    if case.status in DEATHS:
        return Harm.CRASH
    return _BY_PROMISE.get(case.its_promise(), Harm.WRONG_ANSWER)


def severity(case: Case) -> tuple[int, ...]:
    """A key that sorts the worst case first."""
    if case.status not in FAILING:
        return 1, case.level.rank(), case.status.rank()
    # A partition of the wrong size hurts less than work that runs early or in the wrong place.
    is_splitting = case.its_promise() == "splitting"
    return 0, harm_of(case).rank(), case.level.rank(), is_splitting, case.status.rank()


def worst_few(failed: Sequence[Case], count: int) -> list[Case]:
    """Worst first. One harm takes at most half the places, unless they would stay empty."""
    ordered = sorted(failed, key=severity)
    by_harm = [[case for case in ordered if harm_of(case) == harm] for harm in Harm]
    first = [case for cases in by_harm for case in cases[: count // 2]]
    rest = [case for cases in by_harm for case in cases[count // 2 :]]
    return sorted((first + rest)[:count], key=severity)
