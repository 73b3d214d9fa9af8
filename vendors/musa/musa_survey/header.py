"""What the SDK's musa.h says: its declarations, constants and the layout of a resource."""

from __future__ import annotations

import os
import re
import shlex
import shutil
from collections.abc import Iterable
from pathlib import Path

from . import ours
from .commands import Ran, run

_LAYOUT = """
template <class R> auto show_type(R* r, int) -> decltype(void(r->{type})) {{
  printf("type_offset %zu\\ntype_size %zu\\n", offsetof(R, {type}), sizeof r->{type});
}}
template <class R> void show_type(R*, long) {{}}
int main() {{
  {resource} r;
  printf("size %zu\\n", sizeof r);
  printf("count_offset %zu\\ncount_size %zu\\n", offsetof({resource}, {count}), sizeof r.{count});
  show_type(&r, 0);
}}
"""


def host_compiler() -> list[str]:
    installed = next(filter(shutil.which, ("c++", "g++", "clang++")), "c++")
    named = os.environ.get("CXX", "")
    return [named] if os.path.exists(named) else shlex.split(named) or [installed]


class Header:
    def __init__(self, include: Path, scratch: Path) -> None:
        self._compile = [*host_compiler(), "-std=c++17", "-w", f"-I{include}"]
        self._scratch = scratch
        source = self._write("header", "")
        text = scratch / "header.ii"
        self.read = run([*self._compile, "-E", "-P", "-dD", source, "-o", text])
        everything = text.read_text("utf-8", "replace") if self.read.ok else ""
        self._macros: dict[str, str] = dict(
            re.findall(r"^#define (\w+) +(.*?) *$", everything, re.MULTILINE)
        )
        self._code = " ".join(re.sub(r"^#.*", "", everything, flags=re.MULTILINE).split())
        self._words = {*re.findall(r"\w+", self._code), *self._macros}
        self._parameters = dict(re.findall(r"\b(\w+) ?\(((?:[^()]|\([^()]*\))*)\) ?;", self._code))

    def has(self, name: str) -> bool:
        return name in self._words

    def arity(self, symbol: str) -> int | None:
        return ours.arity(self._parameters[symbol]) if symbol in self._parameters else None

    def symbol_behind(self, name: str) -> str:
        """The symbol that a program gets when it calls `name`."""
        return self._macros.get(name, name)

    def declarations(self, pattern: str) -> list[str]:
        calls = self._parameters.items()
        return [f"{name}({text})" for name, text in calls if re.search(pattern, name)]

    def definitions(self, pattern: str) -> list[str]:
        """The structs and enumerations that match, which may hold two more levels of braces."""
        body = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
        found = re.findall(rf"(?:struct|enum) \w* ?{body}[^;{{}}]*;", self._code)
        return [each for each in found if re.search(pattern, each)]

    def values(self, names: Iterable[str]) -> tuple[dict[str, int], Ran]:
        """Of those that the header has, or that are numbers."""
        known = [name for name in names if self.has(name) or name[0].isdigit()]
        lines = "".join(f'  printf("{name} %lld\\n", (long long)({name}));\n' for name in known)
        return self._ask("constants", f"int main() {{\n{lines}}}\n")

    def layout(self, resource: str, count: str, kind: str) -> tuple[dict[str, int], Ran]:
        return self._ask("layout", _LAYOUT.format(resource=resource, count=count, type=kind))

    def _write(self, name: str, text: str) -> Path:
        source = self._scratch / f"{name}.cpp"
        source.write_text(f"#include <stddef.h>\n#include <stdio.h>\n#include <musa.h>\n{text}")
        return source

    def _ask(self, name: str, text: str) -> tuple[dict[str, int], Ran]:
        program = self._scratch / name
        ran = run([*self._compile, self._write(name, text), "-o", program])
        if ran.ok:
            ran = run([program])
        found = re.findall(r"^(\w+) (-?\d+)$", ran.output if ran.ok else "", re.MULTILINE)
        return {word: int(number) for word, number in found}, ran
