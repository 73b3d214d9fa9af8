"""Numbers and untrusted text, made fit to show."""

import math
import re

# Controls, surrogates and non-characters, which XML forbids and terminals obey; and the marks
# that reorder text or break lines.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
MICROSECONDS = {"ns": 1e-3, "us": 1.0, "ms": 1e3, "s": 1e6}
_UNIT_SIGNS = {"us": "µs", "x": "\N{MULTIPLICATION SIGN}"}


def printable(text: str) -> str:
    r"""Spells out control characters, as in \x1b. Tabs and line ends stay."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def number(value: float) -> str:
    """Three significant digits, or all those before the point."""
    if not math.isfinite(value):
        return "n/a"
    return f"{value:,.0f}" if 999.5 <= abs(value) < 1e12 else f"{value + 0.0:.3g}"


def ratio(value: float) -> str:
    """As `number`, but keeps the zeros of 1.00, which would otherwise look exact."""
    return f"{value:.2f}" if 0.9995 <= value < 9.995 else number(value)


def unit_sign(unit: str) -> str:
    return _UNIT_SIGNS.get(unit, unit)


def quantity(value: float, unit: str) -> str:
    space = "" if unit in ("", "x", "%") else " "
    return f"{ratio(value) if unit == 'x' else number(value)}{space}{unit_sign(unit)}"
