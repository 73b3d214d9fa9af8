"""Finds the SDK, and makes of it all that the adapter can use."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from .compiler import Compiler
from .findings import HELD, NOT_CHECKED, WRONG, Finding
from .header import Header
from .interface import Interface, read_interface, renamed_symbols
from .settings import Settings

_USUAL_ROOT = "/usr/local/musa"
_HOW_TO_NAME = "Set MUSA_HOME, put mcc on PATH, or give -DGREENCTS_MUSA_ROOT=DIR, and rebuild."


class Sdk:
    def __init__(self, settings: Settings, found_before: str = "") -> None:
        self.settings = settings
        self.interface = Interface(spellings=renamed_symbols(settings))
        self.root: Path | None = None
        self.mcc: Path | None = None
        self._search = self._find(found_before)

    def examine(self, out: Path) -> Iterator[Finding]:
        """Leaves the images and the launcher in `out`."""
        yield self._search
        if self.root is None:
            return
        yield from read_interface(Header(self.root / "include", out), self.settings, self.interface)
        if self.mcc is not None:
            yield from Compiler(self.root, self.mcc, self.settings, out).build_all()

    def libraries(self) -> list[str]:
        """The names under which the driver is looked for."""
        if self.settings["LIBRARY"]:
            return [self.settings["LIBRARY"]]
        names = ["libmusa.so.1", "libmusa.so"]
        folders = [self.root / "lib", self.root / "lib64"] if self.root else []
        own = [folder / name for folder in folders for name in names]
        return [*names, *(str(path) for path in own if path.exists())]

    def _find(self, found_before: str) -> Finding:
        on_path = shutil.which("mcc")
        # Build folders of release 0.1.0 hold the usual root, whether or not anyone chose it.
        chosen = self.settings["ROOT"]
        if chosen == _USUAL_ROOT and not os.path.exists(chosen):
            chosen = ""
        named = {"GREENCTS_MUSA_ROOT": chosen, "MUSA_HOME": os.environ.get("MUSA_HOME", "")}
        places = [(source, Path(folder)) for source, folder in named.items() if folder][:1]
        is_named = bool(places)
        if not is_named:
            programs = [Path(on_path), Path(on_path).resolve()] if on_path else []
            places += [("mcc on PATH", each.parent.parent) for each in programs]
            places += [("an earlier build", Path(found_before))] * bool(found_before)
            places += [("its usual place", Path(_USUAL_ROOT))]
        for source, root in places:
            if not os.path.isfile(root / "include" / "musa.h"):
                continue
            self.root = root.absolute()
            mcc = shutil.which(self.root / "bin" / "mcc") or on_path
            if mcc is None:
                detail = f"The SDK in {root} has no bin/mcc, so no real driver can be tested."
                return Finding("sdk", WRONG, detail, _HOW_TO_NAME)
            self.mcc = Path(mcc).absolute()
            return Finding("sdk", HELD, f"{self.root}, found through {source}.")
        tried = ", ".join(dict.fromkeys(f"{root} ({source})" for source, root in places))
        detail = f"No MUSA SDK was found: there is no include/musa.h in {tried}."
        # Most machines have no SDK, and that is nothing to warn of.
        return Finding("sdk", WRONG if is_named else NOT_CHECKED, detail, _HOW_TO_NAME)
