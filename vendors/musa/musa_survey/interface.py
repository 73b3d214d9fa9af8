"""Holds our assumptions about the driver's interface to musa.h, and takes the header's word."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from . import ours
from .findings import HELD, WRONG, Finding
from .header import Header
from .settings import Settings

_RENAME = "-DGREENCTS_MUSA_NAMES={}=THEIRS gives its name"
_MP_TYPE, _CREATE_FLAG = "MU_DEV_RESOURCE_TYPE_SM", "MU_GREEN_CTX_DEFAULT_STREAM"
_PORTABLE, _MAPPED = "MU_MEMHOSTALLOC_PORTABLE", "MU_MEMHOSTALLOC_DEVICEMAP"
# The harness passes these as they are.
_UNTRANSLATED = {
    "MU_STREAM_NON_BLOCKING": 1,
    "MU_EVENT_DISABLE_TIMING": 2,
    "MU_STREAM_CAPTURE_MODE_RELAXED": 2,
}
_TYPE_IS_OPTIONAL = ("GreenCtxGetDevResource", "StreamGetDevResource")
_OF_GREEN_CONTEXTS = (
    *_TYPE_IS_OPTIONAL,
    *("DeviceGetDevResource", "DevSmResourceSplitByCount", "DevResourceGenerateDesc"),
    *("GreenCtxCreate", "GreenCtxDestroy", "GreenCtxStreamCreate", "StreamGetGreenCtx"),
    *("GreenCtxRecordEvent", "GreenCtxWaitEvent", "CtxFromGreenCtx"),
)


@dataclass
class Interface:
    """`layout` is empty unless the header has green contexts."""

    layout: dict[str, int] = field(default_factory=dict)
    mp_type: int = 1
    create_flag: int = 1
    pinned_flags: int = 2
    takes_type: dict[str, bool] = field(default_factory=dict)
    spellings: dict[str, list[str]] = field(default_factory=dict)
    codes: dict[str, int] = field(default_factory=dict)  # Only those that are not CUDA's.
    attributes: dict[str, int] = field(default_factory=ours.attribute_numbers)


def renamed_symbols(settings: Settings) -> dict[str, list[str]]:
    names = {usual: settings.their(f"mu{usual}") for usual in ours.symbols()}
    return {usual: [name] for usual, name in names.items() if name != f"mu{usual}"}


def read_interface(header: Header, settings: Settings, into: Interface) -> Iterator[Finding]:
    if not header.read.ok:
        yield Finding(
            "header",
            WRONG,
            "The C++ compiler cannot read musa.h, so no real driver can be tested.",
            "Run tools/musa-survey, and send its file.",
            header.read.transcript(),
        )
        return
    attributes = {name: f"MU_DEVICE_ATTRIBUTE_{end}" for name, end in ours.ATTRIBUTES.items()}
    names = ["MUSA_VERSION", _MP_TYPE, _CREATE_FLAG, _PORTABLE, _MAPPED, *_UNTRANSLATED]
    names += [*attributes.values(), *(name for name, _ in ours.codes().values())]
    theirs, ran = header.values(map(settings.their, names))
    values = {
        name: theirs[settings.their(name)] for name in names if settings.their(name) in theirs
    }
    yield _layout(header, settings, values.get("MUSA_VERSION"), into)
    if not into.layout:
        return

    into.mp_type = values.get(_MP_TYPE, into.mp_type)
    into.create_flag = values.get(_CREATE_FLAG, into.create_flag)
    into.pinned_flags = values.get(_PORTABLE, 0) | values.get(_MAPPED, into.pinned_flags)
    into.codes = {
        code: values[name]
        for code, (name, usual) in ours.codes().items()
        if values.get(name, usual) != usual
    }
    usual = ours.attribute_numbers()
    into.attributes = {each: usual[each] for each in ours.NEEDED_ATTRIBUTES}
    into.attributes.update(
        {each: values[name] for each, name in attributes.items() if name in values}
    )
    needed = [_MP_TYPE, _CREATE_FLAG, *(attributes[each] for each in ours.NEEDED_ATTRIBUTES)]
    yield _constants(values, needed, ran.transcript())
    yield _prototypes(header, into)


def _layout(header: Header, settings: Settings, version: int | None, into: Interface) -> Finding:
    resource, count = settings.their("MUdevResource"), settings.their("sm.smCount")
    release = f"musa.h (MUSA_VERSION {'not defined' if version is None else version})"
    if not header.has(resource):
        return Finding(
            "resource-layout",
            WRONG,
            f"{release} has no {resource}, so no real driver can be tested.",
            "Green contexts need SDK 5.1 or later: install it, and set MUSA_HOME to it. "
            f"If this is one, {_RENAME.format('MUdevResource')}.",
            "\n".join(header.declarations("Green|Resource")),
        )
    into.layout, ran = header.layout(resource, count, settings.their("type"))
    evidence = "\n".join([ran.transcript(), *header.definitions("(?i)dev_?(sm)?resource|green")])
    if not into.layout:
        detail = f"In {release}, {resource} has no field {count}, so no real driver can be tested."
        return Finding(
            "resource-layout", WRONG, detail, _RENAME.format("sm.smCount") + ".", evidence
        )
    size, offset = into.layout["size"], into.layout["count_offset"]
    detail = f"In {release}, {resource} has {size} bytes, with {count} at {offset}."
    return Finding("resource-layout", HELD, detail, "", evidence)


def _constants(values: dict[str, int], needed: list[str], evidence: str) -> Finding:
    if lacking := [name for name in needed if name not in values]:
        detail = f"musa.h lacks {', '.join(lacking)}, so CUDA's value is used."
        next_step = f"{_RENAME.format(lacking[0])} or its number."
        return Finding("constants", WRONG, detail, next_step, evidence)
    if other := [name for name, usual in _UNTRANSLATED.items() if values.get(name, usual) != usual]:
        detail = (
            f"{', '.join(other)} is not CUDA's value, which GreenCTS passes: distrust failures."
        )
        return Finding("constants", WRONG, detail, "Send tools/musa-survey's file.", evidence)
    return Finding("constants", HELD, "Codes, flags and attributes are musa.h's.", "", evidence)


def _prototypes(header: Header, into: Interface) -> Finding:
    different, undeclared = [], []
    for usual, expected in ours.symbols().items():
        symbol = into.spellings.get(usual, [f"mu{usual}"])[0]
        if header.arity(symbol) is None and usual not in into.spellings:
            other = header.symbol_behind(symbol.replace("_v2", ""))
            # A graph call's suffix stands for another struct, behind the same arguments.
            if header.arity(other) == expected and not usual.startswith("Graph"):
                into.spellings[usual], symbol = [other, symbol], other
        found = header.arity(symbol)
        if usual in _TYPE_IS_OPTIONAL and found in (2, 3):
            into.takes_type[usual] = found == 3
        elif found is None and usual in _OF_GREEN_CONTEXTS:
            undeclared.append(symbol)
        elif found not in (None, expected):
            different.append(f"{symbol} ({found}, not {expected})")
    evidence = "\n".join(header.declarations("^mu"))
    problems = [
        f"{words}: {', '.join(names[:4])}{' and more' * (len(names) > 4)}."
        for words, names in (
            ("musa.h gives another number of arguments than GreenCTS passes to", different),
            ("CUDA's arguments are assumed for what musa.h does not declare", undeclared),
        )
        if names
    ]
    if not problems:
        return Finding("prototypes", HELD, "Calls have as many arguments as we pass.", "", evidence)
    next_step = "Distrust the failures of those calls, and send tools/musa-survey's file."
    return Finding("prototypes", WRONG, " ".join(problems), next_step, evidence)
