"""Reads the files of `run --scenario`. docs/scenarios.md gives the format."""

import json
import re
from collections.abc import Collection, Sequence
from typing import Any

import yaml

from greencts_reports import InputError, did_you_mean, read_text
from greencts_reports.errors import located
from greencts_reports.yaml_nodes import Dialect, check_version, compose, fault, mapping_of, text_of

VERSION = 1
KERNELS = ("spin", "compute", "memory", "l2", "host_memory")

_MOST_BYTES = 1 << 20
_MOST_SCENARIOS = 100
_DIALECT = Dialect(
    "scenario", {"grid": "blocks", "rate": "arrivals_per_second", "hz": "arrivals_per_second"}
)
_PERCENTILES = {f"p{each}_microseconds": each for each in (50, 90, 95, 99, 99.9, 99.99)}
# A kernel on a few MPs takes many times its length, and must stay far short of a case's timeout.
_LONGEST_KERNEL = 100_000
_OPTIONAL = {
    "partition": (1, 4096, int),
    "arrivals_per_second": (0.1, 100_000, float),
    "seconds": (0.01, 7 * 24 * 3600, float),
}


def _number(node: yaml.Node, key: str, least: float, most: float, kind: type = float) -> float:
    spelling = text_of(node, key)
    try:
        value: float = kind(spelling)
        if least <= value <= most:
            return value
    except ValueError:
        pass
    wanted = "a whole number" if kind is int else "a number"
    raise fault(node, f"{key} must be {wanted} from {least:,} to {most:,}, not {spelling[:40]!r}")


def _entries(
    node: yaml.Node, place: str, required: Sequence[str], optional: Collection[str] = ()
) -> dict[str, yaml.Node]:
    known = [*required, *optional]
    if not isinstance(node, yaml.MappingNode):
        raise fault(node, f"{place} must be a mapping of {', '.join(known)}")
    entries = mapping_of(node, known, _DIALECT)
    for key in required:
        if key not in entries:
            raise fault(node, f"{place} has no '{key}'")
    return entries


def _kernel(node: yaml.Node, role: str, shortest: int) -> dict[str, Any]:
    entries = _entries(node, role, ("kernel", "microseconds"), ("blocks",))
    kind = re.sub("[- ]", "_", text_of(entries["kernel"], f"{role}.kernel").lower())
    if kind not in KERNELS:
        advice = did_you_mean(kind, KERNELS) or f"; choose from {', '.join(KERNELS)}"
        raise fault(entries["kernel"], f"{role}.kernel cannot be {kind[:40]!r}{advice}")
    blocks = entries.get("blocks")
    return {
        "kernel": kind,
        "microseconds": _number(
            entries["microseconds"], f"{role}.microseconds", shortest, _LONGEST_KERNEL
        ),
        "blocks": _number(blocks, f"{role}.blocks", 1, 65_535, int) if blocks else 0,
    }


def _targets(node: yaml.Node) -> list[tuple[float, float]]:
    entries = _entries(node, "target", (), _PERCENTILES)
    if not entries:
        raise fault(node, "target is empty; give it a percentile, such as p99_microseconds")
    return sorted(
        (_PERCENTILES[key], _number(value, f"target.{key}", 1, 1_000_000))
        for key, value in entries.items()
    )


def _scenario(node: yaml.Node) -> dict[str, Any]:
    entries = _entries(node, "a scenario", ("name", "critical", "background", "target"), _OPTIONAL)
    name = re.sub("[- ]", "_", text_of(entries["name"], "name").lower())
    if not re.fullmatch("[a-z0-9_]{1,60}", name):
        raise fault(entries["name"], "name must be 1 to 60 ASCII letters, digits, _, - or spaces")
    return {
        "name": name,
        "critical": _kernel(entries["critical"], "critical", 1),
        # The host could not keep up with shorter ones, and launch the critical kernel on time too.
        "background": _kernel(entries["background"], "background", 50),
        "targets": _targets(entries["target"]),
        **{
            key: _number(entries[key], key, *limits) if key in entries else 0
            for key, limits in _OPTIONAL.items()
        },
    }


def _add_scenarios(text: str, found: dict[str, dict[str, Any]]) -> None:
    root = compose(text)
    if root is None:
        raise InputError("is empty")
    check_version(root, VERSION, _DIALECT)
    listed = _entries(root, "the file", ("version", "scenarios"))["scenarios"]
    if not isinstance(listed, yaml.SequenceNode) or not listed.value:
        raise fault(listed, "scenarios must be a list, each item starting with '- name:'")
    for node in listed.value:
        scenario = _scenario(node)
        if scenario["name"] in found:
            raise fault(node, f"name '{scenario['name']}' is that of an earlier scenario")
        if len(found) == _MOST_SCENARIOS:
            raise fault(node, f"a run takes at most {_MOST_SCENARIOS} scenarios")
        found[scenario["name"]] = scenario


def load_scenarios(paths: Sequence[str]) -> list[str]:
    """Each scenario, as the worker's --scenario takes it."""
    found: dict[str, dict[str, Any]] = {}
    for path in paths:
        text = read_text(path, _MOST_BYTES)
        with located(path):
            _add_scenarios(text, found)
    return [json.dumps(each) for each in found.values()]
