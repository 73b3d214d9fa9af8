"""Each wrong guess about MUSA ends with a report and the next step, and one line then mends it."""

import json
import os
import re

import pytest
from kit import GREENCTS, ROOT, run
from musa_lab import Lab

from greencts_reports import FAILING, load_report, render_markdown

SPLITS, CONFINED = "api.quick_start", "isolation.confined_to_its_mps"
CASES = (
    *(SPLITS, CONFINED, "api.green_resource_matches_descriptor", "errors.create_null_output"),
    *("api.green_stream_resource_is_partition", "events.data_crosses_an_event"),
)
ALL = [word for case in CASES for word in ("--case", case)]
ONE = ("--case", SPLITS)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return Lab(tmp_path_factory.mktemp("lab"))


@pytest.fixture
def built(lab):
    """With an SDK that is as we guess. Tests that share it come first, to share one build."""
    assert "Warning" not in lab.build()
    return lab


def notices(report):
    return "\n".join(report.implementation.notices)


def test_the_header_gives_the_layout_the_numbers_and_the_arities(built):
    report, _ = built.test(*ALL)
    assert {report.cases_by_id()[case].status for case in CASES} == {"pass"}
    assert (report.implementation.mp_count, notices(report)) == (64, "")


def test_the_sdk_does_not_change_how_the_emulated_driver_is_read(built):
    built.test(*ALL, "--driver", built.variables["EMULATED_DRIVER"])


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"VERSION": 40305}, "muDriverGetVersion gives 40305"),
        ({"VERSION_ERROR": 3}, "muDriverGetVersion returned error 3"),
    ],
)
def test_a_version_is_given_raw_and_a_contract_overrides_it(built, variables, cause):
    report, printed = built.test(*ONE, status=3, **variables)
    for words in (cause, "--contract NAME", "assumption version-number"):
        assert words in printed
        assert words in report.implementation.unavailable
    report, _ = built.test(*ONE, "--contract", "musa-5.1", **variables)
    assert cause in notices(report)


def test_a_named_library_with_no_version_call_is_bad_input_but_can_be_tested(built):
    named = (*ONE, "--driver", built.driver("muDriverGetVersion"))
    assert "it lacks muDriverGetVersion; --contract NAME" in built.test(*named, status=2)[1]
    assert (
        built.test(*named, "--contract", "musa-5.1")[0].implementation.driver_version == "unknown"
    )


@pytest.mark.parametrize(("number", "version"), [(5010, "5.1"), (50300, "5.3")])
def test_another_numbering_or_a_later_release_is_read_and_said(built, number, version):
    report, _ = built.test(*ONE, VERSION=number)
    assert report.implementation.driver_version == version
    assert f"gives {number}, which is read as version {version}" in notices(report)


def test_the_other_known_spellings_need_no_option(built):
    driver = built.driver(
        "muModuleLoadData",
        name="libmusa.so",
        muDevicePrimaryCtxRetain="muDevicePrimaryCtxRetain_v2",
        muDevicePrimaryCtxRelease_v2="muDevicePrimaryCtxRelease",
        muDevicePrimaryCtxGetState="muDevicePrimaryCtxGetState_v2",
    )
    temporary = built.home / "temporary"
    temporary.mkdir()
    report, _ = built.test(*ONE, driver=driver, TMPDIR=temporary)
    assert report.implementation.missing_functions == []
    assert not list(temporary.glob("greencts-probes-*"))


def test_probes_load_from_memory_where_a_file_will_not_do(built):
    built.test(*ONE, FILE_LOAD_FAILS=1)
    built.test(*ONE, driver=built.driver("muModuleLoad"))


@pytest.mark.parametrize(
    ("lacking", "looked_for"),
    [
        ("muMemHostGetDevicePointer_v2", "muMemHostGetDevicePointer_v2"),
        ("muMemHostAlloc", "muMemHostAlloc"),
        ("muDevicePrimaryCtxRetain", "muDevicePrimaryCtxRetain or muDevicePrimaryCtxRetain_v2"),
        ("muInit", "muInit"),
    ],
)
def test_a_symbol_that_every_run_needs_is_named_exactly(built, lacking, looked_for):
    report, _ = built.test(*ONE, status=3, driver=built.driver(lacking))
    reason = report.implementation.unavailable
    assert re.search(rf"(implement:|lacks) {looked_for}\b", reason)
    assert "assumption symbol-names" in reason
    assert "-DGREENCTS_MUSA_NAMES=OURS=THEIRS" in reason


def test_a_symbol_that_some_cases_need_loses_only_those(built):
    report, printed = built.test(*ALL, status=3, driver=built.driver("muMemAlloc_v2"))
    cases = report.cases_by_id()
    assert "the driver lacks muMemAlloc_v2" in cases[SPLITS].reason
    assert [each.name for each in cases[SPLITS].assumptions] == ["symbol-names"]
    spared = cases["errors.create_null_output"]
    assert (spared.status, spared.assumptions) == ("pass", [])
    assert "-DGREENCTS_MUSA_NAMES=OURS=THEIRS" in printed


def test_one_line_names_the_library_and_its_symbols(built):
    renamed = {"muMemAlloc_v2": "muAllocate"}
    driver = built.driver(name="libmthreads.so.2", **renamed)
    report, _ = built.test(*ONE, status=3, driver=driver)
    assert "looked for libmusa.so.1, libmusa.so " in report.implementation.unavailable
    assert "-DGREENCTS_MUSA_LIBRARY=FILE" in report.implementation.unavailable

    report, _ = built.test(*ONE, status=3, FILE_LOAD_CRASHES=1)
    assert "inside muModuleLoad" in report.implementation.unavailable
    assert "-DGREENCTS_MUSA_NAMES=muModuleLoad=none" in report.implementation.unavailable

    report, _ = built.test(*ONE, status=3, DEVICE_ARCH="mp_22")
    assert "muModuleLoad returned" in report.implementation.unavailable
    assert "-DGREENCTS_MUSA_ARCH=TARGET" in report.implementation.unavailable

    built.build(
        "-DGREENCTS_MUSA_LIBRARY=libmthreads.so.2",
        "-DGREENCTS_MUSA_NAMES=muMemAlloc_v2=muAllocate;muModuleLoad=none;sm.smCount=sm.mpCount",
        "-DGREENCTS_MUSA_ARCH=mp_22",
        edits=[("smCount", "mpCount")],
    )
    built.test(*ALL, driver=driver, FILE_LOAD_CRASHES=1, DEVICE_ARCH="mp_22")


@pytest.mark.parametrize(
    ("mishap", "cause", "next_step"),
    [
        (
            {"edits": [("50100", "40305"), (r"(?s)/\* Green contexts.*", "")]},
            "musa.h (MUSA_VERSION 40305) has no MUdevResource",
            "need SDK 5.1 or later",
        ),
        (
            {"edits": [("#pragma once", "#include <gone.h>")]},
            "cannot read musa.h",
            "tools/musa-survey",
        ),
        ({"MCC_REJECTS": "device-only"}, "none of our flags", "-DGREENCTS_MUSA_IMAGE_FLAGS="),
        ({"MUSA_HOME": "/none"}, "no include/musa.h in /none (MUSA_HOME)", "Set MUSA_HOME"),
    ],
)
def test_an_sdk_that_is_of_no_use_loses_only_the_real_driver(lab, mishap, cause, next_step):
    warning = lab.build(**mishap)
    report, printed = lab.test(*ONE, status=3)
    for text in (warning, printed, report.implementation.unavailable):
        assert cause in text
        assert next_step in text
    lab.test(*ONE, "--driver", lab.variables["EMULATED_DRIVER"])


def test_other_flags_and_an_sdk_on_the_path_need_no_option(lab):
    printed = lab.build(
        edits=[(r"#define muStreamDestroy .*", "")],
        MUSA_HOME="",
        PATH=f"{lab.sdk}/bin:{os.environ['PATH']}",
        MCC_REJECTS="--cuda-device-only",
        MCC_NEEDS="-x musa",
    )
    assert f"MUSA SDK: {lab.sdk}" in printed
    driver = lab.driver(muStreamDestroy_v2="muStreamDestroy")
    assert notices(lab.test(*ALL, driver=driver)[0]) == ""

    # As when the build configures again, in another shell.
    variables = lab.variables | {"MUSA_HOME": ""}
    assert f"MUSA SDK: {lab.sdk}" in run("cmake", "build", cwd=lab.home, **variables)


def test_a_lost_call_mp_id_or_launcher_loses_only_what_needs_it(lab):
    warning = lab.build(
        edits=[(r"int muStreamGetDevResource.*", "")], MCC_REJECTS="special_register|-lmusart"
    )
    report, printed = lab.test(*ALL, status=3)
    for words in (
        "does not declare: muStreamGetDevResource",
        "mcc rejects the MP id __musa_get_special_register(9)",
        "-DGREENCTS_MUSA_MP_ID=",
        "did not build the runtime launcher",
        "-DGREENCTS_MUSA_LAUNCHER_FLAGS=",
    ):
        assert all(words in text for text in (warning, printed, notices(report)))
    assert "mcc: error: the stand-in refuses this" in warning
    cases = report.cases_by_id()
    assert [case for case in CASES if cases[case].status != "pass"] == [CONFINED]
    assert cases[CONFINED].status == "inconclusive"
    assert [each.name for each in cases[CONFINED].assumptions] == ["mp-id"]
    assert not lab.adapter.with_name("libgreencts-launch-musa.so").exists()


def test_one_line_each_gives_the_flags_and_the_mp_id(lab):
    printed = lab.build(
        "-DGREENCTS_MUSA_IMAGE_FLAGS=--image --for mp_31",
        "-DGREENCTS_MUSA_LAUNCHER_FLAGS=-lruntime",
        "-DGREENCTS_MUSA_FLAGS=-DGCTS_TIMER=ticks()",
        "-DGREENCTS_MUSA_MP_ID=mp(0, 1)",
        MCC_REJECTS="special_register|-lmusart|device-only",
        MCC_NEEDS="GCTS_TIMER=ticks",
    )
    assert "Warning" not in printed
    assert notices(lab.test(*ALL)[0]) == ""

    lab.adapter.with_name("libgreencts-launch-musa.so").write_text("It no longer loads.")
    assert "libgreencts-launch-musa.so does not load" in notices(lab.test(*ONE)[0])


def test_a_bad_option_is_said_and_stops_no_build(lab):
    assert "'muInit' is not OURS=THEIRS" in lab.build("-DGREENCTS_MUSA_NAMES=muInit")
    assert "tools/musa-survey" in lab.test(*ONE, status=3)[0].implementation.unavailable


def test_a_failure_names_its_assumption_in_every_view(tmp_path):
    defect = ("--profile", "mp64", "--defect", "partition_has_no_effect")
    cases = ("--case", CONFINED, "--case", "isolation.plain_streams_keep_out", *ONE)
    printed = run(GREENCTS, "run", *defect, *cases, "--out", tmp_path, status=1)
    report = load_report(tmp_path)
    named = {case.id: [each.name for each in case.assumptions] for case in report.cases}
    assert {case.id for case in report.cases if case.status in FAILING} >= {CONFINED}
    assert (named[CONFINED], named[SPLITS]) == (["mp-id"], [])
    pages = [(tmp_path / name).read_text() for name in ("report.html", "junit.xml")]
    for view in (printed, render_markdown([report]), *pages):
        assert "gives each physical MP an id of its own" in view


def test_a_contract_can_take_back_an_assumption(tmp_path):
    contract = tmp_path / "shared.json"
    changes = '"facts": {"exclusive_mps": false}, "assumptions": {"exclusive-mps": null}'
    contract.write_text(f'{{"version": 1, "extends": "musa-5.1", {changes}}}')
    case = "lifecycle.create_reports_that_mps_ran_out"
    run(GREENCTS, "run", "--contract", contract, "--case", case, *ONE, "--out", tmp_path)
    report = load_report(tmp_path)
    assert report.cases_by_id()[case].status == "unsupported"
    assert "exclusive-mps" not in [each.name for each in report.implementation.assumptions]


def test_the_guide_has_every_assumption_and_option():
    guide = (ROOT / "docs" / "musa.md").read_text()
    [found] = json.loads(run(GREENCTS, "devices", "--json", "--adapter", "reference"))
    names = [each["name"] for each in found["implementation"]["assumptions"]]
    assert names
    names += re.findall(r"set\((\w+)", (ROOT / "vendors/musa/Settings.cmake").read_text())
    assert [name for name in names if f"`{name}`" not in guide] == []
