"""A lab's machine with a stand-in SDK and driver. No real ones have run these tests."""

import os
import re
import shutil
from pathlib import Path

from kit import BUILD, GREENCTS, ROOT, run

from greencts_reports import load_report
from musa_survey import ours

HERE = Path(__file__).resolve().parent
_PROJECT = f"""
cmake_minimum_required(VERSION 3.22)
project(Lab CXX)
find_package(GreenCTS REQUIRED HINTS "{BUILD}")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${{PROJECT_BINARY_DIR}}/lib)
add_subdirectory("{ROOT}/vendors/musa" musa)
"""


class Lab:
    def __init__(self, home):
        self.home = home
        self.sdk = home / "the sdk"
        self.adapter = home / "build" / "lib" / "libgreencts-adapter-musa.so"
        self._cc = os.environ.get("CC", "cc").split()
        self._links = 0
        self._built = None
        (home / "CMakeLists.txt").write_text(_PROJECT)
        source = HERE / "stand_in_driver.c"
        translated = re.findall(r"^int mu(\w+)", source.read_text(), re.MULTILINE)
        forwarded = [f"FORWARD(mu{name})" for name in ours.symbols() if name not in translated]
        (home / "forwarded.inc").write_text("\n".join(forwarded))
        include = HERE / "sdk" / "include"
        run(*self._cc, "-c", "-fPIC", "-I.", "-I", include, source, "-o", "driver.o", cwd=home)
        self.variables = {
            "EMULATED_DRIVER": BUILD / "lib" / "libgreencts-emu-musa.so",
            "MCC_LIBRARY": self.driver(),
            "MUSA_HOME": self.sdk,
        }

    def driver(self, *lacking, name="libmusa.so.1", **renamed):
        """Links a driver without some symbols, and with others under new names."""
        self._links += 1
        folder = self.home / f"driver-{self._links}"
        folder.mkdir()
        hidden = "; ".join(["none", *lacking, *renamed])
        (folder / "exports").write_text(f"{{ local: {hidden}; }};")
        aliases = [f"-Wl,--defsym={new}={old}" for old, new in renamed.items()]
        options = ["-shared", "-Wl,--version-script=exports", *aliases]
        run(*self._cc, *options, "../driver.o", "-ldl", "-o", name, cwd=folder)
        return folder / name

    def install_sdk(self, *edits):
        """Each edit of the header is a pattern and what replaces it."""
        shutil.copytree(HERE / "sdk", self.sdk, dirs_exist_ok=True)
        header = self.sdk / "include" / "musa.h"
        for pattern, replacement in edits:
            text, count = re.subn(pattern, replacement, header.read_text())
            assert count, pattern
            header.write_text(text)

    def build(self, *options, edits=(), **variables):
        """Builds the adapter, which must succeed, and returns what CMake printed."""
        wanted = (options, edits, variables)
        self.install_sdk(*edits)
        if self._built is None or self._built[0] != wanted:
            forget = ("-UGREENCTS_MUSA_*", "-Ugreencts_last_musa_sdk")
            variables = self.variables | variables
            printed = run("cmake", "-B", "build", *forget, *options, cwd=self.home, **variables)
            run("cmake", "--build", "build", cwd=self.home, **variables)
            self._built = wanted, printed
        return self._built[1]

    def test(self, *options, status=0, driver=None, **variables):
        """Runs the suite, which must leave a report. Returns that, and what was printed."""
        out = self.home / "out"
        shutil.rmtree(out, ignore_errors=True)
        folder = (driver or self.variables["MCC_LIBRARY"]).parent
        variables = self.variables | {"LD_LIBRARY_PATH": folder} | variables
        command = (GREENCTS, "run", "--adapter", self.adapter, "--out", out, *options)
        printed = run(*command, status=status, **variables)
        assert (out / "report.html").exists()
        return load_report(out), printed
