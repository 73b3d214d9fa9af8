"""Names as people type them."""

from collections.abc import Iterable

from greencts_reports import InputError, did_you_mean


def known_name(kind: str, name: str, known: list[str]) -> str:
    """The known name that `name` spells, in any letter case."""
    for candidate in known:
        if candidate.casefold() == name.strip().casefold():
            return candidate
    advice = did_you_mean(name, known)
    if not advice and len(known) <= 12:
        advice = f"; the {kind}s are: {', '.join(known) or '(none)'}"
    raise InputError(f"there is no {kind} '{name}'{advice}")


def known_names(kind: str, given: Iterable[str], known: list[str]) -> set[str]:
    """The same for a repeated option, each of whose values may be a list with commas."""
    return {known_name(kind, name, known) for text in given for name in text.split(",")}
