"""The one error that bad input raises."""

import contextlib
import difflib
from collections.abc import Iterable, Iterator


class InputError(Exception):
    """Bad usage or input, exit status 2. The message names the file and the cause."""


@contextlib.contextmanager
def located(place: object) -> Iterator[None]:
    """Starts the message of an InputError with its place, such as a file or a line."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """Returns "; did you mean 'x'?" for the nearest known name, or "" if none is near."""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    nearest = difflib.get_close_matches(name[:200].casefold(), by_folded, n=1)
    return f"; did you mean '{by_folded[nearest[0]]}'?" if nearest else ""
