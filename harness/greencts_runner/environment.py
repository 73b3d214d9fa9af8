"""What a reader needs to know of the machine in order to repeat a run."""

import hashlib
import os
import platform
import shlex
import shutil
import subprocess
from pathlib import Path

from greencts_reports import Implementation

_VARIABLES = (
    *("VISIBLE_DEVICES", "DEVICE_ORDER", "LAUNCH_BLOCKING", "MODULE_LOADING"),
    *("DEVICE_MAX_CONNECTIONS", "DEVICE_MAX_COPY_CONNECTIONS", "SCALE_LAUNCH_QUEUES"),
    *("MPS_ACTIVE_THREAD_PERCENTAGE", "MPS_ENABLE_PER_CTX_DEVICE_MULTIPROCESSOR_PARTITIONING"),
    *("MPS_PINNED_DEVICE_MEM_LIMIT", "MPS_CLIENT_PRIORITY", "MPS_PIPE_DIRECTORY"),
)
# Recorded even when unset, since a reader looks for them.
_ALWAYS = ("LAUNCH_BLOCKING", "DEVICE_MAX_CONNECTIONS", "MPS_ACTIVE_THREAD_PERCENTAGE")
_NVIDIA_FIELDS = (
    "name,driver_version,vbios_version,compute_mode,mig.mode.current,persistence_mode,"
    "ecc.mode.current,clocks.max.sm,power.limit,memory.total,memory.used,utilization.gpu"
)
_TOOL_SECONDS = 20
_TOOL_CHARACTERS = 8000


def operating_system() -> str:
    try:
        name = platform.freedesktop_os_release()["PRETTY_NAME"]
    except OSError:
        name = platform.system()
    return f"{name}, kernel {platform.release()}, {platform.machine()}"


def file_digest(path: str | None) -> str:
    """The file's SHA-256, or "" if there is no such file."""
    try:
        return hashlib.sha256(Path(path).read_bytes()).hexdigest() if path else ""
    except OSError:
        return ""


def driver_variables(implementation: Implementation) -> dict[str, str]:
    vendor = implementation.contract.partition("-")[0].upper()
    found = {}
    for prefix in ("CUDA", "MUSA"):
        for suffix in _VARIABLES:
            name = f"{prefix}_{suffix}"
            if name in os.environ or (prefix == vendor and suffix in _ALWAYS):
                found[name] = os.environ.get(name, "(unset)")
    return found


def device_settings(implementation: Implementation) -> tuple[dict[str, str], dict[str, str]]:
    """A real device's MPS and MIG settings, and its vendor tool's output by command."""
    if implementation.emulated:
        return {}, {}
    if implementation.contract.startswith("musa"):
        return {}, _ask(["mthreads-gmi", "-q"])
    if not implementation.contract.startswith("cuda"):
        return {}, {}
    device = implementation.bus_id or str(implementation.device_index)
    tools = _ask(["nvidia-smi", "-i", device, f"--query-gpu={_NVIDIA_FIELDS}", "--format=csv"])
    table = [line.split(", ") for output in tools.values() for line in output.splitlines()]
    row = dict(zip(*table, strict=False)) if len(table) == 2 else {}
    pipes = os.environ.get("CUDA_MPS_PIPE_DIRECTORY", "/tmp/nvidia-mps")
    settings = {
        "MPS": "control pipe present" if os.access(f"{pipes}/control", os.F_OK) else "not found",
        "MIG": row.get("mig.mode.current", "unknown"),
        "Compute mode": row.get("compute_mode", "unknown"),
    }
    return settings, tools


def _ask(command: list[str]) -> dict[str, str]:
    if shutil.which(command[0]) is None:
        return {command[0]: "not installed"}
    try:
        output = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=_TOOL_SECONDS,
            check=False,
        ).stdout.decode(errors="replace")
    except (OSError, subprocess.TimeoutExpired) as error:
        output = f"no answer: {error}"
    return {shlex.join(command): output.strip()[:_TOOL_CHARACTERS]}
