"""The ranges of driver versions to which a waiver can be limited."""

import re

from packaging.specifiers import Specifier

from .errors import InputError

_NUMBER = r"\d{1,9}(?:\.\d{1,9})*"
_SPAN = re.compile(rf"({_NUMBER})\s*(?:-|\N{{EN DASH}}|\.\.|to)\s*({_NUMBER})")
_BOUND = re.compile(rf"[\s,]*([<>!]=|[<>]|)=?=?\s*[rv]?({_NUMBER})(?:\.[x*])?(?![\w.])")


def parse_range(text: str) -> list[Specifier]:
    """Reads "580", "580-595" or ">=580.65, <595", which it respells as Python's specifiers."""
    spelt = _SPAN.sub(r">=\1, <=\2", text.strip().lower())
    spelt = _BOUND.sub(lambda found: f",{found[1] or '=='}{found[2]}", spelt)
    if re.fullmatch(rf"(,[<>!=]+{_NUMBER})+", spelt) and spelt.count("==") <= 1:
        return [Specifier(each) for each in spelt.split(",")[1:]]
    raise InputError(f'{text!r} is not a driver range; write "580", "580-595" or ">=580, <595"')


def versions_in(driver_version: str) -> list[list[str]]:
    """The parts of each number in a version such as "13.0 (580.95.05)", the release first."""
    return [found.split(".") for found in reversed(re.findall(_NUMBER, driver_version))]


def in_range(driver_version: str, text: str) -> bool | None:
    """Holds each bound against the number of its own size, to as many parts as the bound has.

    None if a bound has nothing to be held against, as "<595" has not in "13.2".
    """
    versions = versions_in(driver_version)
    release = versions[:1] if len(versions) > 1 else []
    results = []
    for bound in parse_range(text):
        parts = bound.version.split(".")
        alike = [each for each in versions if len(each[0]) == len(parts[0])] or release
        if not alike:
            return None
        results.append(bound.contains(".".join(alike[0][: len(parts)])))
    return all(results)
