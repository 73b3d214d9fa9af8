"""cmake/Conformance.cmake and its steps, through a real CMake and CTest."""

import re
import shutil
import subprocess

import pytest
from fake_installation import ROOT, case

pytestmark = pytest.mark.skipif(not shutil.which("ctest"), reason="needs CMake")

SUITES = ("api", "errors", "lifecycle", "events", "isolation", "qos")
CASES = [case(f"{suite}.only") for suite in SUITES]
BROKEN = [case("api.only", "fail"), *CASES[1:]]
REAL = {"emulated": False}


@pytest.fixture
def ctest(fake):
    (fake.home / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.22)
        project(Vendor NONE)
        enable_testing()
        set(GREENCTS_COMMAND "{fake.launcher}")
        include("{ROOT}/cmake/Conformance.cmake")
        greencts_add_conformance(gpu ADAPTER reference)
        greencts_add_conformance(model ADAPTER reference PROFILE tiny EMULATED)
    """)

    def run(*options, cache=(), **variables):
        subprocess.run(["cmake", "-B", "b", *cache], cwd=fake.home, capture_output=True, check=True)
        done = subprocess.run(
            ["ctest", "--output-on-failure", "-L", "conformance", *options],
            cwd=fake.home / "b",
            env=fake.environment(**variables),
            capture_output=True,
            text=True,
            check=False,
        )
        lines = re.findall(r"Test +#\d+: (\S+) \.*[ *]+(\w+)", done.stdout)
        done.results = {name.removeprefix("conformance."): result for name, result in lines}
        assert "Traceback" not in done.stdout
        return done

    return run


def test_parallel_suites_merge_into_one_true_report(fake, ctest):
    fake.script(*CASES)
    done = ctest("-j6", "-L", "emulated")
    assert done.returncode == 0
    assert {name for name in done.results if "reports" not in name} == {
        f"model.{suite}" for suite in SUITES
    }
    assert fake.report("b/reports/model")["verdict"] == "conformant"
    assert "model/report.html" in (fake.home / "b/reports/index.html").read_text()

    assert ctest("-R", "model.api").returncode == 0
    assert list(fake.statuses("b/reports/model").values()) == ["pass"] + ["not-run"] * 5


def test_stop_on_failure_leaves_a_report_and_an_index(fake, ctest):
    fake.script(*BROKEN, implementation=REAL)
    assert ctest("--stop-on-failure").results["gpu.api"] == "Failed"
    assert fake.report("b/reports/gpu")["verdict"] == "not-conformant"
    assert (fake.home / "b/reports/index.html").exists()


@pytest.mark.parametrize(
    ("settings", "required", "result"),
    [
        ({"open": "absent"}, "", "Skipped"),
        ({"open": "absent"}, "gpu", "Failed"),
        ({"open": "unusable"}, "", "Failed"),
        ({}, "gpu", "Failed"),
        ({"implementation": REAL}, "GPU", "Passed"),
    ],
)
def test_only_absence_is_a_skip_and_only_hardware_is_enough(
    fake, ctest, settings, required, result
):
    fake.script(*CASES, **settings)
    assert ctest("-R", "gpu.api", GREENCTS_REQUIRE=required).results["gpu.api"] == result


def test_the_verdicts_say_why_an_implementation_was_skipped(fake, ctest):
    fake.script(*CASES)
    ctest("-R", "model.api")
    stored = fake.home / "b/reports"
    fake.script(*CASES, open="absent")
    assert ctest("-R", "gpu.api", "-FS", "greencts-reports").results["gpu.api"] == "Skipped"
    assert "\ngpu: not tested: " in (stored / "verdicts.txt").read_text()

    fake.script(*CASES)
    ctest("-R", "model.api")
    assert "gpu" not in (stored / "verdicts.txt").read_text()


def test_a_device_that_goes_away_between_suites_is_no_skip(fake, ctest):
    fake.script(
        case("api.only", raises="unplugged", result={"status": "pass", "healthy": True}), *CASES[1:]
    )
    results = ctest("-R", "gpu.(api|errors)").results
    assert (results["gpu.api"], results["gpu.errors"]) == ("Passed", "Failed")


def test_a_misspelt_requirement_is_an_error(fake, ctest):
    fake.script(*CASES)
    done = ctest(cache=["-DGREENCTS_REQUIRE=model;gpuu"])
    assert done.returncode != 0
    assert "did you mean 'gpu'" in done.stdout


def test_a_suite_that_ctest_would_miss_is_an_error(fake, ctest):
    fake.script(*CASES, case("graphs.only"))
    done = ctest()
    assert done.returncode != 0
    assert "'graphs'" in done.stdout


def test_cache_variables_make_ctest_the_gate(fake, ctest):
    fake.script(*BROKEN, implementation=REAL)
    fake.greencts("run", "--out", "old")
    done = ctest("-R", "api", cache=["-DGREENCTS_BASELINE=old/report.json"])
    assert (done.results["gpu.api"], done.results["model.api"]) == ("Passed", "Failed")
    assert fake.report("b/reports/gpu")["baseline"]

    (fake.home / "waivers.yaml").write_text(
        "version: 1\nwaivers:\n- case: api.only\n  reason: known\n"
    )
    done = ctest("-R", "model.api", cache=["-DGREENCTS_WAIVERS_model=waivers.yaml"])
    assert done.returncode == 0
    assert fake.report("b/reports/model")["verdict"] == "not-conformant"
