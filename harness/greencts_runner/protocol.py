"""Checks each line from a worker: a driver that corrupts its process may garble any of them."""

import json
from typing import Any, NoReturn

Message = dict[str, Any]

_RESULT_STATUSES = ("pass", "fail", "unsupported", "inconclusive")
_FIELDS: dict[str, dict[str, type]] = {
    "ready": {"contract": str},
    "absent": {"reason": str},
    "refused": {"reason": str},
    "unusable": {"reason": str},
    "bad_driver": {"reason": str},
    "attached": {},
    "described": {"implementation": dict, "contract": dict, "devices": list},
    "axes": {"axes": dict},
    "generated": {"text": str},
    "legal": {"traits": list, "level": str, "source": str, "basis": str},
    "illegal": {"reason": str, "line": int},
    "progress": {"text": str},
    "dying": {"calls": list},
    "result": {
        "id": str,
        "level": str,
        "source": str,
        "status": str,
        "reason": str,
        "failures": list,
        "calls": list,
        "observed": dict,
        "measurements": dict,
        "figures": list,
        "healthy": bool,
        "retire": bool,
    },
}


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")


def parse_message(line: bytes) -> Message:
    """Raises ValueError, with the cause, unless the line follows docs/worker-protocol.md."""
    try:
        message = json.loads(line.decode(errors="replace"), parse_constant=_refuse_constant)
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"not JSON: {line[:60]!r}") from error
    if not isinstance(message, dict) or str(message.get("event")) not in _FIELDS:
        raise ValueError(f"not a known event: {line[:60]!r}")
    for name, kind in _FIELDS[message["event"]].items():
        if not isinstance(message.get(name), kind):
            raise ValueError(f"`{message['event']}` has no valid `{name}`")
    if message["event"] == "dying" and "progress" in message:
        progress = message["progress"]
        if not isinstance(progress, dict) or not isinstance(progress.get("cells"), list):
            raise ValueError("`dying` has no valid `progress`")
    if message["event"] == "result":
        if message["status"] not in _RESULT_STATUSES:
            raise ValueError("`result` has an unknown status")
        points = message.get("points", [])
        if not isinstance(points, list) or not all(isinstance(each, str) for each in points):
            raise ValueError("`result` has no valid `points`")
        if message["status"] == "pass" and message["failures"]:
            raise ValueError("`result` is a pass with failures")
    return message
