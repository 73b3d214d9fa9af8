"""The CPack archive, unpacked far from the checkout. pip's wheel has the same install rules."""

import json
import os
import re
import shutil
import sys

import pytest
from kit import BUILD, ROOT, new_adapter, run

EMULATED = ["--adapter", "cuda", "--driver", "emulated"]


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("archive")
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder)
    [archive] = folder.glob("greencts-*.tar.gz")
    unpacked = folder / "a prefix"
    unpacked.mkdir()
    run("tar", "-xf", archive, "--strip-components=1", "-C", unpacked)
    return unpacked


@pytest.fixture
def greencts(prefix, tmp_path, monkeypatch):
    """A link to the program, as a user would put on PATH."""
    monkeypatch.setenv("GREENCTS_PYTHON", sys.executable)
    (tmp_path / "link").symlink_to(prefix / "bin" / "greencts")
    return tmp_path / "link"


def test_nothing_in_it_leads_back_to_the_checkout(prefix):
    readelf = os.environ.get("READELF", "readelf")
    for path in filter(lambda path: not path.is_dir(), prefix.rglob("*")):
        assert not path.is_symlink()
        content = path.read_bytes()
        if content.startswith((b"\x7fELF", b"!<arch>")):
            # Debugging information may name the sources.
            content = run(readelf, "--dynamic", path).replace(str(path), "").encode()
        for folder in (ROOT, BUILD):
            assert not re.search(rb"(?<![\w.}])" + re.escape(bytes(folder)) + b"/", content), path


def test_it_runs_from_any_folder(greencts, prefix, tmp_path):
    (tmp_path / "yaml.py").write_text("raise SystemExit('the current folder was searched')")
    run(greencts, "run", *EMULATED, "--out", "out", cwd=tmp_path)
    report = json.loads((tmp_path / "out" / "report.json").read_text())
    assert report["verdict"] == "conformant"
    assert report["implementation"]["driver_library"].startswith(str(prefix))
    assert run(greencts, "--version") == run(BUILD / "greencts", "--version")
    assert (tmp_path / "out" / "report.html").is_file()
    assert run(greencts, "--prefix") == f"{prefix}\n"


def test_it_explores(greencts, prefix, tmp_path):
    run(greencts, "explore", *EMULATED, "--programs", "20", "--out", "out", cwd=tmp_path)
    report = json.loads((tmp_path / "out" / "report.json").read_text())
    assert {case["status"] for case in report["cases"]} == {"pass"}
    assert report["implementation"]["driver_library"].startswith(str(prefix))


def test_it_runs_the_scenarios_that_it_ships(greencts, prefix, tmp_path):
    files = list((prefix / "share" / "greencts" / "scenarios").iterdir())
    options = [f"--scenario={each}" for each in files]
    run(greencts, "run", *EMULATED, *options, "-k", "scenario_", "--out", "out", cwd=tmp_path)
    cases = json.loads((tmp_path / "out" / "report.json").read_text())["cases"]
    passed = {case["id"] for case in cases if case["status"] == "pass"}
    examples = (ROOT / "docs" / "scenarios").glob("*.yaml")
    assert passed == {f"qos.scenario_{each.stem}" for each in examples}


def test_it_has_every_library_of_the_build(prefix):
    def libraries(folder):
        return {path.name for path in (folder / "lib").glob("libgreencts-*.so")}

    assert libraries(prefix) == libraries(BUILD)


@pytest.mark.parametrize("options", [[], ["--mirror", "acme"]])
def test_a_new_adapter_builds_against_it(greencts, prefix, tmp_path, options):
    library = new_adapter(greencts, tmp_path / "acme", *options)
    assert "acme" in run(greencts, "devices", "--adapter", library, status=3)
    tests = json.loads(run("ctest", "--test-dir", library.parent, "--show-only=json-v1"))["tests"]
    assert {test["command"][0] for test in tests} == {str(prefix / "bin" / "greencts")}


def test_without_a_python_it_says_what_to_install(prefix, tmp_path):
    copy = tmp_path / "bin" / "greencts"
    finder = tmp_path / "share" / "greencts" / "find-python"
    for path in (copy, finder):
        path.parent.mkdir(parents=True)
    shutil.copy(prefix / "bin" / "greencts", copy)
    finder.symlink_to(shutil.which("false"))
    assert "Install python3-pytest" in run(copy, "list", status=2)
