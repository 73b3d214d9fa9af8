"""The results of a run as they come: one JSON object to a line, only ever appended.

The first line holds the format's version and what was under test. Each later line holds the run's
record or a case, and replaces any earlier one of the same.
"""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from greencts_reports import Case, Implementation, InputError, Run, from_json, to_json, write_atomic

from .contract import Clauses

JOURNAL_VERSION = 1
JOURNAL_NAME = "journal.jsonl"


@dataclass
class Contents:
    identity: dict[str, str]
    implementation: Implementation
    run: Run
    writer: float  # When the command that last wrote here began.
    clauses: Clauses  # For the cases that never run.
    cases: dict[str, Case] = field(default_factory=dict)
    unsettled: set[str] = field(default_factory=set)  # Cases that a resumed run tries again.
    whole_bytes: int = 0  # Anything after these was torn by a kill or a power cut.


def _line(record: dict[str, Any]) -> str:
    return json.dumps(to_json(record), separators=(",", ":")) + "\n"


def _begin(header: dict[str, Any]) -> Contents:
    if header["journal"] != JOURNAL_VERSION:
        raise InputError(f"has version {header['journal']}; this release reads {JOURNAL_VERSION}")
    return Contents(
        from_json(dict[str, str], header["identity"]),
        from_json(Implementation, header["implementation"]),
        from_json(Run, header["run"]),
        header["writer"],
        from_json(Clauses, header.get("clauses", {})),
    )


def _apply(contents: Contents, record: dict[str, Any]) -> None:
    if "case" not in record:
        contents.implementation = from_json(Implementation, record["implementation"])
        contents.run = from_json(Run, record["run"])
        contents.writer = record["writer"]
        return
    case = from_json(Case, record["case"])
    contents.cases[case.id] = case
    contents.unsettled.discard(case.id)
    if record.get("unsettled"):
        contents.unsettled.add(case.id)


def read_journal(folder: Path | str) -> Contents | None:
    """What the folder's journal holds, or None if it has none."""
    path = Path(folder, JOURNAL_NAME)
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from error
    whole = data[: data.rfind(b"\n") + 1]
    contents = None
    for number, line in enumerate(whole.split(b"\n"), start=1):
        try:
            if contents is None:
                contents = _begin(json.loads(line))
            elif line.strip():
                _apply(contents, json.loads(line))
        except (InputError, ValueError, KeyError, TypeError, RecursionError) as error:
            cause = error if isinstance(error, InputError) else "is not a journal's line"
            raise InputError(f"{path}: line {number} {cause}; run without --resume") from error
    assert contents is not None
    contents.whole_bytes = len(whole)
    return contents


class Journal:
    def __init__(self, folder: Path | str, writer: float) -> None:
        self._path = Path(folder, JOURNAL_NAME)
        self._writer = writer

    def begin(
        self, identity: dict[str, str], implementation: Implementation, run: Run, clauses: Clauses
    ) -> None:
        header = {"journal": JOURNAL_VERSION, "identity": identity, "clauses": clauses}
        write_atomic(self._path, _line(header | self._run_record(implementation, run)))

    def drop_torn_end(self, contents: Contents) -> None:
        os.truncate(self._path, contents.whole_bytes)

    def add_run(self, implementation: Implementation, run: Run) -> None:
        self._append(self._run_record(implementation, run), durable=False)

    def add_case(self, case: Case, *, durable: bool, unsettled: bool = False) -> None:
        """`durable` waits for the disk, in case the driver takes the machine down next."""
        self._append({"case": case, "unsettled": unsettled}, durable=durable)

    def _run_record(self, implementation: Implementation, run: Run) -> dict[str, Any]:
        return {"writer": self._writer, "implementation": implementation, "run": run}

    def _append(self, record: dict[str, Any], *, durable: bool) -> None:
        try:
            with self._path.open("a", encoding="ascii") as stream:
                stream.write(_line(record))
                stream.flush()
                if durable:
                    os.fdatasync(stream.fileno())
        except OSError as error:
            raise InputError(f"{self._path}: cannot be written: {error.strerror}") from error
