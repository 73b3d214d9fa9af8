"""How one API spells the calls of the table, and the helpers that its programs use."""

import fnmatch
import functools
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .transcript import NoReproducerError

_NOT_CODE = re.compile(r'//.*|"(?:\\.|[^"\\])*"|#include.*')
_PLAIN_TYPES = {
    "i32": "int",
    "device": "int",
    "u32": "unsigned",
    "flags": "unsigned",
    "u64": "unsigned long long",
    "size": "size_t",
    "real": "float",
    "address": "Address",
    "host": "Address",
    "resource": "Resource",
}


@dataclass
class Dialect:
    """docs/reproducers.md gives the meaning of each field."""

    compile: str = ""
    opening: str = ""
    notice: str = ""
    types: dict[str, str] = field(default_factory=dict)
    constants: dict[str, dict[int, str]] = field(default_factory=dict)
    codes: dict[str, str] = field(default_factory=dict)
    calls: dict[str, str] = field(default_factory=dict)
    fields: dict[str, str] = field(default_factory=dict)
    helpers: dict[str, str] = field(default_factory=dict)
    options: dict[str, str] = field(default_factory=dict)
    weak: list[str] = field(default_factory=list)
    renames: list[list[str]] = field(default_factory=list)
    symbols: dict[str, str] = field(default_factory=dict)  # By entry point, once loaded.

    def type_of(self, kind: str) -> str:
        return _spelling(_PLAIN_TYPES | self.types, kind)

    def code(self, name: str) -> str:
        return _spelling(self.codes, name)

    def field_of(self, name: str, resource: str) -> str:
        return _spelling(self.fields, name).replace("$resource", resource)

    def helpers_for(self, code: str) -> list[str]:
        """The names of those that `code` uses, each after those that it uses itself."""
        seen: set[str] = set()
        ordered: list[str] = []

        def visit(text: str) -> None:
            for name in re.findall(r"(?<![\w.])\w+", _NOT_CODE.sub("", text)):
                if name in self.helpers and name not in seen:
                    seen.add(name)
                    visit(self.helpers[name])
                    ordered.append(name)

        visit(code)
        return ordered

    def renamed(self, code: str) -> str:
        for pattern, replacement in self.renames:
            code = re.sub(pattern, replacement, code)
        return code


def _spelling(words: dict[str, str], name: str) -> str:
    if name not in words:
        raise NoReproducerError(f"its dialect has no word for `{name}`")
    return words[name]


@functools.cache
def _read(path: Path) -> dict[str, Any]:
    import yaml  # Slow, and a run without a failure has no use for it.

    try:
        content = yaml.load(path.read_text(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except (OSError, ValueError, yaml.YAMLError) as error:
        raise NoReproducerError(f"the dialect {path.name} cannot be read: {error}") from error
    if not isinstance(content, dict):
        raise NoReproducerError(f"the dialect {path.name} is not a mapping")
    return content


def _merged(path: Path) -> dict[str, Any]:
    own = _read(path)
    merged = _merged(path.with_stem(own["extends"])) if "extends" in own else {}
    for key in own.keys() & Dialect.__dataclass_fields__.keys():
        merged[key] = merged.get(key, {}) | own[key] if isinstance(own[key], dict) else own[key]
    return merged


def find_dialect(folder: Path, adapter: str, contract: str) -> Dialect:
    """The reference has no symbols of its own, so it takes those of its contract's API."""
    key, name = ("contracts", contract) if adapter == "reference" else ("adapters", adapter)
    for path in sorted(folder.glob("*.yaml")):
        if any(fnmatch.fnmatchcase(name, pattern) for pattern in _read(path).get(key, [])):
            dialect = Dialect(**_merged(path))
            if dialect.symbols:
                listed = (folder / dialect.symbols["list"]).read_text()
                pairs = re.findall(r"SAME\((\w+), (\w+?)(?:_v2)?\)", listed)
                dialect.symbols = {call: dialect.symbols["prefix"] + rest for call, rest in pairs}
            return dialect
    raise NoReproducerError(f"no dialect gives the symbols of {name}")
