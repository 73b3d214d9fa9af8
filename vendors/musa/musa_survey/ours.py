"""What GreenCTS expects of a driver, read from the sources that the adapter is built from."""

from __future__ import annotations

import re

from .settings import ROOT

COMMON = ROOT / "vendors" / "common"
ABI = ROOT / "harness" / "abi" / "include"

# Our name for each device attribute, and the end of the header's.
ATTRIBUTES = {
    "kMaxThreadsPerBlock": "MAX_THREADS_PER_BLOCK",
    **{f"kMaxBlock{axis}": f"MAX_BLOCK_DIM_{axis}" for axis in "XYZ"},
    **{f"kMaxGrid{axis}": f"MAX_GRID_DIM_{axis}" for axis in "XYZ"},
    "kSharedMemoryPerBlock": "MAX_SHARED_MEMORY_PER_BLOCK",
    "kConstantMemory": "TOTAL_CONSTANT_MEMORY",
    "kWaveSize": "WARP_SIZE",
    "kMaxPitch": "MAX_PITCH",
    "kRegistersPerBlock": "MAX_REGISTERS_PER_BLOCK",
    "kClockKhz": "CLOCK_RATE",
    "kTextureAlignment": "TEXTURE_ALIGNMENT",
    "kCopyOverlap": "GPU_OVERLAP",
    "kMpCount": "MULTIPROCESSOR_COUNT",
    "kKernelTimeout": "KERNEL_EXEC_TIMEOUT",
    "kL2Bytes": "L2_CACHE_SIZE",
    "kMaxThreadsPerMp": "MAX_THREADS_PER_MULTIPROCESSOR",
    "kMajor": "COMPUTE_CAPABILITY_MAJOR",
    "kMinor": "COMPUTE_CAPABILITY_MINOR",
    "kCooperativeLaunch": "COOPERATIVE_LAUNCH",
    "kMostSharedMemoryPerBlock": "MAX_SHARED_MEMORY_PER_BLOCK_OPTIN",
    "kClusterLaunch": "CLUSTER_LAUNCH",
}
# No run can do without these, so they keep CUDA's numbers where the header does not name them.
NEEDED_ATTRIBUTES = ("kMpCount", "kMaxThreadsPerBlock", "kMaxThreadsPerMp", "kClockKhz")
# Without these, no green context can be made or no case can run.
NEEDED_SYMBOLS = """
    Init DeviceGetCount DeviceGetName DeviceGetAttribute DevicePrimaryCtxRetain CtxSetCurrent
    ModuleGetFunction LaunchKernel MemHostAlloc MemHostGetDevicePointer_v2 StreamCreateWithPriority
    StreamDestroy_v2 StreamQuery StreamSynchronize DeviceGetDevResource DevSmResourceSplitByCount
    DevResourceGenerateDesc GreenCtxCreate GreenCtxDestroy GreenCtxStreamCreate
""".split()  # noqa: SIM905

_CODES_SPELT_OTHERWISE = {
    "CAPTURE_UNSUPPORTED": "STREAM_CAPTURE_UNSUPPORTED",
    "CAPTURE_INVALIDATED": "STREAM_CAPTURE_INVALIDATED",
    "GRAPH_UPDATE_FAILED": "GRAPH_EXEC_UPDATE_FAILURE",
}


def arity(parameters: str) -> int:
    outermost = re.sub(r"\([^()]*\)", "", parameters).strip()
    return 0 if outermost in ("", "void") else outermost.count(",") + 1


def symbols() -> dict[str, int]:
    """Each symbol that the adapter looks for, without its prefix, and how many arguments it has."""
    listed = (COMMON / "driver_symbols.h").read_text()
    table = (ABI / "greencts" / "table.h").read_text().replace("\\\n", "")
    parameters = dict(re.findall(r"#define GREENCTS_PARAMETERS_(\w+)(.*)", table))
    same = re.findall(r" SAME\((\w+), (\w+)\)", listed)
    translated = re.findall(r" X\((\w+), \((.*)\)\)", listed)
    return {
        **{usual: arity(parameters[entry_point]) for entry_point, usual in same},
        **{usual: arity(text) for usual, text in translated},
        "ModuleLoad": 2,
    }


def attribute_numbers() -> dict[str, int]:
    found = re.findall(r"^  (k\w+) = (\d+),", (COMMON / "declarations.h").read_text(), re.MULTILINE)
    return {name: int(number) for name, number in found}


def codes() -> dict[str, tuple[str, int]]:
    """For each of our error codes: the header's name for it, and CUDA's number."""
    found = re.findall(r"\{GCTS_(\w+), ([1-9]\d*)\}", (COMMON / "codes.h").read_text())
    return {
        name: (f"MUSA_ERROR_{_CODES_SPELT_OTHERWISE.get(name, name)}", int(number))
        for name, number in reversed(found)
    }
