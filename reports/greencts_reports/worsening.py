"""Whether a known failure now fails in another way, or by more.

It reads the words of each failure, which every report has, whichever release wrote it.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from .model import DEATHS, Case, Failure, Status
from .points import WHOLE, failing_points, point_of

_NUMBER = r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?"
_NUMBERS = re.compile(rf"{_NUMBER}(?:(?:-|, )\d+)*")
_CODE = re.compile(r" returned (\w+ \(-?\d+\))")
_SUCCESS = re.compile(r" returned \w+ \(0\)$")  # Each API has its own name for code 0.
_DEATH = re.compile(r"^the worker .*?(?:, inside (\w+))?$")
_VALUE = re.compile(rf"({_NUMBER})(?: \(95% interval ({_NUMBER}) to ({_NUMBER})\))?")
_MP_COUNT = re.compile(r"ran on (\d+) MPs")
_MP_LIST = re.compile(r"ran on MPs ((?:\d+(?:-\d+)?(?:, )?)+)")


@dataclass(frozen=True)
class Amount:
    """How bad a failure is: more is worse. `low` and `high` bound its noise."""

    value: float
    low: float
    high: float
    is_exact: bool = False


def _masked(text: str) -> str:
    return _NUMBERS.sub("#", text)


def _way(observed: str) -> str:
    """A sticky error comes from whichever call is next, and corruption dies of any signal."""
    if code := _CODE.search(observed):
        return code[1]
    if death := _DEATH.search(observed):
        return f"died in {death[1]}"
    return _masked(observed)


def _check(failure: Failure) -> str:
    return "a code" if _CODE.search(failure.observed) else _masked(failure.expected)


def _amount(failure: Failure) -> Amount | None:
    bounds = [float(each) for each in re.findall(_NUMBER, failure.expected)]
    if listed := _MP_LIST.search(failure.observed):
        spans = re.findall(r"(\d+)(?:-(\d+))?", listed[1])
        count = sum(float(last or first) - float(first) + 1 for first, last in spans)
        return Amount(count, count, count)
    if (counted := _MP_COUNT.search(failure.observed)) and bounds:
        count = abs(float(counted[1]) - bounds[0])
        return Amount(count, count, count)
    found = _VALUE.fullmatch(failure.observed)
    if not found or not bounds:
        return None
    values = [float(each or found[1]) for each in found.groups()]
    if failure.expected.startswith("at least"):
        values = [1 / each if each > 0 else math.inf for each in values]
    elif not failure.expected.startswith("at most"):
        middle = sum(bounds) / len(bounds)
        values = [abs(each - middle) for each in values]
    return Amount(values[0], min(values), max(values), failure.observed.lstrip("-").isdigit())


def _is_larger(old: Amount | None, new: Amount | None, threshold: float) -> bool:
    if old is None or new is None or new.low <= old.high:
        return False
    if old.is_exact and new.is_exact:
        return True
    # Only a ratio has an interval, and it carries the noise of both its terms.
    is_ratio = old.low < old.high or new.low < new.high
    return new.value > old.value * (threshold * threshold if is_ratio else threshold)


def _failures(case: Case) -> list[tuple[str, Failure]]:
    if case.status in DEATHS and not case.failures:
        return [(WHOLE, Failure(observed=case.reason))]
    return [(point_of(case, each), each) for each in case.failures]


def uses_freed_memory(case: Case) -> bool:
    """Whether the driver took a destroyed handle. What it then does follows the heap's layout."""
    accepted = any(_SUCCESS.search(each.observed) for each in case.failures)
    return case.stale_handle and (accepted or case.status in DEATHS)


def worsenings(
    old: Case, new: Case, threshold: float, *, same_suite: bool
) -> Iterator[tuple[str, str]]:
    """Each point at which both runs fail and the new one is worse, with how."""
    before, after = failing_points(old), failing_points(new)
    for point, status in after.items():
        if before.get(point, status) != status and status != Status.FAIL:
            yield point, f"was a {before[point]}, and is now a {status}"
    known: dict[str, list[Failure]] = {}
    # Cells that share a cause are told once, so any of the old causes may be a cell's.
    for point, failure in _failures(old):
        known.setdefault(WHOLE if old.cells else point, []).append(failure)
    for point, failure in _failures(new):
        earlier = known.get(WHOLE if old.cells else point)
        if not earlier or point not in before or before[point] != after.get(point):
            continue
        same_check = [each for each in earlier if _check(each) == _check(failure)]
        same_way = [each for each in same_check if _way(each.observed) == _way(failure.observed)]
        was = (same_way or same_check or earlier)[0].observed
        # Another suite may word its checks otherwise.
        if not same_way and (same_check or same_suite):
            yield point, f"fails in a new way: {was} -> {failure.observed}"
        elif same_way and all(
            _is_larger(_amount(each), _amount(failure), threshold) for each in same_way
        ):
            yield point, f"fails by more: {was} -> {failure.observed}"
