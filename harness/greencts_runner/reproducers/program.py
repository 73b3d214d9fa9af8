"""The statements of a reproducer's main(), and the variables that they use."""

import itertools
import re
import struct
from collections import defaultdict
from dataclasses import dataclass, field

from .transcript import Event, NoReproducerError

# Until the statements are final, a variable is written as in `stream@12`.
VARIABLE = re.compile(r"\b[a-z_]+@\d+")
THREAD_END = "// The thread ends."
ROUND_START, ROUND_END = "const auto round = [] {", "};"
_MOST_LISTED_BYTES = 4096


@dataclass
class Statement:
    thread: int
    text: str
    makes: list[str] = field(default_factory=list)
    optional: bool = False  # Left out unless a later statement uses something that it makes.
    ends: str = ""  # An object without which it is left out.


class Program:
    def __init__(self) -> None:
        self.statements: list[Statement] = []
        self.preamble: list[str] = []  # Definitions that the helpers use.
        self._declarations: dict[str, tuple[str, str]] = {}

    def variable(self, stem: str, type_name: str, length: int | None = None) -> str:
        name = f"{stem}@{len(self._declarations)}"
        self._declarations[name] = (type_name, "" if length is None else f"[{length}]")
        return name

    def type_of(self, name: str) -> str:
        return self._declarations[name][0]

    def needed(self) -> list[Statement]:
        kept: list[Statement] = []
        used: set[str] = set()
        for each in reversed(self.statements):
            if each.text and not (each.optional and used.isdisjoint(each.makes)):
                kept.append(each)
                if not each.ends:
                    used.update(VARIABLE.findall(each.text))
        made = {name for each in kept for name in each.makes}
        return [each for each in reversed(kept) if not each.ends or each.ends in made]

    def named(self, code: str) -> tuple[list[str], str]:
        """The declarations that `code` needs, and `code` with its variables numbered from 1."""
        counters: dict[str, itertools.count[int]] = defaultdict(lambda: itertools.count(1))
        names: dict[str, str] = {}
        by_type: dict[str, list[str]] = defaultdict(list)
        for variable in dict.fromkeys(VARIABLE.findall(code)):
            stem = variable.partition("@")[0]
            names[variable] = f"{stem}{next(counters[stem])}"
            type_name, suffix = self._declarations[variable]
            by_type[type_name].append(names[variable] + suffix)
        declarations = [f"{type_name} {', '.join(each)};" for type_name, each in by_type.items()]
        return declarations, VARIABLE.sub(lambda found: names[found[0]], code)


def string_literal(text: str) -> str:
    """Whatever `text` holds stays text, also to this package's own patterns."""
    plain = re.compile(rb'[^"\\?@\x00-\x1f\x7f-\xff]')
    data = text.encode(errors="replace")
    parts = (chr(byte) if plain.match(bytes([byte])) else f"\\{byte:03o}" for byte in data)
    return f'"{"".join(parts)}"'


def number_literal(value: int) -> str:
    is_pattern = value > 0xFFFFFF and (value % 1000 != 0)
    return f"{value:#x}" if is_pattern else str(value)


def pattern_of(contents: Event) -> tuple[str, int, str]:
    """An element type, a count, and a C++ lambda that gives each element of some bytes."""
    if "fill" in contents:
        return "unsigned char", contents["bytes"], f"[](size_t) {{ return {contents['fill']:#x}; }}"
    data = bytes.fromhex(contents["hex"])
    arrays: list[tuple[str, list[float]]] = [("unsigned char", list(data))]
    if len(data) % 4 == 0:
        for type_name, letter in (("unsigned", "I"), ("float", "f")):
            arrays.append((type_name, list(struct.unpack(f"={len(data) // 4}{letter}", data))))
    for type_name, values in arrays:
        if formula := _sawtooth(values):
            return (
                type_name,
                len(values),
                f"[](size_t{' i' * ('i' in formula)}) {{ return {formula}; }}",
            )
    if len(data) > _MOST_LISTED_BYTES:
        raise NoReproducerError("the case uses much data that follows no simple rule")
    type_name, values = arrays[min(1, len(arrays) - 1)]
    listed = ", ".join(number_literal(int(each)) for each in values)
    return (
        type_name,
        len(values),
        f"[](size_t i) {{ const unsigned all[] = {{{listed}}}; return all[i]; }}",
    )


def _sawtooth(values: list[float]) -> str | None:
    """A formula in `i`, if the values are whole, and rise by one step until they start again."""
    first = values[0]
    period = values.index(first, 1) if first in values[1:] else len(values)
    step = values[1] - first if period > 1 else 0
    if first % 1 or step % 1 or step < 0:
        return None
    if any(value != first + i % period * step for i, value in enumerate(values)):
        return None
    start = number_literal(int(first))
    return f"{start} + i % {period} * {int(step)}" if step else start
