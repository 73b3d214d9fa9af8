"""The text of docs/requirements.md."""

import re
from collections.abc import Mapping, Sequence

from greencts_runner.catalogue import Requirement

_PREAMBLE = """# Requirements

Each case tests one requirement. `greencts list --markdown` generates this page from the cases
and the contracts, and `greencts list --json` gives the source for each contract.

A contract holds a case at one of three levels. `must`: its documents say so. `should`: they are
silent or contradict themselves, but users rely on it. `observe`: the answer is only recorded.
"""
_CATCHES = """\
The last column names the [seeded defects](mutation.md) that the case catches, and
`greencts mutate --list` describes them. Together the cases catch {caught} of the {total}."""


def levels_in_words(requirement: Requirement, contracts: Sequence[str]) -> str:
    """Such as "must: core, cuda-13.0; should: musa-5.1"."""
    parts = []
    for level in ("must", "should", "observe"):
        holders = [c for c in contracts if requirement.levels.get(c, {}).get("level") == level]
        if holders:
            everyone = len(holders) == len(contracts) > 1
            parts.append(f"{level}: {'all' if everyone else ', '.join(holders)}")
    return "; ".join(parts)


def _cell(text: str) -> str:
    return re.sub(r"([\\`*<>\[\]|&])", r"\\\1", " ".join(text.split()))


def requirements_page(
    requirements: Sequence[Requirement],
    contracts: Sequence[str],
    catches: Mapping[str, Sequence[str]] | None = None,
) -> str:
    """`catches` gives, for each defect, the cases that catch it."""
    lines = [_PREAMBLE.rstrip()]
    columns = ["Case", "Requirement", "Level", "Needs"]
    if catches is not None:
        caught = sum(1 for ids in catches.values() if ids)
        lines += ["", _CATCHES.format(caught=caught, total=len(catches))]
        columns.append("Catches")
    for suite in dict.fromkeys(each.suite for each in requirements):
        lines += [
            "",
            f"## {suite}",
            "",
            f"| {' | '.join(columns)} |",
            "|" + "---|" * len(columns),
        ]
        for each in requirements:
            if each.suite == suite:
                levels = levels_in_words(each, contracts)
                texts = [each.requirement, levels, ", ".join(each.prerequisites)]
                if catches is not None:
                    texts.append(", ".join(name for name in catches if each.id in catches[name]))
                cells = map(_cell, texts)
                lines.append(f"| [`{each.id}`](../{each.file}) | {' | '.join(cells)} |")
    return "\n".join(lines)
