#!/usr/bin/env python3
"""Writes the lists of api.yaml into adapter.h and table.h, between their markers."""

import argparse
import re
import sys
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

Table = dict[str, Any]

WIDTH = 100
HEADERS = ("include/greencts/adapter.h", "include/greencts/table.h")
ROLES = ("in", "lent", "ends", "out", "finds", "inout")
VALUES = {
    "i32": "int32_t",
    "u32": "uint32_t",
    "u64": "uint64_t",
    "size": "size_t",
    "float": "float",
    "flags": "uint32_t",
    "device": "int32_t",
    "callback": "gcts_host_function",
    "host": "void*",
    "address": "gcts_address",
    "descriptor": "gcts_desc",
    "green": "gcts_green",
    "context": "gcts_context",
    "stream": "gcts_stream",
    "event": "gcts_event",
    "graph": "gcts_graph",
    "graph_exec": "gcts_graph_exec",
    "node": "gcts_node",
}
# These always cross by pointer.
STRUCTS = ("resource", "group", "launch", "properties")


@dataclass(frozen=True)
class Parameter:
    name: str
    role: str
    type: str
    length: str | None  # The parameter that counts an array's elements.

    @property
    def declaration(self) -> str:
        is_pointed_to = self.type in (*STRUCTS, "host") or self.length
        constant = "const " if self.role == "in" and is_pointed_to else ""
        if self.type in STRUCTS:
            return f"{constant}gcts_{self.type}* {self.name}"
        pointer = "*" if self.length or self.role in ("out", "finds", "inout") else ""
        return f"{constant}{VALUES[self.type]}{pointer} {self.name}"


def parameters_of(entry_point: str, row: Table) -> list[Parameter]:
    texts = {name: text for pair in row["parameters"] for name, text in pair.items()}
    pattern = rf"({'|'.join(ROLES)}) ({'|'.join([*VALUES, *STRUCTS])})(?: x ({'|'.join(texts)}))?"
    parameters = []
    for name, text in texts.items():
        found = re.fullmatch(pattern, text)
        if not found:
            sys.exit(f"{entry_point}: '{name}: {text}' is not 'ROLE TYPE' or 'ROLE TYPE x COUNT'")
        parameters.append(Parameter(name, *found.groups()))
    return parameters


def check(table: Table) -> None:
    since = 1
    for name, row in table["entry_points"].items():
        if row["feature"] not in table["features"]:
            sys.exit(f"{name}: its feature, {row['feature']}, is not under `features`")
        if not since <= row["since"] <= table["abi_version"]:
            sys.exit(f"{name}: `since` must be from {since} to {table['abi_version']}")
        since = row["since"]


def comment(text: str) -> list[str]:
    words = " ".join(text.split())
    return textwrap.wrap(f"{words} */", WIDTH, initial_indent="  /* ", subsequent_indent="   * ")


def wrapped(opening: str, items: list[str], closing: str, width: int = WIDTH) -> list[str]:
    """The items between the two, on as few lines as hold them."""
    lines = [opening]
    for index, item in enumerate(items):
        word = item + ("," if index + 1 < len(items) else closing)
        if index and len(lines[-1]) + 1 + len(word) > width:
            lines.append(" " * len(opening) + word)
        else:
            lines[-1] += (" " if index else "") + word
    return lines if items else [opening + closing]


def probes(table: Table) -> Iterator[str]:
    for name, text in table["probes"].items():
        yield from comment(text)
        yield f"  GCTS_PROBE_{name.upper()},"


def members(table: Table) -> Iterator[str]:
    since = 1
    for name, row in table["entry_points"].items():
        if row["since"] != since:
            since = row["since"]
            yield from ["", f"  /* The rest came with ABI version {since}. */"]
        if "heading" in row:
            yield from ["", *comment(row["heading"])]
        if "note" in row:
            yield from comment(row["note"])
        declarations = [each.declaration for each in parameters_of(name, row)]
        yield from wrapped(f"  gcts_raw (*{name})(", declarations or ["void"], ");")


def rows(table: Table) -> Iterator[str]:
    for name, row in table["entry_points"].items():
        parameters = parameters_of(name, row)
        places = {each.name: place for place, each in enumerate(parameters)}
        yield f'  {{"{name}", {row["since"]}, Feature::{row["feature"]}, {len(parameters)}, {{'
        for each in parameters:
            kind = "real" if each.type == "float" else each.type
            length = f", {places[each.length]}" if each.length else ""
            yield f'    {{"{each.name}", Role::{each.role}, Type::{kind}{length}}},'
        yield "  }},"


def listing(macro: str, names: Iterable[str]) -> str:
    return " \\\n".join([f"#define {macro}(X)", *(f"  X({name})" for name in names)])


def macros(table: Table) -> Iterator[str]:
    yield listing("GREENCTS_ENTRY_POINTS", table["entry_points"])
    for name, row in table["entry_points"].items():
        parameters = parameters_of(name, row)
        declarations = [each.declaration for each in parameters]
        lists = {
            "PARAMETERS": ", ".join(declarations),
            "ARGUMENTS": ", ".join(each.name for each in parameters),
            "FIELDS": " ".join(f"{each};" for each in declarations),
        }
        for kind, text in lists.items():
            yield f"#define GREENCTS_{kind}_{name} {text}".rstrip()


def lists_of(table: Table) -> dict[str, list[str]]:
    return {
        "version": [f"#define GCTS_ABI_VERSION {table['abi_version']}"],
        "codes": [f"  GCTS_{code}," for code in table["codes"]],
        "probes": list(probes(table)),
        "probe macro": [listing("GCTS_PROBES", table["probes"])],
        "members": list(members(table)),
        "code names": [f'  "{code}",' for code in table["codes"]],
        "probe names": [f'  "{probe}",' for probe in table["probes"]],
        "features": [f"  {feature}," for feature in table["features"]],
        "feature rows": [f'  {{"{key}", "{text}"}},' for key, text in table["features"].items()],
        "rows": list(rows(table)),
        "macros": list(macros(table)),
    }


def filled(header: str, lists: dict[str, list[str]]) -> str:
    def fill(found: re.Match[str]) -> str:
        return found[1] + "\n".join(lists[found[2]]) + "\n" + found[3]

    between = r"(/\* From api\.yaml: ([a-z ]+) \*/\n).*?(^ */\* End \*/)"
    return re.sub(between, fill, header, flags=re.DOTALL | re.MULTILINE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if one is stale")
    checking = parser.parse_args().check
    folder = Path(__file__).parent
    table = yaml.safe_load((folder / "api.yaml").read_text())
    check(table)
    lists = lists_of(table)
    for path in (folder / header for header in HEADERS):
        text = filled(path.read_text(), lists)
        if text == path.read_text():
            continue
        if checking:
            sys.exit(f"{path} differs from api.yaml: run {__file__}")
        path.write_text(text)


if __name__ == "__main__":
    main()
