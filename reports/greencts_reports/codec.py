"""Dataclasses to and from JSON values, with errors that say where the fault is."""

import dataclasses
import functools
import math
import types
import typing
from enum import Enum
from typing import Any, TypeVar

from .errors import InputError, did_you_mean

T = TypeVar("T")

_KINDS: dict[type, str] = {
    str: "text",
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    list: "a list",
    dict: "an object",
    type(None): "null",
}


class Word(str, Enum):
    """An enumeration that prints, compares and is stored as its value."""

    def __str__(self) -> str:
        return str(self.value)

    def rank(self) -> int:
        """The position among the members, which are declared worst first."""
        return list(type(self)).index(self)


@dataclasses.dataclass(kw_only=True)
class Record:
    """A stored object. `extra` keeps the fields that this release does not know."""

    extra: dict[str, Any] = dataclasses.field(default_factory=dict, repr=False)


@functools.cache
def _stored_fields(record: type) -> dict[str, tuple[Any, bool]]:
    """Maps each field to its type, and to whether it is required."""
    hints = typing.get_type_hints(record)
    return {
        field.name: (hints[field.name], field.default is field.default_factory)
        for field in dataclasses.fields(record)
        if field.name != "extra" and field.metadata.get("stored", True)
    }


def to_json(value: Any) -> Any:
    """The JSON value of a record. A number that is not finite becomes null."""
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, Word):
        return value.value
    if isinstance(value, list | tuple):
        return [to_json(item) for item in value]
    if isinstance(value, dict):
        return {name: to_json(item) for name, item in value.items()}
    if isinstance(value, Record):
        kind: type = type(value)
        known = {name: getattr(value, name) for name in _stored_fields(kind)}
        unknown = {name: item for name, item in value.extra.items() if name not in known}
        return {name: to_json(item) for name, item in (known | unknown).items()}
    return value


def from_json(kind: type[T], value: Any, where: str = "") -> T:
    """Builds `kind` (a record, or a list or dict of them) from a JSON value, or InputError."""
    return typing.cast(T, _decode(kind, value, where))


def _fault(where: str, problem: str) -> InputError:
    return InputError(f"{where or 'the top level'} {problem}")


def _expect(kind: type, value: Any, where: str) -> Any:
    if type(value) is not kind:
        found = _KINDS.get(type(value), "something else")
        raise _fault(where, f"must be {_KINDS[kind]}, but is {found}")
    return value


def _decode(kind: Any, value: Any, where: str) -> Any:
    if kind is float:
        return _decode_number(value, where)
    if kind is int and type(value) is float and value.is_integer():
        return int(value)
    if kind in _KINDS:
        return _expect(kind, value, where)
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin is list:
        items = enumerate(_expect(list, value, where))
        return [_decode(arguments[0], item, f"{where}[{index}]") for index, item in items]
    if origin is tuple:
        if len(_expect(list, value, where)) != len(arguments):
            raise _fault(where, f"must have {len(arguments)} items, but has {len(value)}")
        return tuple(_decode(*pair, where) for pair in zip(arguments, value, strict=True))
    if origin is dict:
        entries = _expect(dict, value, where).items()
        return {name: _decode(arguments[1], item, f"{where}.{name}") for name, item in entries}
    if origin is types.UnionType:
        return _decode_union(arguments, value, where)
    if issubclass(kind, Word):
        return _decode_word(kind, value, where)
    return _decode_record(kind, value, where)


def _decode_number(value: Any, where: str) -> float:
    if value is None:
        return math.nan
    if type(value) is int:
        return float(value) if value.bit_length() < 1000 else math.nan
    return float(_expect(float, value, where))


def _decode_union(options: tuple[Any, ...], value: Any, where: str) -> Any:
    """Reads `X | None`, or records told apart by `kind`, of which the last takes any kind."""
    if type(None) in options:
        return None if value is None else _decode(options[0], value, where)
    tag = _expect(dict, value, where).get("kind")
    chosen = next((option for option in options[:-1] if option.kind == tag), options[-1])
    return _decode(chosen, value, where)


def _decode_word(kind: type[Word], value: Any, where: str) -> Word:
    spelling = _expect(str, value, where).strip().lower().replace("_", "-").replace(" ", "-")
    try:
        return kind(spelling)
    except ValueError:
        words = [word.value for word in kind]
        problem = f"is {value[:80]!r}, not one of {', '.join(words)}{did_you_mean(value, words)}"
        raise _fault(where, problem) from None


def _decode_record(kind: type, value: Any, where: str) -> Any:
    fields = _stored_fields(kind)
    known, extra = {}, {}
    for spelling, item in _expect(dict, value, where).items():
        name = spelling.strip().lower()
        if name in fields and (name == spelling or name not in value):
            known[name] = _decode(fields[name][0], item, f"{where}.{name}".lstrip("."))
        else:
            extra[spelling] = item
    for name, (_, required) in fields.items():
        if required and name not in known:
            raise _fault(where, f"has no '{name}'")
    return kind(**known, extra=extra)
