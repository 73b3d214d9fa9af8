"""greencts new-adapter"""

import argparse
import re
import shlex
import shutil
from pathlib import Path

from greencts_reports import ExitStatus, InputError, write_atomic
from greencts_runner.target import ADAPTER_PREFIX

from ..installation import Installation
from ..options import not_empty
from ..terminal import show


def _name(text: str) -> str:
    """It goes into C strings, file names, and CMake's targets and tests."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,63}", text):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a letter followed by up to 63 letters, digits, '-' or '_'"
        )
    return text


def _symbol_prefix(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", text):
        raise argparse.ArgumentTypeError(f"{text!r} cannot begin a C function's name")
    return text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("name", type=_name, metavar="NAME", help="the adapter's name in reports")
    add("folder", type=not_empty, metavar="DIR", help="where to write the CMake project")
    add(
        "--mirror",
        type=_symbol_prefix,
        metavar="PREFIX",
        help="the driver mirrors CUDA's driver API, with PREFIX in place of cu",
    )
    add(
        "--runtime",
        action="store_true",
        help="with --mirror: it mirrors CUDA's runtime API, with PREFIX in place of cuda",
    )


def run(arguments: argparse.Namespace, installation: Installation) -> int:
    name, folder = arguments.name, Path(arguments.folder)
    if name.casefold() in installation.adapters():
        raise InputError(f"GreenCTS has an adapter named '{name}'; choose another name")
    if arguments.runtime and not arguments.mirror:
        raise InputError("--runtime needs --mirror PREFIX")
    values = {
        "NAME": name,
        "SYMBOL_PREFIX": arguments.mirror,
        "VERSION": installation.version,
        "PREFIX": re.sub(r'([\\"$;])', r"\\\1", str(installation.prefix)),
    }
    files = {
        folder / source.name.replace("NAME", name): re.sub(
            r"@(\w+)@", lambda found: values[found[1]], source.read_text()
        )
        for source in _template(arguments, installation.data / "template")
    }
    for path in files:
        if path.exists() or path.is_symlink():
            raise InputError(f"{path} exists, and would be replaced; choose another folder")
    for path, text in files.items():
        write_atomic(path, text)
    show(f"Wrote {', '.join(map(str, files))}.\n{_next_steps(name, folder, installation)}")
    return ExitStatus.GOOD


def _template(arguments: argparse.Namespace, templates: Path) -> list[Path]:
    if arguments.runtime:
        parts = ["mirror/CMakeLists.txt", "plain/NAME.json", "runtime/adapter.cpp"]
        return [templates / part for part in parts]
    return sorted((templates / ("mirror" if arguments.mirror else "plain")).iterdir())


def _next_steps(name: str, folder: Path, installation: Installation) -> str:
    if str(folder).startswith("-"):
        folder = folder.absolute()
    build = folder / "build"
    # tools/conform installs Ninja alone, and CMake's default is make.
    generator = ["-G", "Ninja"] if shutil.which("ninja") else []
    commands: list[list[str | Path]] = [
        ["cmake", "-S", folder, "-B", build, *generator],
        ["cmake", "--build", build],
        [installation.program, "run", "--adapter", build / f"{ADAPTER_PREFIX}{name}.so"],
    ]
    lines = "".join(f"  {shlex.join(map(str, command))}\n" for command in commands)
    guide = installation.prefix / "share" / "doc" / "greencts" / "adapters.md"
    return f"Build it and run it, to see what is still to be done:\n{lines}The guide: {guide}"
