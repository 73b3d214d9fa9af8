"""The headers follow the table, and a row that nothing binds stops the build."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ABI = Path(__file__).parent
ROOT = ABI.parents[1]
NEW_ROW = """
  green_colour:
    since: 2
    feature: context_ids
    parameters: [green: in green, colour: out u32]
"""


def run(*command):
    return subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
    )


def compiled(abi, *arguments):
    folders = [abi / "include", ROOT / "vendors" / "common", ROOT / "reference"]
    compiler = os.environ.get("CXX", "c++").split()
    return run(*compiler, "-std=c++20", *(f"-I{folder}" for folder in folders), *arguments)


def table_with(row, folder):
    abi = shutil.copytree(ABI, folder / "abi")
    with (abi / "api.yaml").open("a") as table:
        table.write(row)
    return abi


@pytest.fixture(scope="module")
def grown(tmp_path_factory):
    abi = table_with(NEW_ROW, tmp_path_factory.mktemp("grown"))
    assert run(sys.executable, abi / "generate.py").returncode == 0
    return abi


def test_the_headers_are_those_of_the_table():
    done = run(sys.executable, ABI / "generate.py", "--check")
    assert done.returncode == 0, done.stdout


def test_a_stale_header_is_noticed(tmp_path):
    done = run(sys.executable, table_with(NEW_ROW, tmp_path) / "generate.py", "--check")
    assert done.returncode != 0
    assert "adapter.h differs" in done.stdout


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("out u32", "out colour", "is not 'ROLE TYPE'"),
        ("context_ids", "colours", "is not under `features`"),
        ("since: 2", "since: 1", "`since` must be"),
    ],
)
def test_a_bad_row_is_refused(tmp_path, old, new, cause):
    done = run(sys.executable, table_with(NEW_ROW.replace(old, new), tmp_path) / "generate.py")
    assert done.returncode != 0
    assert "green_colour: " in done.stdout
    assert cause in done.stdout


@pytest.mark.parametrize("shape", ["driver", "runtime"])
def test_a_forgotten_binding_stops_the_build(grown, tmp_path, shape):
    symbols = (ROOT / "vendors" / "common" / f"{shape}_symbols.h").read_text()
    source = tmp_path / "symbols.cpp"
    source.write_text(symbols.replace("#pragma once", ""))
    forgotten = compiled(grown, "-fsyntax-only", source)
    assert forgotten.returncode != 0
    assert "binding_of_green_colour" in forgotten.stdout

    bound = "SAME(green_colour, GreenCtxGetColour) SAME(green_id,"
    source.write_text(source.read_text().replace("SAME(green_id,", bound))
    assert compiled(grown, "-fsyntax-only", source).returncode == 0


def test_forgotten_behaviour_in_the_reference_stops_the_build(grown, tmp_path):
    build = Path(os.environ.get("GREENCTS_BUILD_DIR", ROOT / "build"))
    entrance = ROOT / "reference" / "core" / "api.cpp"
    rest = build / "reference" / "libgreencts_reference.a"
    options = ["-shared", "-fPIC", "-Wl,--no-undefined", "-o", tmp_path / "out.so"]
    done = compiled(grown, *options, entrance, rest, "-lfmt")
    undefined = [line for line in done.stdout.splitlines() if "undefined" in line]
    assert undefined
    assert all("Driver::green_colour" in line for line in undefined), done.stdout
