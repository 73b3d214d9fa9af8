"""An out-of-tree adapter for a runtime-shaped API, with code numbers and a contract of its own."""

import json
import shutil
from pathlib import Path

import pytest
from kit import FIXTURES, GREENCTS, run

RUNTIME = FIXTURES / "libhop-runtime.so"
ORPHANS = "lifecycle.orphaned_stream_is_refused"


@pytest.fixture(scope="module")
def adapter(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hop")
    run(GREENCTS, "new-adapter", "hop", folder, "--mirror", "hop", "--runtime")
    assert "open_runtime_mirror" in (folder / "adapter.cpp").read_text()
    for name in ("adapter.cpp", "hop.json", "numbers.h"):
        shutil.copy(Path(__file__).with_name("hip_like") / name, folder)
    run("cmake", "-S", folder, "-B", folder / "build")
    run("cmake", "--build", folder / "build")
    return folder / "build" / "libgreencts-adapter-hop.so"


def judged(adapter, folder, *options, status=0, fault=""):
    target = ["--adapter", adapter, "--driver", RUNTIME, "--out", folder]
    run(GREENCTS, "run", *target, *options, status=status, HOP_FAULT=fault)
    report = json.loads((folder / "report.json").read_text())
    return report, {case["id"]: case for case in report["cases"]}


def test_a_correct_runtime_is_conformant_to_a_contract_that_is_not_published(adapter, tmp_path):
    report, cases = judged(adapter, tmp_path)
    assert report["verdict"] == "conformant"
    assert {case["status"] for case in cases.values()} == {"pass", "unsupported"}
    assert (cases[ORPHANS]["level"], cases[ORPHANS]["status"]) == ("must", "pass")
    assert cases["api.device_has_a_queue_configuration"]["status"] == "unsupported"
    implementation = report["implementation"]
    assert (implementation["contract"], implementation["mp_count"]) == ("hop", 132)
    assert not implementation["contract_published"]
    assert "not a published" in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize("fault", ["cudas-numbers", "mute-orphans"])
def test_what_is_right_for_cuda_is_wrong_here(adapter, tmp_path, fault):
    report, cases = judged(adapter, tmp_path, "--case", ORPHANS, status=1, fault=fault)
    assert (report["verdict"], cases[ORPHANS]["status"]) == ("not-conformant", "fail")


def test_what_is_right_here_is_wrong_for_cuda(adapter, tmp_path):
    options = ["--contract", "cuda-runtime-13.1", "--case", ORPHANS]
    report, _ = judged(adapter, tmp_path, *options, status=1)
    assert report["verdict"] == "not-conformant"
    assert report["implementation"]["contract_published"]


def test_a_seeded_defect_shows_under_the_apis_own_names(adapter, tmp_path):
    case = "isolation.confined_to_its_mps"
    _, cases = judged(adapter, tmp_path, "--case", case, status=1, fault="partition_has_no_effect")
    assert any(call.startswith("hopGreenCtxCreate(") for call in cases[case]["calls"])


def test_runtime_needs_a_prefix(tmp_path):
    assert "--mirror" in run(GREENCTS, "new-adapter", "hop", tmp_path, "--runtime", status=2)
    assert not list(tmp_path.iterdir())
