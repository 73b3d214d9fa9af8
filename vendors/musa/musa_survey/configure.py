"""For Sdk.cmake: python -m musa_survey.configure FOLDER EARLIER_ROOT

Reads FOLDER/settings.txt, and leaves there sdk_facts.inc and whatever mcc could build. Prints the
SDK's root, and on stderr what was lost.
"""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from .compiler import LAUNCHER, MP_ID, PROBES
from .findings import HELD, WRONG, Finding
from .sdk import Sdk
from .settings import SettingError, Settings

_LINES_SHOWN = 8
_NEEDED_FOR_ANY_RUN = ("sdk", "header", "resource-layout", "compiler-flags")


def _text(text: str) -> str:
    """As a C++ literal."""
    plain = [byte for byte in range(32, 127) if chr(byte) not in '"\\?']
    data = text.encode(errors="surrogateescape")
    return '"' + "".join(chr(byte) if byte in plain else f"\\{byte:03o}" for byte in data) + '"'


def _braced(items: Iterable[object]) -> str:
    return "{" + ", ".join(map(str, items)) + "}"


def _named(finding: Finding) -> str:
    if finding.name == "sdk":
        return finding.sentence()
    return f"Our assumption {finding.name} did not hold. {finding.sentence()}"


def _facts(sdk: Sdk, problems: list[Finding], usable: bool) -> str:
    """The members of SdkFacts, in sdk_facts.h."""
    found, (library, *others) = sdk.interface, sdk.libraries()
    fatal = [each for each in problems if each.name in _NEEDED_FOR_ANY_RUN]
    spellings = [(usual, name) for usual, names in found.spellings.items() for name in names]
    members = {
        "library": _text(library),
        "other_libraries": _braced(map(_text, others)),
        "why_no_kernels": _text(_named(fatal[0]) if fatal else ""),
        "notices": _braced(_text(_named(each)) for each in problems if usable),
        "spellings": _braced(_braced(map(_text, pair)) for pair in spellings),
    }
    if usable:
        takes_type = [
            str(found.takes_type.get(f"{owner}GetDevResource", True)).lower()
            for owner in ("GreenCtx", "Stream")
        ]
        layout = found.layout
        members["layout"] = _braced(
            [
                f".resource_size = {layout['size']}",
                f".mp_resource_type = {found.mp_type}",
                f".green_default_stream = {found.create_flag & 0xFFFFFFFF}",
                f".green_resource_takes_type = {takes_type[0]}",
                f".stream_resource_takes_type = {takes_type[1]}",
                f".pinned_flags = {found.pinned_flags & 0xFFFFFFFF}",
            ]
        )
        members["type"] = _braced([layout.get("type_offset", 0), layout.get("type_size", 0)])
        members["mp_count"] = _braced([layout["count_offset"], layout["count_size"]])
        members["codes"] = _braced(_braced([f"GCTS_{k}", v]) for k, v in found.codes.items())
        members["attributes"] = _braced(map(_braced, found.attributes.items()))
    return "".join(f".{name} = {value},\n" for name, value in members.items())


def _keep(path: Path, content: bytes | None) -> None:
    """An unchanged file keeps its time, so that nothing is built again."""
    if content is None:
        path.unlink(missing_ok=True)
    elif not path.exists() or path.read_bytes() != content:
        path.write_bytes(content)


def main(folder: Path, found_before: str) -> None:
    lines = (folder / "settings.txt").read_text(errors="surrogateescape").splitlines()
    try:
        settings = Settings(lines)
    except SettingError as error:
        sys.exit(str(error))
    for name in settings.unknown:
        print(f"{name} is no option; docs/musa.md lists them. -U{name} drops it.", file=sys.stderr)
    sdk = Sdk(settings, found_before)
    with tempfile.TemporaryDirectory(dir=folder) as name:
        scratch = Path(name)
        problems = [each for each in sdk.examine(scratch) if each.outcome != HELD]
        usable = bool(sdk.interface.layout) and (scratch / PROBES).exists()
        for part in (PROBES, MP_ID, LAUNCHER):
            made = scratch / part
            _keep(folder / part, made.read_bytes() if usable and made.exists() else None)
    _keep(folder / "sdk_facts.inc", _facts(sdk, problems, usable).encode())
    print(sdk.root or "")
    for each in problems:
        if each.outcome == WRONG:
            errors = [line for line in each.evidence.splitlines() if "error" in line.lower()]
            shown = list(dict.fromkeys(line[:200] for line in errors if not line.startswith("mu")))
            print(_named(each), *shown[:_LINES_SHOWN], sep="\n    ", file=sys.stderr)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
