"""tools/conform's set-up on machines that lack things, and tools/tidy.py's cache."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

TOOLS = Path(__file__).resolve().parent.parent


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def program(folder, name, body):
    (folder / name).write_text(f"#!/bin/sh\n{body}\n")
    (folder / name).chmod(0o755)


@pytest.fixture
def bare(tmp_path):
    """A folder to use as the whole PATH: a shell's basics, and an apt-get that only keeps a log."""
    for name in ("bash", "cat", "dirname", "mktemp", "nproc", "readlink", "rm", "sed", "sort"):
        (tmp_path / name).symlink_to(shutil.which(name))
    program(tmp_path, "apt-get", f'echo "$@" >> "{tmp_path}/apt.log"; exit 100')
    return tmp_path


@pytest.mark.parametrize("script", ["conform", "check"])
def test_without_root_the_one_command_is_printed(bare, script):
    program(bare, "id", "echo 1000")
    done = run(TOOLS / script, env={"PATH": str(bare)})
    [command] = [line for line in done.stderr.splitlines() if "sudo" in line]
    assert done.returncode == 2
    assert {"g++", "cmake", "libgtest-dev"} <= set(command.replace("'", " ").split())
    assert not (bare / "apt.log").exists()


def test_root_installs_and_an_offline_machine_is_told_what_to_bring(bare):
    program(bare, "id", "echo 0")
    done = run(TOOLS / "conform", env={"PATH": str(bare)})
    assert done.returncode == 2
    assert "bring these packages: g++ cmake" in done.stderr
    assert "libbenchmark-dev" not in (bare / "apt.log").read_text()


@pytest.fixture
def checkout(tmp_path):
    """tools/conform with a cmake that warns, and a cmake, ctest and greencts that keep a log."""
    shutil.copytree(TOOLS, tmp_path / "tools", ignore=shutil.ignore_patterns("greencts", "tests"))
    (tmp_path / "build").mkdir()
    log = f'printf "[%s]" "${{0##*/}}" "$@" >> "{tmp_path}/log"; echo >> "{tmp_path}/log"'
    program(tmp_path, "cmake", f'{log}; if [ "$1" = -S ]; then echo "a part is lost" >&2; fi')
    program(tmp_path, "ctest", log)
    program(tmp_path / "build", "greencts", log)

    def conform(*words):
        variables = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "GREENCTS_PYTHON": sys.executable}
        done = run(tmp_path / "tools" / "conform", *words, env=os.environ | variables)
        log = tmp_path / "log"
        return done, log.read_text().splitlines() if log.exists() else []

    return conform


def test_definitions_go_to_cmake_and_the_rest_to_the_run(checkout):
    done, (configure, _, last) = checkout("-DA=f(1, 2)", "--adapter", "x", "-D", "B:STRING=")
    assert configure.endswith("[-DA=f(1, 2)][-DB:STRING=]")
    assert last.startswith("[greencts][run]")
    assert last.endswith("[--adapter][x]")
    assert (done.returncode, done.stderr.count("a part is lost")) == (0, 1)


def test_definitions_alone_still_test_everything(checkout):
    assert checkout("-DA=1")[1][-1].startswith("[ctest]")


@pytest.mark.parametrize("words", [["-D"], ["-DA"], ["-D", "--adapter"], ["-D=1"]])
def test_a_definition_without_a_value_is_refused_at_once(checkout, words):
    done, log = checkout(*words)
    assert (done.returncode, log) == (2, [])
    assert "-D takes NAME=VALUE" in done.stderr


def test_print_deps_gives_only_package_names():
    packages = run(TOOLS / "conform", "--print-deps").stdout.splitlines()
    assert "python3-pytest" in packages
    assert not any(" " in package for package in packages)


def test_a_python_without_pytest_is_passed_over(bare):
    program(bare, "python3", "exit 1")
    program(bare, "python3.12", "echo the-second")
    assert run(TOOLS / "find-python", env={"PATH": str(bare)}).stdout == "the-second\n"


@pytest.mark.skipif(not shutil.which("clang-tidy"), reason="needs clang-tidy")
def test_a_changed_header_is_linted_again(tmp_path):
    source, header, build = tmp_path / "a b.cpp", tmp_path / "a b.h", tmp_path / "build"
    build.mkdir()
    source.write_text('#include "a b.h"\n')
    header.write_text("inline int* p = nullptr;\n")
    (tmp_path / ".clang-tidy").write_text(
        "{Checks: modernize-use-nullptr, WarningsAsErrors: '*', HeaderFilterRegex: '.*'}"
    )
    entry = {"file": str(source), "command": f'c++ -std=c++20 -o a.o -c "{source}"'}
    (build / "compile_commands.json").write_text(json.dumps([entry]))
    assert run(sys.executable, TOOLS / "tidy.py", build).returncode == 0
    header.write_text("inline int* p = 0;\n")
    for _ in range(2):
        done = run(sys.executable, TOOLS / "tidy.py", build)
        assert (done.returncode, "use nullptr" in done.stdout) == (1, True)
