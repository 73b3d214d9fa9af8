"""The YAML of a waiver file. It is read as nodes, so every error has a line, and `580.10`
or `no` stays the text that was typed."""

import dataclasses
import re
from collections.abc import Collection

import yaml

from .dates import parse_date
from .driver_ranges import parse_range
from .errors import InputError, did_you_mean
from .model import WAIVABLE, Waiver

VERSION = 1

_MAX_DEPTH = 16
_MAX_ALIASES = 1000
_MAX_TEXT = 4000
_MAX_POINTS = 1000
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_FIELDS = [field.name for field in dataclasses.fields(Waiver) if field.name != "extra"]
_SYNONYMS = {
    "id": "case",
    "expiry": "expires",
    "driver": "drivers",
    "url": "link",
    "point": "points",
    "devices": "device",
}


def _fault(node: yaml.Node, problem: object) -> InputError:
    return InputError(f"line {node.start_mark.line + 1}: {problem}")


def _check_shape(text: str) -> None:
    depth = aliases = 0
    for event in yaml.parse(text, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        aliases += isinstance(event, yaml.AliasEvent)
        if depth > _MAX_DEPTH:
            raise InputError(f"is nested more than {_MAX_DEPTH} deep")
        if aliases > _MAX_ALIASES:
            raise InputError(f"has more than {_MAX_ALIASES} aliases")


def _compose(text: str) -> yaml.Node:
    try:
        _check_shape(text)
        root: yaml.Node | None = yaml.compose(text, _LOADER)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        source = "".join(text.split("\n")[line : line + 1])
        advice = "; indent with spaces" if "\t" in source else ""
        if re.search(r":\s+([>@`!*]|.*: )", source):
            advice = "; put the value in quotes"
        raise InputError(f"line {line + 1}: is not valid YAML: {error.problem}{advice}") from error
    except yaml.YAMLError as error:
        raise InputError(f"is not valid YAML: {str(error).splitlines()[0]}") from error
    if root is None:
        raise InputError("is empty; write 'waivers: []' for no waivers")
    return root


def _text(node: yaml.Node, name: str) -> str:
    if not isinstance(node, yaml.ScalarNode):
        raise _fault(node, f"{name} must be text, not a list or a mapping")
    if len(node.value) > _MAX_TEXT:
        raise _fault(node, f"{name} is longer than {_MAX_TEXT} characters")
    value = str(node.value).strip()
    return "" if not node.style and value.lower() in ("~", "null") else value


def _mapping(node: yaml.Node, known: Collection[str], merges: int = 0) -> dict[str, yaml.Node]:
    if not isinstance(node, yaml.MappingNode):
        raise _fault(node, f"expected a mapping of {', '.join(known)}")
    if merges > _MAX_DEPTH:
        raise _fault(node, f"merges are nested more than {_MAX_DEPTH} deep")
    entries = {}
    for key, value in node.value:
        spelling = _text(key, "a key")
        name = _SYNONYMS.get(spelling.lower(), spelling.lower())
        if name in entries:
            raise _fault(key, f"'{name}' is given twice; does a waiver lack its '-'?")
        if name not in known and name != "<<":
            advice = did_you_mean(name, known) or f"; a waiver file has {', '.join(known)} here"
            raise _fault(key, f"unknown key {spelling[:80]!r}{advice}")
        entries[name] = value
    inherited = _mapping(entries.pop("<<"), known, merges + 1) if "<<" in entries else {}
    return inherited | entries


def _covers(node: yaml.Node) -> list[str]:
    items = node.value if isinstance(node, yaml.SequenceNode) else [node]
    if len(items) > len(WAIVABLE):
        raise _fault(node, f"covers takes at most {', '.join(WAIVABLE)}")
    words = " ".join(_text(item, "covers") for item in items).lower().replace(",", " ").split()
    for word in words:
        if word not in WAIVABLE:
            advice = did_you_mean(word, WAIVABLE) or f"; choose from {', '.join(WAIVABLE)}"
            raise _fault(node, f"a waiver cannot cover {word!r}{advice}")
    return words


def _points(node: yaml.Node) -> list[str]:
    items = node.value if isinstance(node, yaml.SequenceNode) else [node]
    if len(items) > _MAX_POINTS:
        raise _fault(node, f"points takes at most {_MAX_POINTS} names; use globs")
    points = [_text(item, "each of points") for item in items]
    if not points or not all(points):
        raise _fault(node, "points is empty; leave it out to waive every point")
    return points


def _waiver(node: yaml.Node) -> Waiver:
    entries = _mapping(node, _FIELDS)
    covers = _covers(entries.pop("covers")) if "covers" in entries else []
    points = _points(entries.pop("points")) if "points" in entries else []
    values = dict.fromkeys(_FIELDS, "") | {key: _text(item, key) for key, item in entries.items()}
    for name in ("case", "reason"):
        if not values[name]:
            raise _fault(node, f"the waiver has no '{name}'")
    try:
        if values["drivers"]:
            parse_range(values["drivers"])
    except InputError as error:
        raise _fault(entries["drivers"], error) from error
    try:
        expires = str(parse_date(values["expires"])) if values["expires"] else ""
    except InputError as error:
        raise _fault(entries["expires"], error) from error
    return Waiver(
        case=values["case"].lower(),
        reason=values["reason"],
        points=points,
        device=values["device"],
        link=values["link"],
        expires=expires,
        drivers=values["drivers"],
        covers=covers,
    )


def _check_version(root: yaml.Node) -> None:
    """Comes before all else, since a later version may have other keys."""
    for key, value in root.value if isinstance(root, yaml.MappingNode) else ():
        name = _text(key, "a key").lower()
        if name in ("cases", "implementation", "schema"):
            raise InputError("is a report, not a waiver file")
        if name == "version" and (found := _text(value, name)) not in (
            f"{VERSION}",
            f"{VERSION}.0",
        ):
            raise _fault(value, f"has version {found}, and this release reads {VERSION}")


def parse_waivers(text: str) -> list[Waiver]:
    node = _compose(text.replace("\N{NO-BREAK SPACE}", " "))  # As pasted from a web page.
    _check_version(node)
    if isinstance(node, yaml.MappingNode):
        entries = _mapping(node, ("version", "waivers"))
        if "waivers" not in entries:
            raise InputError("has no 'waivers'; write 'waivers: []' for none")
        node = entries["waivers"]
        if isinstance(node, yaml.ScalarNode) and not _text(node, "waivers"):
            return []
    if not isinstance(node, yaml.SequenceNode):
        raise _fault(node, "expected 'waivers:' and a list, each item starting with '- case:'")
    return [_waiver(item) for item in node.value]


def format_waivers(waivers: Collection[Waiver]) -> str:
    entries = [
        {name: value for name in _FIELDS if (value := getattr(waiver, name))} for waiver in waivers
    ]
    document = {"version": VERSION, "waivers": entries}
    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True, width=96)
