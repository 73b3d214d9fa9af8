"""Runs clang-tidy over a build folder's sources, skipping those that passed as they are now."""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


@functools.cache
def digest(path: str) -> str:
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()


def compile_flags(command: list[str], source: str) -> list[str]:
    """The flags that say how to parse the source, without the compiler and its output."""
    flags = []
    words = iter(command[1:])
    for word in words:
        if word == "-o":
            next(words)
        elif word == "-include":
            # clang cannot read the header that GCC precompiled, and must do without it.
            if "cmake_pch" not in (header := next(words)):
                flags += [word, header]
        elif word not in ("-c", "-Werror", "-Winvalid-pch", source):
            flags.append(word)
    return flags


def fingerprint(compiler: str, flags: list[str], source: str, linter: str) -> str:
    """Covers all that decides the findings: the linter, its settings, the flags and each header."""
    rule = subprocess.run(
        [compiler, *flags, "-M", source], capture_output=True, text=True, check=False
    ).stdout
    words = re.findall(r"(?:\\ |[^\s\\])+", rule.partition(": ")[2])
    settings = [folder / ".clang-tidy" for folder in Path(source).parents]
    files = [source, *(word.replace("\\ ", " ") for word in words), *map(str, settings)]
    contents = [(path, digest(path)) for path in files if os.path.exists(path)]
    return hashlib.sha256(repr((linter, flags, contents)).encode()).hexdigest()


def tidy(entry: dict[str, str], cache: Path, linter: str) -> bool:
    command, source = shlex.split(entry["command"]), entry["file"]
    flags = compile_flags(command, source)
    passed = cache / fingerprint(command[0], flags, source, linter)
    if passed.exists():
        return True
    result = subprocess.run(
        ["clang-tidy", "--quiet", source, "--", *flags, "-Wno-unknown-warning-option"],
        capture_output=True,
        text=True,
        check=False,
    )
    if result.returncode == 0:
        passed.touch()
    else:
        print(result.stdout or result.stderr, end="", flush=True)
    return result.returncode == 0


def sources_of(entry: dict[str, str], build: Path) -> list[dict[str, str]]:
    """The entry, unless its source is generated; for a unity file, one for each of its parts."""
    source = Path(entry["file"])
    if not source.is_relative_to(build):
        return [entry]
    if source.parent.name != "Unity":
        return []
    parts = re.findall(r'#include "(.+)"', source.read_text())
    command = [word for word in shlex.split(entry["command"]) if word != str(source)]
    return [{"file": part, "command": shlex.join(command)} for part in parts]


def main(build: Path) -> int:
    database = json.loads((build / "compile_commands.json").read_text())
    entries = {part["file"]: part for entry in database for part in sources_of(entry, build)}
    cache = build / "tidy-passed"
    cache.mkdir(exist_ok=True)
    linter = subprocess.check_output(["clang-tidy", "--version"], text=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda entry: tidy(entry, cache, linter), entries.values()))
    print(f"clang-tidy: {sum(results)} of {len(results)} files are clean")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).absolute()))
