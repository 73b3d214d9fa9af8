"""The probes hold for as long as they are asked to, on whatever timer a vendor supplies."""

import os
from pathlib import Path

import pytest
from kit import ROOT, run

HERE = Path(__file__).resolve().parent
MILLISECOND, SECOND = 10**6, 10**9
GHZ = 10**6  # In kHz.


def compiled(folder, *definitions, status=0):
    includes = ("-I", HERE.parent, "-I", ROOT / "harness" / "abi" / "include")
    compiler = (*os.environ.get("CXX", "c++").split(), "-std=c++20", *includes)
    defined = [f"-DGCTS_{each}" for each in definitions]
    program = folder / "probes"
    printed = run(*compiler, *defined, HERE / "probes_on_host.cpp", "-o", program, status=status)
    return (
        printed if status else lambda *words: list(map(int, run(program, *map(str, words)).split()))
    )


def test_no_duration_is_cut_short(tmp_path):
    ticks_taken = compiled(tmp_path)
    for nanoseconds in (20_000, 1200 * SECOND, 100_000 * SECOND):
        step = nanoseconds // 1000
        assert ticks_taken(2 * GHZ, step, nanoseconds) == [2 * nanoseconds + step] * 2


def test_a_device_that_states_no_clock_rate_cannot_hang(tmp_path):
    assert max(compiled(tmp_path)(0, 1000, SECOND)) <= 2000


def test_a_timer_that_wraps_within_a_millisecond_still_times_a_gate(tmp_path):
    ticks_taken = compiled(tmp_path, "TIMER=(clock64() & 0xFFFFF)", "TIMER_BITS=20")
    assert ticks_taken(2 * GHZ, 1000, 1200 * MILLISECOND) == [2400 * MILLISECOND + 1000] * 2


def test_a_shared_timer_with_its_own_rate_gives_a_timeline(tmp_path):
    module = ("MP_ID_MODULE", "MP_ID=0")
    start, end = compiled(tmp_path, *module, "TIMER_KHZ=100000", "TIMER_SHARED=1")(GHZ, 1, 5000)
    assert (start, end - start) == (1234567900, 5010)
    assert compiled(tmp_path, *module)(GHZ, 1, 5000) == [0, 0]


@pytest.mark.parametrize("bits", [0, 32])
def test_a_timer_that_cannot_work_does_not_compile(tmp_path, bits):
    printed = compiled(tmp_path, f"TIMER_BITS={bits}", "TIMER_SHARED=1", status=1)
    assert ("wraps gives no timeline" if bits else "is from 1 to 64") in printed
