"""Dates as people type them.

dateutil would do this in one call, but machines that run release 0.1.0 need not have it, and their
waivers must go on opening.
"""

import contextlib
import datetime
import re

from .errors import InputError

_TIME_OF_DAY = re.compile(r"[t ]\s*\d{1,2}:\d\d.*$")
_ORDINAL = re.compile(r"(?<=\d)(st|nd|rd|th)\b")
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*")
_FORMATS = (
    *("%Y %m %d", "%d %m %Y", "%m %d %Y"),
    *("%d %b %Y", "%b %d %Y", "%Y %b %d", "%d %B %Y", "%B %d %Y", "%Y %B %d"),
)


def parse_date(text: str) -> datetime.date:
    """Reads any spelling with a four-digit year that can mean only one day."""
    plain = _WEEKDAY.sub("", _ORDINAL.sub("", _TIME_OF_DAY.sub("", text.strip().lower())))
    plain = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", plain)
    words = " ".join(re.findall(r"\d+|[a-z]+", plain.replace("sept ", "sep ")))
    readings = set()
    for spelling in _FORMATS:
        with contextlib.suppress(ValueError):
            readings.add(datetime.datetime.strptime(words, spelling).date())
    if len(readings) == 1:
        return readings.pop()
    if readings:
        choices = " or ".join(sorted(map(str, readings)))
        raise InputError(f"the date {text!r} is ambiguous; write {choices}")
    raise InputError(f"{text!r} is not a date; write it as YYYY-MM-DD")
