"""Which libraries load as adapters: those of ABI version 1 always, and the others with a reason."""

import json
import os
import re
from pathlib import Path

import pytest
from kit import BUILD, FIXTURES, GREENCTS, ROOT, api_table, run

FROZEN = Path(__file__).with_name("abi_v1")
HEADERS = ROOT / "harness" / "abi" / "include"


def declarations(include_folder):
    """The header's members and enumerators by their type's name, and its other declarations."""
    text = (include_folder / "greencts" / "adapter.h").read_text()
    text = re.sub(
        r"/\*.*?\*/|^#(?:\\\n|[^\n])*|extern \"C\" \{", "", text, flags=re.DOTALL | re.MULTILINE
    )
    text = " ".join(text.split()).replace("void (*function)(void*)", "gcts_host_function f")
    text = re.sub(r"(?<=[\w*]) \w+(?=(, [\w *]+)*\);)", "", text)  # Parameters' names may change.
    named = r"typedef (struct|enum) (\w+) \{(.*?)\} \w+;"
    types = {
        name: [part.strip() for part in body.strip(" ;,").split(";" if kind == "struct" else ",")]
        for kind, name, body in re.findall(named, text)
    }
    return types, {part.strip() for part in re.split(r"[;,{}]", re.sub(named, "", text))}


def compile_against_version_1(source, library, *options):
    compiler = os.environ.get("CC", "cc").split()
    run(*compiler, "-shared", "-fPIC", "-I", FROZEN, source, "-o", library, *options)


def test_the_abi_has_grown_only_at_its_ends():
    (old, old_rest), (new, new_rest) = declarations(FROZEN), declarations(HEADERS)
    assert {name: new[name][: len(members)] for name, members in old.items()} == old
    assert old_rest <= new_rest
    for array_element in ("gcts_block_record", "gcts_group"):
        assert new[array_element] == old[array_element]


def test_the_guide_has_every_feature():
    guide = (ROOT / "docs" / "contracts.md").read_text()
    assert [each for each in api_table()["features"] if f"`{each}`" not in guide] == []


def test_an_adapter_of_version_1_still_runs():
    library = FIXTURES / "libabi-v1-adapter.so"
    [found] = json.loads(run(GREENCTS, "devices", "--json", "--adapter", library, "--profile", "p"))
    described = found["implementation"]
    assert (described["device"], described["mp_count"]) == ("Version 1 device", 3)
    assert (described["profile"], described["emulated"]) == ("p", True)
    # The last member of each struct shows that none has moved.
    assert described["properties"]["Clusters"] == "yes"
    assert "graph_launch" in described["missing_functions"]
    assert "graph_exec_destroy" not in described["missing_functions"]


def test_a_whole_adapter_of_version_1_is_conformant(tmp_path):
    wrapped = f'-DWRAPPED="{BUILD}/lib/libgreencts-adapter-reference.so"'
    compile_against_version_1(FROZEN / "whole_adapter.c", tmp_path / "old.so", wrapped, "-ldl")
    run(GREENCTS, "run", "--adapter", tmp_path / "old.so", "--profile", "h100", "--out", tmp_path)
    report = json.loads((tmp_path / "report.json").read_text())
    assert report["verdict"] == "conformant"
    assert {case["status"] for case in report["cases"]} == {"pass", "unsupported"}
    assert "built for ABI 1" in " ".join(report["implementation"]["notices"])


@pytest.mark.parametrize(
    ("old", "new", "status", "message"),
    [
        ("gcts_abi_version(", "other(", 2, "not a GreenCTS adapter: it does not export gcts_abi_v"),
        ("gcts_open(", "other(", 2, "is not a GreenCTS adapter: it does not export gcts_open"),
        ("return GCTS_ABI_VERSION", "return 999", 2, "has adapter ABI 999, newer than"),
        (".portable_code = portable_code,", "", 2, "does not set the required portable_code"),
        (".now = now,", "", 2, "does not set the required now (though it sets advance)"),
        ('"core"', '"mine"', 2, "unknown contract 'mine'; the contracts are: core "),
        (".launch = launch,", "", 3, "and its driver implement: launch\n"),
    ],
)
def test_a_faulty_adapter_is_told_what_is_wrong(tmp_path, old, new, status, message):
    source = (FROZEN / "adapter.c").read_text()
    assert source.count(old) == 1
    (tmp_path / "adapter.c").write_text(source.replace(old, new))
    compile_against_version_1(tmp_path / "adapter.c", tmp_path / "faulty.so")
    assert message in run(GREENCTS, "run", "--adapter", "faulty.so", cwd=tmp_path, status=status)


@pytest.mark.parametrize(("path", "cause"), [(__file__, "invalid ELF"), ("/none.so", "No such")])
def test_a_file_that_is_no_library_is_refused(path, cause):
    printed = run(GREENCTS, "devices", "--adapter", path, status=2)
    assert "cannot load the adapter" in printed
    assert cause in printed
