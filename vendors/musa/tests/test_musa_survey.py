"""tools/musa-survey leaves one useful file, whatever the SDK, the driver and the build do."""

import json
import re

import pytest
from kit import GREENCTS, ROOT, run
from musa_lab import Lab

from musa_survey import commands

SURVEY = ROOT / "tools" / "musa-survey"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return Lab(tmp_path_factory.mktemp("lab"))


def survey(lab, *options, status=1, greencts="false", driver=None, **variables):
    """Returns each check's outcome, and the file."""
    out = lab.home / "survey.txt"
    folder = (driver or lab.variables["MCC_LIBRARY"]).parent
    variables = lab.variables | {"LD_LIBRARY_PATH": folder} | variables
    command = (SURVEY, "--out", out, "--greencts", greencts, *options)
    assert f"Send this file to GreenCTS's maintainers: {out}" in run(
        *command, status=status, **variables
    )
    text = out.read_text()
    assert "The survey finished." in text
    summary = text.partition("== The machine")[0]
    found = re.findall(r"^(held|WRONG|not checked) +([\w-]+)", summary, re.MULTILINE)
    return {name: outcome for outcome, name in found}, text


def wrong(outcomes):
    return {name for name, outcome in outcomes.items() if outcome == "WRONG"}


def test_it_records_versions_symbols_layouts_and_what_held(lab):
    lab.build()
    cases = ("--case", "api.quick_start", "--case", "api.green_resource_matches_descriptor")
    outcomes, text = survey(lab, "--adapter", lab.adapter, *cases, greencts=GREENCTS, status=3)
    assert wrong(outcomes) == set()
    assert (outcomes["green-arguments"], outcomes["exclusive-mps"]) == ("held", "not checked")
    for words in (
        "stand-in mcc 5.1",
        "muDriverGetVersion gives 50100",
        "MUdevResource has 152 bytes, with sm.smCount at 144",
        "MU_GREEN_CTX_DEFAULT_STREAM 4",
        "muGreenCtxGetDevResource(void* green, MUdevResource* resource)",
        "\nmuStreamDestroy_v2\n",
        "for 64 of 64 MPs",
        "on an emulated device",
    ):
        assert words in text
    report = json.loads(text.partition("report.json:\n")[2].splitlines()[0])
    assert report["implementation"]["driver_version"] == "5.1"


def test_it_tells_which_assumption_a_run_speaks_against(lab):
    lab.install_sdk()
    defect = ("--adapter", "reference", "--profile", "mp64", "--defect", "partition_has_no_effect")
    outcomes, text = survey(lab, *defect, "-k", "confined_to_its_mps", greencts=GREENCTS)
    assert wrong(outcomes) == {"mp-id"}
    assert "Next: set -DGREENCTS_MUSA_MP_ID=" in text


def test_it_goes_on_past_a_compiler_a_driver_and_a_build_that_fail(lab):
    lab.install_sdk(("void\\* green, void\\* event", "void* green"))
    outcomes, text = survey(
        lab,
        "-DGREENCTS_MUSA_MP_ID=\x1b[2Jbad()",
        driver=lab.driver("muStreamDestroy_v2"),
        MCC_REJECTS="bad",
        FILE_LOAD_CRASHES=1,
        VERSION=30300,
    )
    assert wrong(outcomes) == {
        *("prototypes", "mp-id-expression", "exported-symbols", "version-number"),
        *("load-from-file", "run"),
    }
    assert outcomes["load-from-memory"] == "held"
    for words in (
        "muGreenCtxWaitEvent (1, not 2)",
        "mcc: error: the stand-in refuses this",
        "The driver lacks muStreamDestroy_v2.",
        "gives 30300",
        "add --contract musa-5.1",
        "died of signal 6",
    ):
        assert words in text
    assert "\x1b" not in text


def test_it_says_what_to_do_with_no_sdk_and_no_driver(lab):
    outcomes, text = survey(lab, "--driver", "/none/libmusa.so", MUSA_HOME="/none")
    assert wrong(outcomes) == {"sdk", "library-name", "run"}
    assert "Next: Set MUSA_HOME" in text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-DGREENCTS_MUSA_ARC=mp_22"], "GREENCTS_MUSA_ARC is no option"),
        (["-DGREENCTS_MUSA_ARCH"], "-D takes NAME=VALUE"),
        (["-DGREENCTS_MUSA_FLAGS='open"], "No closing quotation"),
        (["--out", "/none/survey.txt"], "No such file or directory"),
    ],
)
def test_bad_usage_is_refused(tmp_path, options, cause):
    assert cause in run(SURVEY, "--greencts", "false", *options, cwd=tmp_path, status=2)


def test_a_command_that_hangs_is_stopped_and_its_output_kept():
    ran = commands.run(["sh", "-c", "echo so far; sleep 60"], seconds=0.5)
    assert (ran.status, ran.output.split()[:4]) == (None, ["so", "far", "[stopped", "after"])
