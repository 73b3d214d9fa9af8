"""Where this copy of GreenCTS keeps its programs: a build folder, or an installed prefix."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from greencts_runner.target import ADAPTER_PREFIX

from .names import known_name


@dataclass(frozen=True)
class Installation:
    prefix: Path
    version: str
    launcher: str = "greencts"

    @property
    def worker(self) -> str:
        return str(self.prefix / "bin" / "greencts-worker")

    @property
    def data(self) -> Path:
        return self.prefix / "share" / "greencts"

    @property
    def commit(self) -> str:
        try:
            return (self.data / "commit").read_text().strip()
        except OSError:
            return ""

    @property
    def program(self) -> str:
        """The shortest way to name this launcher in a command typed in the current folder."""
        launcher = Path(self.launcher).absolute()
        on_path = shutil.which("greencts")
        if on_path and Path(on_path).resolve() == launcher.resolve():
            return "greencts"
        relative = os.path.relpath(launcher)
        if relative.startswith(os.pardir):
            return str(launcher)
        return relative if os.sep in relative else f"./{relative}"

    def adapters(self) -> list[str]:
        libraries = (self.prefix / "lib").glob(f"{ADAPTER_PREFIX}*.so")
        return sorted(library.stem.removeprefix(ADAPTER_PREFIX) for library in libraries)

    def adapter(self, name: str) -> str:
        """Checks a name. A library's path is left for the worker to judge."""
        if os.sep in name or ".so" in name:
            return name
        return known_name("adapter", name, self.adapters())
