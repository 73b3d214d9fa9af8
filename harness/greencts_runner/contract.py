"""The contract that a worker holds its driver to, which may be a user's or an adapter's own."""

import hashlib
import json
from dataclasses import dataclass, field
from typing import Any

from greencts_reports import from_json
from greencts_reports.codec import Record

Clauses = dict[str, dict[str, str]]  # The level, source and basis of each case that is held.


@dataclass(kw_only=True)
class WatchedFile(Record):
    """A file whose presence shows a setting. `variable`, if it is set, replaces `folder`."""

    variable: str
    folder: str
    name: str
    found: str


@dataclass(kw_only=True)
class Recording(Record):
    """What a run records of the machine: the contract's `record`."""

    variables: list[str] = field(default_factory=list)
    variables_if_set: list[str] = field(default_factory=list)
    tools: list[list[str]] = field(default_factory=list)
    columns: dict[str, str] = field(default_factory=dict)
    files: dict[str, WatchedFile] = field(default_factory=dict)


@dataclass(frozen=True)
class Contract:
    digest: str = ""
    clauses: Clauses = field(default_factory=dict)
    recording: Recording = field(default_factory=Recording)


def read_contract(described: dict[str, Any]) -> Contract:
    """The digest is of the files' data, so comments, layout and line ends do not change it."""
    definition = json.dumps(described.get("definition"), sort_keys=True, separators=(",", ":"))
    return Contract(
        hashlib.sha256(definition.encode()).hexdigest(),
        from_json(Clauses, described.get("levels"), "levels"),
        from_json(Recording, described.get("record"), "record"),
    )
