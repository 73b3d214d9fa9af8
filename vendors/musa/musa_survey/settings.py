"""The GREENCTS_MUSA_ options, as CMake has them."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable
from pathlib import Path

PREFIX = "GREENCTS_MUSA_"
VENDOR = Path(__file__).resolve().parents[1]
ROOT = VENDOR.parents[1]


class SettingError(Exception):
    """The message is fit to print."""


class Settings:
    def __init__(self, lines: Iterable[str] = ()) -> None:
        """Each line is NAME=VALUE or NAME:TYPE=VALUE. Later ones win, and others are ignored."""
        declared = (VENDOR / "Settings.cmake").read_text()
        self.values: dict[str, str] = dict(
            re.findall(rf'set\({PREFIX}(\w+) "(.*?)" CACHE', declared)
        )
        self.unknown: list[str] = []
        for line in lines:
            found = re.fullmatch(rf"{PREFIX}(\w+)(?::\w+)?=(.*)", line)
            if found and found[1] in self.values:
                self.values[found[1]] = found[2].strip()
            elif found:
                self.unknown.append(PREFIX + found[1])
        self.renames: dict[str, str] = {}
        for pair in re.findall(r"[^;,\s]+", self["NAMES"]):
            if not re.fullmatch(r"[\w.]+=[\w.]+", pair, re.ASCII):
                raise SettingError(f"{PREFIX}NAMES: '{pair}' is not OURS=THEIRS.")
            ours, theirs = pair.split("=")
            self.renames[ours] = theirs
        for name in ("FLAGS", "IMAGE_FLAGS", "LAUNCHER_FLAGS"):
            self.words(name)

    def __getitem__(self, name: str) -> str:
        return self.values[name]

    def words(self, name: str) -> list[str]:
        """Takes a shell's words, or a CMake list."""
        try:
            return shlex.split(self[name].replace(";", " "))
        except ValueError as error:
            raise SettingError(f"{PREFIX}{name}: {error}.") from error

    def their(self, name: str) -> str:
        return self.renames.get(name, name)
