"""What a reader needs to know of the machine in order to repeat a run."""

import datetime
import hashlib
import os
import platform
import shlex
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from greencts_reports import DRIVER_DIGEST, Implementation, Run

from .contract import Recording

_TOOL_SECONDS = 20
_TOOL_CHARACTERS = 8000


def survey(
    implementation: Implementation, wanted: Recording, started: float
) -> tuple[Run, dict[str, str]]:
    """A run's record of the machine, and the part of its settings that is about the driver."""
    with ThreadPoolExecutor(1) as background:
        digest = background.submit(file_digest, implementation.driver_library)
        settings, tools = device_settings(implementation, wanted)
    driver = driver_variables(wanted)
    if digest.result():
        driver[DRIVER_DIGEST] = digest.result()
    run = bare_record(started)
    run.settings, run.vendor_tools = driver | settings, tools
    return run, driver


def bare_record(started: float) -> Run:
    when = datetime.datetime.fromtimestamp(started, datetime.timezone.utc)
    return Run(
        started=when.strftime("%Y-%m-%dT%H:%M:%SZ"), host=platform.node(), os=operating_system()
    )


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


def driver_variables(wanted: Recording) -> dict[str, str]:
    names = [*wanted.variables, *(name for name in wanted.variables_if_set if name in os.environ)]
    return {name: os.environ.get(name, "(unset)") for name in names}


def device_settings(
    implementation: Implementation, wanted: Recording
) -> tuple[dict[str, str], dict[str, str]]:
    """A real device's settings, and its vendor's tools' output by command."""
    if implementation.emulated:
        return {}, {}
    device = implementation.bus_id or str(implementation.device_index)
    tools: dict[str, str] = {}
    for command in wanted.tools:
        tools |= _ask([word.replace("{device}", device) for word in command])
    row: dict[str, str] = {}
    for output in tools.values():
        table = [line.split(", ") for line in output.splitlines()]
        if len(table) == 2:
            row |= dict(zip(*table, strict=False))
    settings = {}
    for name, file in wanted.files.items():
        path = f"{os.environ.get(file.variable, file.folder)}/{file.name}"
        settings[name] = file.found if os.access(path, os.F_OK) else "not found"
    settings |= {name: row.get(column, "unknown") for name, column in wanted.columns.items()}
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
