"""Asks the driver itself, with no build. Each check has its own process, since any may crash."""

from __future__ import annotations

import ctypes
import multiprocessing
import os
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from pathlib import Path

from . import ours
from .commands import run
from .compiler import PROBES
from .findings import HELD, NOT_CHECKED, WRONG, Finding
from .sdk import Sdk

_SECONDS = 60
_SEND = "Send this file."


class CallError(Exception):
    pass


class Driver:
    def __init__(self, sdk: Sdk, names: list[str], images: Path) -> None:
        self._interface, self._names, self._images = sdk.interface, names, images
        self._library: ctypes.CDLL | None = None

    def examine(self) -> Iterator[Finding]:
        checks = {
            "library-name": self._find_library,
            "exported-symbols": self._symbols,
            "version-number": self._version,
            "attribute-values": self._attributes,
            "device-resource": self._resource,
            "pinned-memory": self._pinned,
            "load-from-file": lambda: self._module("ModuleLoad"),
            "load-from-memory": lambda: self._module("ModuleLoadData"),
        }
        for name, check in checks.items():
            finding = _in_a_child(check)
            finding.name = name
            yield finding
            if name == "library-name" and finding.outcome != HELD:
                return

    def _load(self) -> ctypes.CDLL:
        errors = []
        for name in self._names:
            try:
                self._library = self._library or ctypes.CDLL(name)
                return self._library
            except OSError as error:
                errors.append(str(error))
        raise CallError("; ".join(errors))

    def _candidates(self, usual: str) -> list[str]:
        plain = "mu" + usual.replace("_v2", "")
        either = [plain, f"{plain}_v2"] if usual.startswith("DevicePrimaryCtx") else [f"mu{usual}"]
        return self._interface.spellings.get(usual, either)

    def _symbol(self, usual: str) -> str:
        return next((name for name in self._candidates(usual) if hasattr(self._load(), name)), "")

    def _call(self, usual: str, *arguments: object) -> None:
        symbol = self._symbol(usual)
        if not symbol:
            raise CallError(f"The driver lacks {' or '.join(self._candidates(usual))}")
        if code := self._load()[symbol](*arguments):
            raise CallError(f"{symbol} returned {code}")

    def _number(self, usual: str, *arguments: object) -> int:
        number = ctypes.c_int()
        self._call(usual, ctypes.byref(number), *arguments)
        return number.value

    def _handle(self, usual: str, *arguments: object) -> ctypes.c_void_p:
        handle = ctypes.c_void_p()
        self._call(usual, ctypes.byref(handle), *arguments)
        return handle

    def _attach(self) -> None:
        self._call("Init", 0)
        self._call("CtxSetCurrent", self._handle("DevicePrimaryCtxRetain", 0))

    def _find_library(self) -> Finding:
        before = _mapped_files()
        try:
            name = self._load()._name
        except CallError as error:
            known = run(["sh", "-c", "PATH=$PATH:/sbin ldconfig -p | grep -i musa"]).transcript()
            next_step = "Add its folder to LD_LIBRARY_PATH, or set -DGREENCTS_MUSA_LIBRARY=FILE."
            return Finding("", WRONG, f"No driver loads: {error}.", next_step, known)
        files = sorted(_mapped_files() - before)
        own = [file for file in files if Path(name).name.partition(".")[0] in Path(file).name]
        exports = [run(["nm", "-D", "--defined-only", "--format=posix", file]) for file in own]
        symbols = [line.split()[0] for each in exports for line in each.output.splitlines() if line]
        evidence = ["Loaded:", *files, "Exports:", *(each for each in symbols if each[:2] == "mu")]
        return Finding("", HELD, f"{name} loads.", "", "\n".join(evidence))

    def _symbols(self) -> Finding:
        absent = {
            u: " or ".join(self._candidates(u)) for u in ours.symbols() if not self._symbol(u)
        }
        evidence = "\n".join(["Looked for, and not exported:", *absent.values()])
        if needed := [absent[usual] for usual in ours.NEEDED_SYMBOLS if usual in absent]:
            next_step = "If they are spelt otherwise, set -DGREENCTS_MUSA_NAMES=OURS=THEIRS."
            return Finding("", WRONG, f"The driver lacks {', '.join(needed)}.", next_step, evidence)
        detail = f"The basic symbols are there; {len(absent)} others are not."
        return Finding("", HELD, detail, "", evidence)

    def _version(self) -> Finding:
        version = self._number("DriverGetVersion")
        detail = f"{self._symbol('DriverGetVersion')} gives {version}"
        if version >= 50100 or 5010 <= version < 10000:
            return Finding("", HELD, f"{detail}.")
        detail += ", and 5.1 should be 50100 or 5010."
        if self._symbol("GreenCtxCreate"):
            next_step = "It has green contexts all the same, so add --contract musa-5.1."
            return Finding("", WRONG, detail, next_step)
        return Finding("", WRONG, detail, "It has no green contexts: install driver 5.1 or later.")

    def _attributes(self) -> Finding:
        self._call("Init", 0)
        name = ctypes.create_string_buffer(256)
        self._call("DeviceGetName", name, len(name) - 1, 0)
        values: dict[str, int | str] = {}
        for each in ours.ATTRIBUTES.keys() & self._interface.attributes.keys():
            try:
                values[each] = self._number(
                    "DeviceGetAttribute", self._interface.attributes[each], 0
                )
            except CallError as error:
                values[each] = str(error)
        evidence = "\n".join(sorted(f"{ours.ATTRIBUTES[k]}: {v}" for k, v in values.items()))
        device = (
            f"Device 0 of {self._number('DeviceGetCount')}, {name.value.decode(errors='replace')}"
        )
        for each in ours.NEEDED_ATTRIBUTES:
            if isinstance(values[each], str) or int(values[each]) <= 0:
                attribute = f"MU_DEVICE_ATTRIBUTE_{ours.ATTRIBUTES[each]}"
                next_step = f"-DGREENCTS_MUSA_NAMES={attribute}=NUMBER gives another number."
                return Finding(
                    "", WRONG, f"{device}, {attribute}: {values[each]}.", next_step, evidence
                )
        return Finding("", HELD, f"{device}, has {values['kMpCount']} MPs.", "", evidence)

    def _resource(self) -> Finding:
        self._call("Init", 0)
        layout, filler = self._interface.layout, b"\xee"
        room = ctypes.create_string_buffer(filler * 65536, 65536)
        self._call("DeviceGetDevResource", 0, room, self._interface.mp_type)
        written = room.raw.rstrip(filler)
        rows = range(0, min(len(written), 1024), 16)
        evidence = "\n".join(f"{at:4}  {written[at : at + 16].hex(' ', -4)}" for at in rows)
        if not layout:
            detail = f"The driver writes {len(written)} bytes, and no header says what they are."
            return Finding("", NOT_CHECKED, detail, "", evidence)
        count = int.from_bytes(room.raw[layout["count_offset"] :][: layout["count_size"]], "little")
        mps = self._number("DeviceGetAttribute", self._interface.attributes["kMpCount"], 0)
        detail = (
            f"The driver writes {len(written)} of {layout['size']} bytes, for {count} of {mps} MPs."
        )
        if count == mps and len(written) <= layout["size"]:
            return Finding("", HELD, detail, "", evidence)
        return Finding("", WRONG, detail, "Use the SDK of the driver's own release.", evidence)

    def _pinned(self) -> Finding:
        self._attach()
        flags = self._interface.pinned_flags
        host = self._handle("MemHostAlloc", ctypes.c_size_t(4096), flags)
        self._handle("MemHostGetDevicePointer_v2", host, 0)
        return Finding("", HELD, f"Host memory with flags {flags} has a device address.")

    def _module(self, loader: str) -> Finding:
        image = self._images / PROBES
        if not image.exists():
            return Finding("", NOT_CHECKED, "There are no probes to load.")
        self._attach()
        source = os.fsencode(image) if loader == "ModuleLoad" else image.read_bytes()
        try:
            self._handle("ModuleGetFunction", self._handle(loader, source), b"gcts_marker")
        except CallError as error:
            next_step = (
                "One way of loading is enough. With neither, set -DGREENCTS_MUSA_ARCH=TARGET."
            )
            return Finding("", WRONG, f"{error}.", next_step, f"The image begins {source[:16]!r}")
        return Finding("", HELD, f"{self._symbol(loader)} loads the probes.")


def _mapped_files() -> set[str]:
    lines = Path("/proc/self/maps").read_text(errors="replace").splitlines()
    return {line[line.index("/") :] for line in lines if "/" in line}


def _answer(check: Callable[[], Finding], pipe: Connection) -> None:
    try:
        pipe.send(check())
    except CallError as error:
        pipe.send(Finding("", WRONG, f"{error}.", _SEND))


def _in_a_child(check: Callable[[], Finding]) -> Finding:
    receiver, sender = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=_answer, args=(check, sender))
    child.start()
    sender.close()
    try:
        if not receiver.poll(_SECONDS):
            return Finding("", WRONG, f"The driver gave no answer in {_SECONDS} s.", _SEND)
        finding: Finding = receiver.recv()
    except EOFError:
        child.join(_SECONDS)
        code = child.exitcode or 0
        ending = f"died of signal {-code}" if code < 0 else f"exited with status {code}"
        return Finding("", WRONG, f"The process that called the driver {ending}.", _SEND)
    finally:
        child.kill()
    return finding
