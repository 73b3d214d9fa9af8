"""Compiles the probes and the launcher with mcc, in each spelling of its flags until one works."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from . import ours
from .commands import run
from .findings import HELD, WRONG, Finding
from .settings import Settings

PROBES, MP_ID, LAUNCHER = "probes.bin", "mp-id.bin", "launcher.so"
_LANGUAGES = (["-mtgpu"], ["-x", "musa", "-mtgpu"], ["-x", "musa"])
_DEVICE_ONLY = ("--cuda-device-only", "--musa-device-only")


class Compiler:
    def __init__(self, root: Path, mcc: Path, settings: Settings, out: Path) -> None:
        self._root, self._mcc, self._settings, self._out = root, mcc, settings, out
        arch = [f"--offload-arch={settings['ARCH']}"] if settings["ARCH"] else []
        self._targets = [[*language, *arch] for language in _LANGUAGES]

    def build_all(self) -> Iterator[Finding]:
        given = self._settings.words("IMAGE_FLAGS")
        known = [[*target, only] for target in self._targets for only in _DEVICE_ONLY]
        flags, log = self._first_that_works([given] if given else known, "probes.cu", [], PROBES)
        if flags is None:
            yield Finding(
                "compiler-flags",
                WRONG,
                "mcc compiled the probes with none of our flags, so no real driver can be tested.",
                "Set -DGREENCTS_MUSA_ARCH=TARGET, or -DGREENCTS_MUSA_IMAGE_FLAGS='FLAGS' to those "
                "that make a device image; tools/musa-survey keeps mcc's output.",
                log,
            )
            return
        yield Finding("compiler-flags", HELD, f"mcc takes {' '.join(flags)}.", "", log)
        mp_id = self._mp_id(flags)
        yield mp_id
        yield self._launcher(self._settings["MP_ID"] if mp_id.outcome == HELD else "0")

    def _mp_id(self, flags: list[str]) -> Finding:
        expression, log = self._settings["MP_ID"], ""
        if expression:
            defines = ["-DGCTS_MP_ID_MODULE", f"-DGCTS_MP_ID={expression}"]
            worked, log = self._first_that_works([flags], "probes.cu", defines, MP_ID)
            if worked is not None:
                return Finding("mp-id-expression", HELD, f"mcc takes {expression}.", "", log)
        (self._out / MP_ID).write_bytes(b"")
        cause = f"mcc rejects the MP id {expression}" if expression else "No MP id is set"
        return Finding(
            "mp-id-expression",
            WRONG,
            f"{cause}, so the cases on placement are inconclusive.",
            "Set -DGREENCTS_MUSA_MP_ID='EXPRESSION'.",
            log,
        )

    def _launcher(self, mp_id: str) -> Finding:
        given = self._settings.words("LAUNCHER_FLAGS")
        folders = [each for each in (self._root / "lib", self._root / "lib64") if each.is_dir()]
        link = [word for each in folders for word in (f"-L{each}", f"-Wl,-rpath,{each}")]
        known = [[*target, *link, "-lmusart"] for target in self._targets]
        more = ["-fPIC", "-shared", f"-DGCTS_MP_ID={mp_id}"]
        flags, log = self._first_that_works(
            [given] if given else known, "runtime_launch.cu", more, LAUNCHER
        )
        if flags is not None:
            return Finding("runtime-launcher", HELD, "mcc links it to the runtime.", "", log)
        return Finding(
            "runtime-launcher",
            WRONG,
            "mcc did not build the runtime launcher, so the cases that launch with <<<>>> are "
            "unsupported, though the guide requires one.",
            "Set -DGREENCTS_MUSA_LAUNCHER_FLAGS='FLAGS'.",
            log,
        )

    def _first_that_works(
        self, spellings: list[list[str]], source: str, more: list[str], output: str
    ) -> tuple[list[str] | None, str]:
        made, log = self._out / output, ""
        for flags in spellings:
            words = [*flags, *more, *self._settings.words("FLAGS")]
            # A language applies to the files after it, and a library to those before it.
            libraries = [word for word in words if word.startswith("-l")]
            options = [word for word in words if word not in libraries]
            command = [self._mcc, "-O2", "-std=c++17", f"-I{ours.ABI}", *options]
            ran = run([*command, ours.COMMON / source, *libraries, "-o", made])
            log += ran.transcript()
            if ran.ok and made.exists() and made.stat().st_size:
                return flags, log
            made.unlink(missing_ok=True)
            if ran.status is None:
                break
        return None, log
