import codecs
import dataclasses
import json
import math
import os
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from report_samples import FIXTURES, HOSTILE, case, full_report, report

import greencts_reports
from greencts_reports import (
    InputError,
    Measurement,
    apply_gate,
    exit_status,
    figures,
    load_benchmarks,
    load_report,
    merge_reports,
    model,
    save_report,
    verdict,
    write_atomic,
)
from greencts_reports.codec import Record, Word

PACKAGE = Path(greencts_reports.__file__).parent
SCHEMA = json.loads((PACKAGE / "report.schema.json").read_text())
SAMPLE = (FIXTURES / "report-v1.json").read_text()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "report.json"


def edited(change):
    data = json.loads(SAMPLE)
    change(data)
    return json.dumps(data)


def test_the_version_1_sample_loads():
    sample = load_report(FIXTURES / "report-v1.json")
    jsonschema.validate(json.loads(SAMPLE), SCHEMA)
    assert (verdict(sample), exit_status(sample), sample.corrections) == ("not-conformant", 0, [])
    assert sample.cases_by_id()["qos.latency"].measurements["partitioned"].interval == (30.5, 32)


def test_a_saved_report_fits_the_schema_and_loads_the_same(path):
    saved = apply_gate(full_report(defective=True, device=HOSTILE), full_report())
    save_report(saved, path)
    jsonschema.validate(json.loads(path.read_text()), SCHEMA)
    assert load_report(path.parent) == saved


@pytest.mark.parametrize("fault", [{"status": "ok"}, {"reason": ""}, {"figures": [{}]}])
def test_the_schema_rejects_a_bad_case(fault):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(json.loads(edited(lambda d: d["cases"][0].update(fault))), SCHEMA)


def test_the_schema_has_every_field_and_word_of_the_model():
    definitions = {name.replace("_", ""): each for name, each in SCHEMA["$defs"].items()}
    definitions["report"] = SCHEMA
    for name, kind in (vars(model) | vars(figures)).items():
        if kind in Word.__subclasses__():
            assert definitions[name.lower()]["enum"] == list(kind)
        elif kind in Record.__subclasses__():
            fields = {each.name for each in dataclasses.fields(kind)} - {"extra", "corrections"}
            assert fields <= definitions[name.lower()]["properties"].keys()


def test_unknown_fields_and_figures_survive(path):
    def add(data):
        data["lab"] = {"rack": [1, 2]}
        data["implementation"]["firmware"] = "7"
        data["cases"][0]["figures"] = [{"kind": "heat_map", "title": "Heat", "cells": [[1]]}]

    path.write_text(edited(add))
    save_report(load_report(path), path)
    saved = json.loads(path.read_text())
    assert saved["lab"] == {"rack": [1, 2]}
    assert saved["implementation"]["firmware"] == "7"
    assert saved["cases"][0]["figures"] == [{"kind": "heat_map", "title": "Heat", "cells": [[1]]}]


def test_a_number_that_is_not_finite_is_stored_as_null(path):
    save_report(report(case(measurements={"ratio": Measurement(value=math.inf)})), path)
    assert json.loads(path.read_text())["cases"][0]["measurements"]["ratio"]["value"] is None
    assert math.isnan(load_report(path).cases[0].measurements["ratio"].value)


def test_a_stored_verdict_is_not_believed(path):
    path.write_text(edited(lambda data: data.update(verdict="conformant")))
    loaded = load_report(path)
    assert verdict(loaded) == "not-conformant"
    assert "'conformant', but its cases give 'not-conformant'" in loaded.corrections[0]


def test_a_failed_attempt_stands_whatever_the_stored_status(path):
    path.write_text(edited(lambda data: data["cases"][0].update(status="pass")))
    loaded = load_report(path)
    assert loaded.cases[0].status == "crash"
    assert "a failure stands" in loaded.corrections[0]


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + SAMPLE.encode(),
        SAMPLE.replace("\n", "\r\n\r\n").encode(),
        SAMPLE.replace('"status": "crash"', '"Status": "CRASH"').encode(),
        SAMPLE.replace('"schema": 1', '"schema": 1.0').encode(),
        *(SAMPLE.encode(each) for each in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")),
    ],
    ids=["bom", "crlf", "letter case", "1.0", "utf-16", "utf-16-le", "utf-16-be", "utf-32"],
)
def test_a_report_loads_as_people_save_it(path, saved):
    path.write_bytes(saved)
    assert load_report(path) == load_report(FIXTURES / "report-v1.json")


BAD_REPORTS = {
    "is empty": " \n",
    "is truncated": SAMPLE[:900],
    "is not JSON": "waivers: []",
    "is HTML or XML": "<!doctype html>",
    "binary": "\x7fELF\0\0",
    "not a GreenCTS report": '{"benchmarks": []}',
    "has schema 2.*upgrade": edited(lambda data: data.update(schema=2)),
    "has no 'cases'": edited(lambda data: data.pop("cases")),
    r"cases\[1\].status.*did you mean 'fail'": edited(
        lambda d: d["cases"][1].update(status="fial")
    ),
    "emulated must be true or false": SAMPLE.replace('"emulated": true', '"emulated": "false"'),
    "must have 2 items": SAMPLE.replace("[30.5,32.0]", "[30.5]"),
    "2 times": edited(lambda data: data["cases"].append(data["cases"][0])),
    "'status' twice": SAMPLE.replace('"status": "crash"', '"status": "crash", "status": "pass"'),
    "nested more": "[" * 100_000,
    "32 deep": SAMPLE.replace('"schema": 1', f'"schema": 1, "x": {"[" * 200}{"]" * 200}'),
    "2,000,000 values": f"[{'0,' * 2_000_001}0]",
}


@pytest.mark.parametrize("cause", BAD_REPORTS)
def test_bad_input_names_the_file_and_the_cause(path, cause):
    path.write_text(BAD_REPORTS[cause])
    with pytest.raises(InputError, match=f"report.json: .*{cause}"):
        load_report(path)


def test_a_missing_or_huge_file_is_refused(path):
    with pytest.raises(InputError, match="No such file"):
        load_report(path)
    path.touch()
    os.truncate(path, (64 << 20) + 1)
    with pytest.raises(InputError, match="limit of 64 MiB"):
        load_report(path)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    write_atomic(path, "old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match="No space left"):
        write_atomic(path, "new")
    assert [(each, each.read_text()) for each in path.parent.iterdir()] == [(path, "old")]


def api_part(status):
    return report(case("api.a", status), confined="not-run", selected=["api.a"])


def isolation_part():
    return report(case("api.a", "not-run"), selected=["isolation.confined"])


def test_suites_merge_in_any_order():
    for parts in ((api_part("pass"), isolation_part()), (isolation_part(), api_part("pass"))):
        merged = merge_reports(*parts)
        assert (verdict(merged), len(merged.runs)) == ("conformant", 2)


def test_running_a_suite_again_replaces_its_results_and_its_record():
    lost = api_part("crash")
    lost.runs[0].device_lost = True
    merged = merge_reports(lost, isolation_part())
    assert "the device was lost" in greencts_reports.gaps(merged)
    again = merge_reports(merged, api_part("pass"))
    assert (verdict(again), len(again.runs)) == ("conformant", 2)


def test_two_drivers_do_not_merge():
    with pytest.raises(InputError, match=r"driver version .*580.* against '595'"):
        merge_reports(report(), report(driver_version="595"))


def test_google_benchmark_rows_become_figures(path):
    row = {"name": "create", "iterations": 5, "real_time": 1.5, "cpu_time": 1, "time_unit": "ms"}
    rows = [row | {"p99": 2.0}, row | {"error_occurred": True}]
    path.write_text(json.dumps({"context": {}, "benchmarks": rows}))
    [only] = load_benchmarks(path)
    assert (only.name, only.time, only.unit, only.counters) == ("create", 1.5, "ms", {"p99": 2})
    with pytest.raises(InputError, match="not Google Benchmark"):
        load_benchmarks(FIXTURES / "report-v1.json")


def test_importing_the_package_loads_neither_jinja_nor_yaml():
    program = "import sys, greencts_reports; print({'jinja2', 'yaml'} & set(sys.modules))"
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=PACKAGE.parent, text=True)
    assert loaded == "set()\n"
