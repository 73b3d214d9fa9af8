"""Reproducers of seeded defects: each must fail on its defect, and pass once that is gone."""

import os
import re
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ.get("GREENCTS_BUILD_DIR", HERE.parents[2] / "build"))
DRIVER = BUILD / "vendors" / "emulated" / "libdefective-cuda.so"


def setting(name):
    found = re.search(rf"^{name}:\w+=(/.*)$", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE)
    return found[1] if found else pytest.skip(f"this build has no {name}")


def build_for_the_emulator(source, folder):
    """The emulator runs no kernel's code, so what only nvcc reads can go."""
    program = folder / "program"
    text = re.sub(r"asm volatile\(.*", "", source)
    options = ["-std=c++17", "-w", "-pthread", "-rdynamic", "-I", setting("GREENCTS_CUDA_INCLUDE")]
    options += [
        "-include",
        HERE / "without_nvcc.inc",
        "-o",
        program,
        "-xc++",
        "-",
        "-xnone",
        DRIVER,
    ]
    options += [f"-Wl,-rpath,{DRIVER.parent}"]
    subprocess.run([setting("CMAKE_CXX_COMPILER"), *options], input=text.encode(), check=True)
    return program


def run_on_the_emulator(program, defect=None):
    environment = os.environ | {"GREENCTS_PROFILE": "h100"}
    environment |= {"GREENCTS_DEFECT": defect} if defect else {}
    return subprocess.run([program], env=environment, capture_output=True, text=True, timeout=90)
