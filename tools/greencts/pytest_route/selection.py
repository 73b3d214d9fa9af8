"""How pytest's arguments and markers name the cases."""

from collections.abc import Iterable
from typing import Any

from greencts_reports import PROMISES, Level
from greencts_runner.catalogue import Requirement

NODE_PREFIX = "greencts::"


def take_case_arguments(config: Any) -> list[str]:
    """The ids that arguments name. The team's own tests are left only if others name those."""
    given = config.getoption("file_or_dir")
    config.args = [each for each in given if not each.startswith(NODE_PREFIX)]
    return [each.removeprefix(NODE_PREFIX) for each in given if each.startswith(NODE_PREFIX)]


def declare_markers(config: Any, suites: Iterable[str]) -> None:
    lines = [f"{suite}: GreenCTS's cases of this suite" for suite in suites]
    lines += [f"{level}: GreenCTS's cases of this level in the contract" for level in Level]
    # Two promises have the names of suites.
    lines += [f"promise_{promise}: GreenCTS's cases of this promise" for promise in PROMISES]
    for line in lines:
        config.addinivalue_line("markers", line)


def markers_of(wanted: Requirement, level: str | None) -> list[str]:
    return list(filter(None, (wanted.suite, level, wanted.promise and f"promise_{wanted.promise}")))
