"""The ranges of driver versions to which a waiver can be limited."""

import operator
import re
from collections.abc import Callable

from .errors import InputError

Version = tuple[int, ...]
Bound = tuple[Callable[[Version, Version], bool], Version]

_NUMBER = r"\d{1,9}(?:\.\d{1,9})*"
_BOUND = re.compile(rf"[\s,]*(>=|<=|==|!=|>|<|=|)\s*[rv]?({_NUMBER})(?:\.[x*])?(?![\w.])")
_SPAN = re.compile(rf"({_NUMBER})\s*(?:-|\N{{EN DASH}}|\.\.|to)\s*({_NUMBER})")
_OPERATORS = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "!=": operator.ne,
}


def _version(text: str) -> Version:
    return tuple(map(int, text.split(".")))


def parse_range(text: str) -> list[Bound]:
    """Reads "580", "580-595" or ">=580.65, <595"."""
    rest = _SPAN.sub(r">=\1, <=\2", text.strip().lower())
    bounds: list[Bound] = []
    while found := _BOUND.match(rest):
        bounds.append((_OPERATORS.get(found[1], operator.eq), _version(found[2])))
        rest = rest[found.end() :]
    if rest or not bounds or sum(holds is operator.eq for holds, _ in bounds) > 1:
        raise InputError(f'{text!r} is not a driver range; write "580", "580-595" or ">=580, <595"')
    return bounds


def versions_in(driver_version: str) -> list[Version]:
    """The numbers in a version such as "13.0 (580.95.05)", the release first."""
    return [_version(found) for found in reversed(re.findall(_NUMBER, driver_version))]


def in_range(driver_version: str, text: str) -> bool:
    """Holds each bound against the number of its own size, to as many parts as the bound has."""
    versions = versions_in(driver_version)
    for holds, bound in parse_range(text):
        alike = [each for each in versions if len(str(each[0])) == len(str(bound[0]))] or versions
        if not alike or not holds((alike[0] + (0,) * len(bound))[: len(bound)], bound):
            return False
    return True
