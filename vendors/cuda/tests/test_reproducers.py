"""Reproducers of seeded defects: each must fail on its defect, and pass once that is gone."""

import json
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest
from kit import BUILD, ROOT

from greencts_runner.pool import WorkerPool
from greencts_runner.reproducers import reproduce
from greencts_runner.reproducers.program import string_literal
from greencts_runner.target import Target

HERE = Path(__file__).resolve().parent
DRIVER = BUILD / "vendors" / "emulated" / "libdefective-cuda.so"


def setting(name):
    found = re.search(rf"^{name}:\w+=(/.*)$", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE)
    return found[1] if found else pytest.skip(f"this build has no {name}")


def build_for_the_emulator(source, folder):
    """The emulator runs no kernel's code, so what only nvcc reads can go."""
    program = folder / "program"
    text = re.sub(r"asm volatile\(.*", "", source)
    options = ["-std=c++17", "-w", "-pthread", "-rdynamic", "-I", setting("GREENCTS_CUDA_INCLUDE")]
    options += [
        "-include",
        HERE / "without_nvcc.inc",
        "-o",
        program,
        "-xc++",
        "-",
        "-xnone",
        DRIVER,
    ]
    options += [f"-Wl,-rpath,{DRIVER.parent}"]
    subprocess.run([setting("CMAKE_CXX_COMPILER"), *options], input=text.encode(), check=True)
    return program


def run_on_the_emulator(program, defect=None):
    environment = os.environ | {"GREENCTS_PROFILE": "h100"}
    environment |= {"GREENCTS_DEFECT": defect} if defect else {}
    return subprocess.run([program], env=environment, capture_output=True, text=True, timeout=90)


def run_case(folder, case, defect, *options, profile="h100"):
    command = [BUILD / "greencts", "run", "--out", folder, "--profile", profile, "--case", case]
    command += ["--defect", defect] if defect else []
    subprocess.run([*command, *options], capture_output=True, check=False)
    report = json.loads((folder / "report.json").read_text())
    return next(each for each in report["cases"] if each["id"] == case)


# One for each form of check, and for threads, waits and host functions.
FAULTS = {
    "a code": ("allocation_fails_under_a_green_context", "api.memory_under_a_green_context"),
    "a number": ("split_in_place_loses_mps", "errors.split_in_place"),
    "bytes": (
        "only_work_captured_host_function",
        "events.device_synchronize_covers_green_contexts",
    ),
    "a word": ("record_covers_only_the_newest_stream", "events.wait_holds_any_amount"),
    "a wait": ("second_record_is_ignored", "events.second_record_replaces_the_first"),
    "MPs": ("other_threads_are_not_confined", "isolation.same_mps_from_another_thread"),
    "a stale handle": (
        "only_call_context_record_event",
        "lifecycle.destroyed_converted_context_is_refused",
    ),
    "a refusal that mends": (
        "graph_keeps_its_context_without_a_mask",
        "lifecycle.graph_instantiated_after_its_context",
    ),
    "an earlier refusal with its own code": (
        "unknown_queue_scope_means_shared",
        "errors.create_unknown_queue_scope",
    ),
    "one field of a resource": (
        "context_states_the_devices_alignment",
        "api.context_keeps_its_groups_alignment",
    ),
    "work that gets part of the way": (
        "one_launch_in_eight_stalls",
        "events.wait_holds_any_amount",
    ),
    "two answers": ("exact_fit_makes_a_group_too_few", "api.split_dry_run_agrees"),
    "an unwritten resource": ("empty_remainder_is_unwritten", "api.split_writes_empty_remainder"),
    "a variable": ("queue_limit_ignores_connections", "api.queue_limit_follows_connections"),
    "a leak": ("context_leaks_device_memory", "lifecycle.device_memory_stays_level"),
    "a crash": ("split_in_place_crashes", "errors.split_in_place"),
}


@pytest.mark.parametrize(("defect", "case"), FAULTS.values(), ids=FAULTS)
def test_a_reproducer_fails_until_its_defect_is_gone(tmp_path, defect, case):
    entry = run_case(tmp_path, case, defect)
    source = (tmp_path / "reproducers" / f"{case}.cu").read_text()
    assert source == entry["reproducer"]
    assert "gcts" not in source

    program = build_for_the_emulator(source, tmp_path)
    faulty, mended = run_on_the_emulator(program, defect), run_on_the_emulator(program)
    assert (faulty.returncode, mended.returncode) == (1, 0), faulty.stdout + mended.stdout
    assert re.fullmatch(r"expected: .+\n(observed: .+\n)+The fault is there.\n", faulty.stdout)


def test_an_earlier_refusal_is_held_to_the_codes_of_its_own_call(tmp_path):
    # The mended descriptor refuses with a code that describes the fault, but is not listed here.
    listed = {
        "generate_desc": ["INVALID_VALUE"],
        "green_create": ["INVALID_RESOURCE_CONFIGURATION"],
    }
    contract = tmp_path / "cuda-13.1-narrow.json"
    contract.write_text(json.dumps({"version": 1, "extends": "cuda-13.1", "codes": listed}))
    defect, case = FAULTS["an earlier refusal with its own code"]
    source = run_case(tmp_path, case, defect, "--contract", contract)["reproducer"]
    assert run_case(tmp_path, case, None, "--contract", contract)["status"] == "fail"
    mended = run_on_the_emulator(build_for_the_emulator(source, tmp_path))
    assert mended.returncode == 1
    assert "cuDevResourceGenerateDesc" in mended.stdout


def test_a_host_function_with_no_argument_does_not_crash_a_mended_driver(tmp_path):
    # This defect does not show through CUDA's own calls, so only the mended driver is tried.
    case, defect = "isolation.named_node_after_a_host_node", "host_node_pins_later_kernels"
    program = build_for_the_emulator(run_case(tmp_path, case, defect)["reproducer"], tmp_path)
    mended = run_on_the_emulator(program)
    assert mended.returncode == 0, mended.stdout


def test_a_race_is_tried_in_many_processes(tmp_path):
    defect = "launch_fails_beside_a_conditional_graph"
    entry = run_case(tmp_path, "isolation.kernel_starts_beside_a_conditional_graph", defect)
    program = build_for_the_emulator(entry["reproducer"], tmp_path)
    faulty, mended = run_on_the_emulator(program, defect), run_on_the_emulator(program)
    assert (faulty.returncode, mended.returncode) == (1, 0), faulty.stdout + mended.stdout
    assert mended.stdout.count("expected: ") == 100


def test_failed_set_up_is_no_verdict(tmp_path):
    source = run_case(tmp_path, *reversed(FAULTS["a code"]))["reproducer"]
    on_a_missing_device = source.replace("NEED(attach(0))", "NEED(attach(63))")
    result = run_on_the_emulator(build_for_the_emulator(on_a_missing_device, tmp_path))
    assert result.returncode == 2
    assert "Set-up failed: cuDevicePrimaryCtxRetain" in result.stdout


def test_a_hang_is_given_a_time_limit(tmp_path):
    entry = run_case(
        tmp_path,
        "lifecycle.destroy_while_busy_context_first",
        "destroy_while_busy_hangs",
        "--timeout",
        "0.5",
    )
    assert entry["status"] == "timeout"
    source = entry["reproducer"].replace("alarm(10)", "alarm(1)")
    program = build_for_the_emulator(source, tmp_path)
    assert "did not return" in run_on_the_emulator(program, "destroy_while_busy_hangs").stdout
    assert run_on_the_emulator(program).returncode == 0


def test_nvcc_compiles_one_with_its_own_command(tmp_path):
    nvcc = Path(setting("GREENCTS_NVCC"))
    entry = run_case(tmp_path, *reversed(FAULTS["bytes"]))
    command = shlex.split(re.search(r"^//   nvcc (.*) && ", entry["reproducer"], re.MULTILINE)[1])
    command.remove("-arch=native")  # That asks a GPU.
    built = subprocess.run(
        [nvcc, *command, "-c"], cwd=tmp_path / "reproducers", capture_output=True, text=True
    )
    assert (built.returncode, built.stderr) == (0, "")


@pytest.mark.parametrize(
    ("profile", "call", "foreign"),
    [
        ("mp64", "muGreenCtxCreate(", r"\bcu[A-Zd]|\bCU"),
        ("runtime", "cudaGreenCtxCreate(", r"\bcu[A-Z]"),
    ],
)
def test_the_reference_speaks_the_api_of_its_contract(tmp_path, profile, call, foreign):
    source = run_case(tmp_path, *reversed(FAULTS["a wait"]), profile=profile)["reproducer"]
    assert call in source
    assert not re.search(foreign, source)
    assert ("No MUSA compiler or device" in source) == (profile == "mp64")


def test_a_failure_that_cannot_be_repeated_says_why(tmp_path):
    entry = run_case(tmp_path, "api.converted_ids_are_unique", "converted_id_is_the_primarys")
    assert (entry["status"], entry["reproducer"]) == ("fail", "")
    assert "works out for itself" in entry["why_no_reproducer"]
    assert not (tmp_path / "reproducers").exists()


def test_a_new_run_removes_old_reproducers_and_nothing_else(tmp_path):
    defect, case = FAULTS["a code"]
    assert run_case(tmp_path, case, defect)["reproducer"]
    (tmp_path / "reproducers" / "mine.cu").write_text("int main() {}")
    assert run_case(tmp_path, case, None)["status"] == "pass"
    assert [each.name for each in (tmp_path / "reproducers").iterdir()] == ["mine.cu"]


def test_foreign_text_stays_text(tmp_path):
    hostile = 'x */ "\\\n#error broke out ??/\n' + "y" * 60 + " \\ " + "z" * 95 + "\\ %n stream@1"
    pool = WorkerPool(
        Target(str(BUILD / "bin" / "greencts-worker"), profile="h100", defect=FAULTS["a code"][0]),
        60,
        5,
    )
    pool.start(initialise=True)
    made = reproduce(pool, {"run": FAULTS["a code"][1]}, "../a name; rm", hostile)
    pool.kill()
    assert "nvcc -arch=native _._a_name__rm.cu -lcuda" in made.source
    assert not re.search(r"^//.*(\\|\?\?/)$", made.source, re.MULTILINE)
    literal = made.source.replace('puts("expected', f'puts({string_literal(hostile)} "expected')
    assert run_on_the_emulator(build_for_the_emulator(literal, tmp_path)).stdout.startswith(hostile)


def published_reproducers():
    """Those of the driver API. One that launches a child kernel needs nvcc."""
    for name in ("cuda-580", "cuda-595"):
        for case in json.loads((ROOT / f"reports/results/{name}.json").read_text())["cases"]:
            if case["reproducer"] and "-rdc=true" not in case["reproducer"]:
                yield pytest.param(case["reproducer"], id=f"{name} {case['id']}")


@pytest.mark.parametrize("source", list(published_reproducers()))
def test_a_published_reproducer_passes_on_a_correct_driver(tmp_path, source):
    result = run_on_the_emulator(build_for_the_emulator(source, tmp_path))
    assert result.returncode == 0, result.stdout
