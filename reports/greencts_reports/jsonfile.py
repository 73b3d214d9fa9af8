"""JSON files from outside, which may be truncated, of another kind, or hostile."""

import json
from pathlib import Path
from typing import Any

from .errors import InputError, located
from .files import read_text

_MAX_DEPTH = 32
_MAX_VALUES = 2_000_000


def _too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(_MAX_DEPTH):
        level = [
            child
            for parent in level
            if isinstance(parent, list | dict)
            for child in (parent.values() if isinstance(parent, dict) else parent)
        ]
    return bool(level)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for name, value in pairs:
        if name in result:
            raise InputError(f"gives {name[:80]!r} twice in one object")
        result[name] = value
    return result


def _parse(text: str) -> Any:
    if not text.strip():
        raise InputError("is empty")
    if text.lstrip().startswith("<"):
        raise InputError("is HTML or XML, not JSON")
    # Counted before parsing, which would take many times the file's size in memory.
    if sum(map(text.count, ",[{")) > _MAX_VALUES:
        raise InputError(f"holds more than {_MAX_VALUES:,} values")
    try:
        value = json.loads(text, object_pairs_hook=_object)
        if not _too_deep(value):
            return value
    except json.JSONDecodeError as error:
        cut_short = text.lstrip().startswith("{") and text.count("{") > text.count("}")
        cause = "is truncated" if cut_short else "is not JSON"
        raise InputError(f"{cause}: line {error.lineno}: {error.msg}") from error
    except ValueError as error:
        raise InputError("holds a number that is too long") from error
    except RecursionError:
        pass
    raise InputError(f"is nested more than {_MAX_DEPTH} deep")


def read_json(path: Path | str) -> Any:
    """The JSON value in a user's file, or InputError."""
    text = read_text(path)
    with located(path):
        return _parse(text)


def _is_flat(value: Any) -> bool:
    return not isinstance(value, dict) and not (
        isinstance(value, list) and any(isinstance(item, dict | str) for item in value)
    )


def format_json(value: Any, indent: str = "") -> str:
    """Indented JSON, but with each array of numbers on one line."""
    if not value or _is_flat(value):
        return json.dumps(value, separators=(",", ":"))
    inner = indent + " "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + format_json(v, inner) for v in value) + f"\n{indent}]"
    lines = (f"{inner}{json.dumps(k)}: {format_json(v, inner)}" for k, v in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
