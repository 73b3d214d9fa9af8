"""Reads the lines that a worker recorded on its way to a failure."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

Event = dict[str, Any]


class NoReproducerError(Exception):
    """No program would show the fault faithfully. The message finishes "None, because ..."."""


class Parameter(NamedTuple):
    name: str
    role: str
    type: str
    length: int  # Of an array: the index of the parameter that counts it. Otherwise -1.

    @property
    def is_output(self) -> bool:
        return self.role in ("out", "finds", "inout")


@dataclass(frozen=True)
class Transcript:
    calls: dict[str, list[Parameter]]
    resource_size: int
    main_thread: int
    events: list[Event]  # Up to the fault: the last is a check, or a call that did not return.
    ending: Event  # `failed` or `died`.
    gates: list[int]  # The words of gates whose expiry would have voided the failure.


def read_transcript(path: Path) -> Transcript:
    try:
        lines = [json.loads(line) for line in path.read_text(errors="replace").split("\n")[:-1]]
    except (OSError, ValueError) as error:
        raise NoReproducerError("the worker left no readable transcript") from error
    ending = lines[-1] if lines else {"is": None}
    if ending["is"] == "cannot_follow":
        raise NoReproducerError(ending["reason"])
    if ending["is"] not in ("failed", "died"):
        raise NoReproducerError("the worker ended without finishing its transcript")
    if ending["is"] == "failed" and not ending["check"]:
        raise NoReproducerError("what the case checks has no form that a program could repeat")
    table = lines[0]
    last = ending["check"] if ending["is"] == "failed" else len(lines) - 1
    events = _last_looks(_paired(lines[1:last]))
    if ending["is"] == "died" and not (events and events[-1].get("code", "") is None):
        raise NoReproducerError("the worker was not inside a driver call when it ended")
    return Transcript(
        {name: [Parameter(*each) for each in row] for name, row in table["calls"].items()},
        table["resource_size"],
        table["thread"],
        events,
        ending,
        list(dict.fromkeys(each["at"] for each in lines[last:] if each["is"] == "unexpired")),
    )


def _paired(lines: list[Event]) -> list[Event]:
    """Joins each call with its return. The `code` of one that did not return is None."""
    events: list[Event] = []
    open_call: Event | None = None
    for line in lines:
        if open_call is None:
            events.append(line)
            if line["is"] == "call":
                open_call = line
                line["code"] = None
        elif line["is"] == "returned" and line["thread"] == open_call["thread"]:
            open_call |= line | {"is": "call"}
            open_call = None
        elif line["is"] in ("call", "stored", "wrote"):
            raise NoReproducerError("the case acts on one thread while another is in a call")
    return events


def _last_looks(events: list[Event]) -> list[Event]:
    """Makes each poll one event, whose `look` is what it did the last time round."""
    kept: list[Event] = []
    polls: list[int] = []
    for event in events:
        if event["is"] == "poll":
            polls.append(len(kept))
            kept.append(event)
        elif event["is"] == "look":
            del kept[polls[-1] + 1 :]
        elif event["is"] == "polled":
            start = polls.pop()
            kept[start:] = [kept[start] | event | {"look": kept[start + 1 :]}]
        else:
            kept.append(event)
    return kept
