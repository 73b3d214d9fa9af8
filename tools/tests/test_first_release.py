"""What release 0.1.0 offered still works, and what it stored opens whole.

That release wrote the report and the waivers in first_release/. test_adapter_abi.py has its ABI.
"""

import argparse
import datetime
import functools
import gzip
import importlib
import inspect
import json
import re
import shutil
from pathlib import Path

import pytest
import yaml
from kit import BUILD, GREENCTS, ROOT, run

import greencts_reports
from greencts.main import COMMANDS
from greencts_reports import (
    apply_gate,
    exit_status,
    first_release,
    load_report,
    load_waivers,
    save_report,
    to_json,
)
from greencts_runner.catalogue import load_catalogue
from greencts_runner.journal import read_journal
from greencts_runner.supervisor import Policy, Supervisor
from greencts_runner.target import Target

STORED = Path(__file__).with_name("first_release")
OFFERED = yaml.safe_load((STORED / "interface.yaml").read_text())
SAMPLES = ROOT / "reports" / "tests" / "fixtures"
JOURNAL = ROOT / "tools" / "greencts" / "tests" / "journal-v1.jsonl"
REAL_WAIVERS = STORED / "cuda-595-waivers.yaml"
WORKER = str(BUILD / "bin" / "greencts-worker")


@pytest.fixture(scope="module")
def real_report(tmp_path_factory):
    path = tmp_path_factory.mktemp("stored") / "cuda-595.json"
    path.write_bytes(gzip.decompress((STORED / "cuda-595.json.gz").read_bytes()))
    return path


def losses(stored, kept, where=""):
    """Each place at which `kept` lacks or changes what was stored. It may have more fields."""
    if isinstance(stored, dict) and isinstance(kept, dict):
        parts = [(name, item, kept.get(name, ...)) for name, item in stored.items()]
    elif isinstance(stored, list) and isinstance(kept, list) and len(stored) == len(kept):
        parts = list(zip(range(len(stored)), stored, kept, strict=True))
    else:
        return [] if stored == kept else [where]
    return [loss for name, old, new in parts for loss in losses(old, new, f"{where}/{name}")]


def test_a_report_loses_nothing_on_loading_and_saving(real_report, tmp_path):
    # The small sample adds a baseline, waivers and benchmarks.
    for path in (real_report, SAMPLES / "report-v1.json"):
        report = load_report(path)
        save_report(report, tmp_path / "saved.json")
        saved = json.loads((tmp_path / "saved.json").read_text())
        assert losses(json.loads(path.read_text()), saved) == []
        assert (report.corrections, report.missing_cases()) == ([], 0)


@pytest.mark.parametrize("path", [REAL_WAIVERS, SAMPLES / "waivers-v1.yaml"], ids=lambda p: p.name)
def test_waivers_lose_nothing_on_loading(path):
    stored = yaml.load(path.read_text(), yaml.BaseLoader)["waivers"]
    assert losses(stored, to_json(load_waivers(path))) == []


def test_drafted_waivers_still_excuse_their_report(real_report):
    report, waivers = load_report(real_report), load_waivers(REAL_WAIVERS)
    gated = apply_gate(report, waivers=waivers, today=datetime.date(2027, 1, 1))
    assert (exit_status(report), exit_status(gated)) == (1, 0)
    assert gated.waived_ids() == {each.case for each in waivers}


def test_a_journal_loses_nothing_on_loading(tmp_path):
    shutil.copy(JOURNAL, tmp_path / "journal.jsonl")
    header, *cases, end = map(json.loads, JOURNAL.read_text().splitlines())
    stored = end | {
        "identity": header["identity"],
        "cases": {line["case"]["id"]: line["case"] for line in cases},
        "whole_bytes": JOURNAL.stat().st_size,
    }
    assert losses(stored, to_json(vars(read_journal(tmp_path)))) == []


def test_resume_keeps_a_journal_that_another_worker_wrote(tmp_path):
    shutil.copy(JOURNAL, tmp_path / "journal.jsonl")
    printed = run(GREENCTS, "run", "--resume", "--out", tmp_path, status=2)
    assert "worker SHA-256: was 093ed096" in printed
    assert (tmp_path / "journal.jsonl").read_bytes() == JOURNAL.read_bytes()


def test_a_profile_with_every_key_gives_its_device():
    """An unknown key is an error, so those that no property shows were read too."""
    target = ["--adapter", "reference", "--profile", STORED / "every-key.json"]
    [found] = json.loads(run(GREENCTS, "devices", "--json", *target))
    assert (found["implementation"]["contract"], len(found["devices"])) == ("cuda-13.0", 3)
    properties = {
        "Name": "Every key",
        "Compute capability": "7.5",
        "Clock rate": "1234000 kHz",
        "Global memory": "3221225472 bytes",
        "Constant memory": "16384 bytes",
        "Largest memory pitch": "1073741823 bytes",
        "Texture alignment": "256 bytes",
        "L2 cache": "6291456 bytes",
        "MP count": "48",
        "Shared memory per block": "40960 bytes",
        "Registers per block": "32768",
        "Wave size": "64",
        "Threads per block": "512",
        "Threads per MP": "1536",
        "Cooperative launch": "no",
        "Clusters": "yes",
    }
    assert losses(properties, found["implementation"]["properties"]) == []


@pytest.mark.parametrize("name", OFFERED["commands"])
def test_a_command_takes_its_options_with_their_defaults(name):
    offered = OFFERED["commands"][name]
    parser = argparse.ArgumentParser(prog=name, allow_abbrev=False)
    importlib.import_module(f"greencts.commands.{COMMANDS[name][0]}").add_arguments(parser)

    def parse(words):
        return parser.parse_args(f"{offered.get('required', '')} {words}".split())

    assert [option for option in offered["options"] if parse(option) == parse("")] == []
    assert parse(offered.get("defaults", "")) == parse("")


def test_the_commands_take_a_stored_report(real_report, tmp_path):
    run(GREENCTS, "report", real_report, "--html", tmp_path / "page.html")
    assert "errors.descriptor_of_two_splits" in (tmp_path / "page.html").read_text()
    run(GREENCTS, "compare", real_report, real_report)
    run(GREENCTS, "draft-waivers", real_report, "--out", tmp_path / "waivers.yaml")
    drafted = {each.case for each in load_waivers(tmp_path / "waivers.yaml")}
    assert drafted == {each.case for each in load_waivers(REAL_WAIVERS)}


def accepts_the_calls_of(old_parameters, function):
    """Tries the shortest call, the one with most by position, and the one with all by name."""
    names = [each.rstrip("=") for each in old_parameters]
    by_position = names[: names.index("*")] if "*" in names else names
    required = [each for each in old_parameters if each != "*" and not each.endswith("=")]
    every = {name: name for name in names if name != "*"}
    signature = inspect.signature(function)
    try:
        signature.bind(**{name: name for name in required})
        signature.bind(**every)
        bound = signature.bind_partial(*by_position).arguments
    except TypeError:
        return False
    return list(bound) == by_position


@pytest.mark.parametrize("module_name", OFFERED["callables"])
def test_python_functions_and_classes_take_the_same_calls(module_name):
    module = importlib.import_module(module_name)
    broken = [
        name
        for name, parameters in OFFERED["callables"][module_name].items()
        if not accepts_the_calls_of(parameters, functools.reduce(getattr, name.split("."), module))
    ]
    assert broken == []


def test_greencts_reports_exports_its_names_and_their_values():
    enumerations = OFFERED["enumerations"]
    callables = {name.partition(".")[0] for name in OFFERED["callables"]["greencts_reports"]}
    assert {*callables, *enumerations, *OFFERED["other_exports"]} <= set(greencts_reports.__all__)
    values = {
        name: {member.name: member.value for member in getattr(greencts_reports, name)}
        for name in enumerations
    }
    assert losses(enumerations, values) == []


def test_a_supervisor_runs_a_case_as_documented():
    by_id = {each.id: each for each in load_catalogue(WORKER).running_order()}
    target = Target(WORKER, defect="partition_has_no_effect")
    with Supervisor(target, Policy(retry=False)) as supervisor:
        supervisor.describe()
        case = supervisor.run(by_id["isolation.confined_to_its_mps"])
    assert case.attempts == ["fail"]


def test_every_case_id_and_contract_is_still_there(real_report):
    ids = {case["id"] for case in json.loads(real_report.read_text())["cases"]}
    catalogue = load_catalogue(WORKER)
    assert ids - {each.id for each in catalogue.requirements} == set()
    assert ids == first_release.promises_by_id().keys()
    assert set(OFFERED["contracts"]) <= set(catalogue.contracts)


def test_ctest_has_the_same_tests_and_labels():
    labels = {
        test["name"]: set(each["value"])
        for test in json.loads(run("ctest", "--test-dir", BUILD, "--show-only=json-v1"))["tests"]
        for each in test.get("properties", [])
        if each["name"] == "LABELS"
    }
    offered = OFFERED["ctest"]
    for kind in ("emulated", "hardware"):
        for name in offered[kind]:
            for suite in offered["suites"]:
                assert labels[f"conformance.{name}.{suite}"] >= {"conformance", name, suite, kind}
    has_benchmarks = "GREENCTS_BUILD_BENCHMARKS:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text()
    assert set().union(*labels.values()) >= ({"unit", "benchmark"} if has_benchmarks else {"unit"})


def test_cmake_has_the_same_options():
    declared = dict(re.findall(r"^(\w+):(\w+)=", (BUILD / "CMakeCache.txt").read_text(), re.M))
    assert losses(OFFERED["cmake_options"], declared) == []
