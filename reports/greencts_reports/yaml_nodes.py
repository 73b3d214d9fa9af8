"""The YAML that users write. It is read as nodes, so every error has a line, and `580.10` or `no`
stays the text that was typed."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import yaml

from .errors import InputError, did_you_mean

_MAX_DEPTH = 16
_MAX_ALIASES = 1000
_MAX_TEXT = 4000
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


@dataclass(frozen=True)
class Dialect:
    item: str  # What the file lists, such as "waiver".
    synonyms: Mapping[str, str]  # Other spellings of its keys.


def line_of(node: yaml.Node) -> str:
    return f"line {node.start_mark.line + 1}"


def fault(node: yaml.Node, problem: object) -> InputError:
    return InputError(f"{line_of(node)}: {problem}")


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


def compose(text: str) -> yaml.Node | None:
    """None if the file is empty."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # As pasted from a web page.
    try:
        _check_shape(text)
        root: yaml.Node | None = yaml.compose(text, _LOADER)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        source = "".join(text.split("\n")[line : line + 1])
        advice = "; indent with spaces" if "\t" in source else ""
        if not advice and re.search(r":\s+([>@`!*]|.*: )", source):
            advice = "; put the value in quotes"
        raise InputError(f"line {line + 1}: is not valid YAML: {error.problem}{advice}") from error
    except yaml.YAMLError as error:
        raise InputError(f"is not valid YAML: {str(error).splitlines()[0]}") from error
    return root


def text_of(node: yaml.Node, name: str) -> str:
    if not isinstance(node, yaml.ScalarNode):
        raise fault(node, f"{name} must be text, not a list or a mapping")
    if len(node.value) > _MAX_TEXT:
        raise fault(node, f"{name} is longer than {_MAX_TEXT} characters")
    value = str(node.value).strip()
    return "" if not node.style and value.lower() in ("~", "null") else value


def mapping_of(
    node: yaml.Node, known: Collection[str], dialect: Dialect, merges: int = 0
) -> dict[str, yaml.Node]:
    if not isinstance(node, yaml.MappingNode):
        raise fault(node, f"expected a mapping of {', '.join(known)}")
    if merges > _MAX_DEPTH:
        raise fault(node, f"merges are nested more than {_MAX_DEPTH} deep")
    entries = {}
    for key, value in node.value:
        spelling = text_of(key, "a key")
        name = dialect.synonyms.get(spelling.lower(), spelling.lower())
        if name in entries:
            raise fault(key, f"'{name}' is given twice; does a {dialect.item} lack its '-'?")
        if name not in known and name != "<<":
            advice = (
                did_you_mean(name, known) or f"; a {dialect.item} file has {', '.join(known)} here"
            )
            raise fault(key, f"unknown key {spelling[:80]!r}{advice}")
        entries[name] = value
    inherited = mapping_of(entries.pop("<<"), known, dialect, merges + 1) if "<<" in entries else {}
    return inherited | entries


def check_version(root: yaml.Node, version: int, dialect: Dialect) -> None:
    """Comes before all else, since a later version may have other keys."""
    for key, value in root.value if isinstance(root, yaml.MappingNode) else ():
        name = text_of(key, "a key").lower()
        if name in ("cases", "implementation", "schema"):
            raise InputError(f"is a report, not a {dialect.item} file")
        if name == "version" and (found := text_of(value, name)).removesuffix(".0") != str(version):
            raise fault(value, f"has version {found}, and this release reads {version}")
