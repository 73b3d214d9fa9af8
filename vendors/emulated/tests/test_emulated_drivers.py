"""The emulated drivers, as programs that know nothing of GreenCTS meet them."""

import ctypes
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from kit import BUILD

HERE = Path(__file__).resolve().parent
INVALID_VALUE, NOT_INITIALIZED, NOT_FOUND, NOT_SUPPORTED = 1, 3, 500, 801


def built(vendor):
    return BUILD / "lib" / f"libgreencts-emu-{vendor}.so"


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Loads a private copy of a driver, since each chooses its profile once."""
    monkeypatch.delenv("GREENCTS_PROFILE", raising=False)

    def load_copy(vendor):
        driver = ctypes.CDLL(shutil.copy(built(vendor), tmp_path))
        driver.greencts_emu_configure.restype = ctypes.c_char_p
        return driver

    return load_copy


def output_of(function, *arguments, kind=ctypes.c_int):
    value = kind()
    assert function(ctypes.byref(value), *arguments) == 0
    return value


def look_up(driver, symbol, version):
    function = ctypes.c_void_p()
    assert driver.cuGetProcAddress_v2(symbol, ctypes.byref(function), version, 0, None) == 0
    return function.value


def seen_by(client, tmp_path):
    (tmp_path / "libcuda.so.1").symlink_to(built("cuda"))
    environment = {**os.environ, "LD_LIBRARY_PATH": str(tmp_path), "GREENCTS_PROFILE": "h100"}
    return json.loads(subprocess.check_output([sys.executable, HERE / client], env=environment))


def test_cuda_core_splits_a_device_and_makes_contexts_streams_and_events(tmp_path):
    pytest.importorskip("cuda.core", reason="needs NVIDIA's client: pip install cuda-core")
    assert seen_by("core_client.py", tmp_path) == {
        "name": "Emulated H100",
        "green": [True, True],
        "of_contexts": [16, 116],
        "of_streams": [16, 116],
        "event_is_done": True,
        "has_kernel": True,
    }


def test_cuda_bindings_split_a_device_and_run_on_its_partitions(tmp_path):
    pytest.importorskip("cuda.bindings", reason="needs NVIDIA's client: pip install cuda-bindings")
    seen = seen_by("bindings_client.py", tmp_path)
    small, large = seen["partitions"]
    assert seen["name"] == "Emulated H100"
    assert (small["granted"], len(small["mps"]), small["owns_stream"]) == (16, 16, True)
    assert (large["granted"], len(large["mps"]), large["owns_stream"]) == (116, 116, True)
    assert sorted(small["mps"] + large["mps"]) == list(range(132))


@pytest.mark.parametrize(
    ("vendor", "prefix", "version", "mps"), [("cuda", "cu", 13010, 132), ("musa", "mu", 50100, 64)]
)
def test_each_vendor_has_its_own_symbols_and_default_profile(load, vendor, prefix, version, mps):
    driver = load(vendor)
    assert output_of(driver[prefix + "DriverGetVersion"]).value == version
    assert driver[prefix + "DeviceGetCount"](ctypes.byref(ctypes.c_int())) == NOT_INITIALIZED
    assert driver[prefix + "Init"](0) == 0
    assert output_of(driver[prefix + "DeviceGetAttribute"], 16, 0).value == mps
    assert hasattr(driver, "cuInit") != hasattr(driver, "muInit")


def test_the_profile_sets_the_version_and_the_functions(load, tmp_path, monkeypatch):
    profile = tmp_path / "old.json"
    profile.write_text('{"version": 1, "base": "h100", "contract": "cuda-12.4"}')
    monkeypatch.setenv("GREENCTS_PROFILE", str(profile))
    driver = load("cuda")
    assert output_of(driver.cuDriverGetVersion).value == 12040
    assert look_up(driver, b"cuGreenCtxCreate", 12040) is not None
    assert look_up(driver, b"cuGreenCtxStreamCreate", 12050) is None
    assert driver.cuGreenCtxStreamCreate(None, None, 1, 0) == NOT_SUPPORTED


def test_a_lookup_never_gives_a_function_of_another_prototype(load):
    driver = load("cuda")
    for version, symbol in ((2000, "cuCtxSynchronize"), (13000, "cuCtxSynchronize_v2")):
        exported = ctypes.cast(driver[symbol], ctypes.c_void_p).value
        assert look_up(driver, b"cuCtxSynchronize", version) == exported


def test_a_call_that_is_not_emulated_is_found_and_answers_not_supported(load):
    driver = load("cuda")
    function = ctypes.CFUNCTYPE(ctypes.c_int)(look_up(driver, b"cuArrayCreate", 3020))
    assert function() == NOT_SUPPORTED
    assert look_up(driver, b"cuOfALaterRelease", 14000) is None


def test_another_vendors_profile_is_refused(load):
    driver = load("musa")
    assert b"cannot keep its contract, cuda-13.1" in driver.greencts_emu_configure(b"h100")
    assert driver.greencts_emu_configure(b"tiny") is None


def test_a_bad_profile_in_the_environment_is_explained(load, monkeypatch, capfd):
    monkeypatch.setenv("GREENCTS_PROFILE", "h101")
    assert load("cuda").cuInit(0) == INVALID_VALUE
    assert "GREENCTS_PROFILE: profile h101: neither a built-in" in capfd.readouterr().err


def test_a_kernel_that_is_no_probe_is_refused_by_name(load, capfd):
    driver = load("musa")
    driver.muInit(0)
    driver.muCtxSetCurrent(output_of(driver.muDevicePrimaryCtxRetain, 0, kind=ctypes.c_void_p))
    module = output_of(driver.muModuleLoadData, b"image", kind=ctypes.c_void_p)
    function = ctypes.byref(ctypes.c_void_p())
    assert driver.muModuleGetFunction(function, module, b"gcts_spin") == 0
    assert driver.muModuleGetFunction(function, module, b"saxpy") == NOT_FOUND
    assert "cannot run the kernel saxpy" in capfd.readouterr().err
