"""The YAML of a waiver file."""

import dataclasses
from collections.abc import Collection

import yaml

from .dates import parse_date
from .driver_ranges import parse_range
from .errors import InputError, did_you_mean, located
from .model import Waiver
from .yaml_nodes import Dialect, check_version, compose, fault, line_of, mapping_of, text_of

VERSION = 1

# What a waiver can cover: a status, or one of two outcomes against a baseline.
_WAIVABLE = ("fail", "crash", "timeout", "inconclusive", "unsupported", "slower", "missing")
_MAX_POINTS = 1000
_FIELDS = [field.name for field in dataclasses.fields(Waiver) if field.name != "extra"]
_SYNONYMS = {
    "id": "case",
    "expiry": "expires",
    "driver": "drivers",
    "url": "link",
    "point": "points",
    "devices": "device",
}
_DIALECT = Dialect("waiver", _SYNONYMS)


def _covers(node: yaml.Node) -> list[str]:
    items = node.value if isinstance(node, yaml.SequenceNode) else [node]
    if len(items) > len(_WAIVABLE):
        raise fault(node, f"covers takes at most {', '.join(_WAIVABLE)}")
    words = " ".join(text_of(item, "covers") for item in items).lower().replace(",", " ").split()
    for word in words:
        if word not in _WAIVABLE:
            advice = did_you_mean(word, _WAIVABLE) or f"; choose from {', '.join(_WAIVABLE)}"
            raise fault(node, f"a waiver cannot cover {word!r}{advice}")
    return words


def _points(node: yaml.Node) -> list[str]:
    items = node.value if isinstance(node, yaml.SequenceNode) else [node]
    if len(items) > _MAX_POINTS:
        raise fault(node, f"points takes at most {_MAX_POINTS} names; use globs")
    points = [text_of(item, "each of points") for item in items]
    if not points or not all(points):
        raise fault(node, "points is empty; leave it out to waive every point")
    return points


def _waiver(node: yaml.Node) -> Waiver:
    entries = mapping_of(node, _FIELDS, _DIALECT)
    covers = _covers(entries.pop("covers")) if "covers" in entries else []
    points = _points(entries.pop("points")) if "points" in entries else []
    values = dict.fromkeys(_FIELDS, "") | {key: text_of(item, key) for key, item in entries.items()}
    for name in ("case", "reason"):
        if not values[name]:
            raise fault(node, f"the waiver has no '{name}'")
    if values["drivers"]:
        with located(line_of(entries["drivers"])):
            parse_range(values["drivers"])
    if values["expires"]:
        with located(line_of(entries["expires"])):
            values["expires"] = str(parse_date(values["expires"]))
    return Waiver(
        case=values["case"].lower(),
        reason=values["reason"],
        points=points,
        device=values["device"],
        link=values["link"],
        expires=values["expires"],
        drivers=values["drivers"],
        covers=covers,
    )


def parse_waivers(text: str) -> list[Waiver]:
    node = compose(text)
    if node is None:
        raise InputError("is empty; write 'waivers: []' for no waivers")
    check_version(node, VERSION, _DIALECT)
    if isinstance(node, yaml.MappingNode):
        entries = mapping_of(node, ("version", "waivers"), _DIALECT)
        if "waivers" not in entries:
            raise InputError("has no 'waivers'; write 'waivers: []' for none")
        node = entries["waivers"]
        if isinstance(node, yaml.ScalarNode) and not text_of(node, "waivers"):
            return []
    if not isinstance(node, yaml.SequenceNode):
        raise fault(node, "expected 'waivers:' and a list, each item starting with '- case:'")
    return [_waiver(item) for item in node.value]


def format_waivers(waivers: Collection[Waiver]) -> str:
    entries = [
        {name: value for name in _FIELDS if (value := getattr(waiver, name))} for waiver in waivers
    ]
    document = {"version": VERSION, "waivers": entries}
    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True, width=96)
