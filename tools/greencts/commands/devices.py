"""greencts devices"""

import argparse
import json
from typing import Any

from greencts_reports import ExitStatus, Implementation, InputError, from_json, one_line, to_json
from greencts_reports.views.wording import contract_name, nature
from greencts_runner.device_lock import name_lock
from greencts_runner.errors import AbsentError, IncompleteError
from greencts_runner.supervisor import Policy, Supervisor

from ..installation import Installation
from ..options import add_target_options, target_from
from ..terminal import complain, deliver, show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="for programs")
    add_target_options(parser, default="every adapter")


def run(arguments: argparse.Namespace, installation: Installation) -> int:
    adapters = [arguments.adapter] if arguments.adapter else installation.adapters()
    findings = [_examine(adapter, arguments, installation) for adapter in adapters]
    if arguments.json:
        deliver(json.dumps(findings, indent=1))
    else:
        show("\n\n".join(map(_in_words, findings)) or "No adapter is built.")
    states = {finding["state"] for finding in findings}
    if "ready" in states:
        return ExitStatus.GOOD
    return ExitStatus.BAD_INPUT if "refused" in states else ExitStatus.INCOMPLETE


def _examine(
    adapter: str, arguments: argparse.Namespace, installation: Installation
) -> dict[str, Any]:
    try:
        target = target_from(arguments, installation, adapter)
        with name_lock(target, complain), Supervisor(target, Policy()) as supervisor:
            implementation = supervisor.describe()
    except IncompleteError as error:
        state = "absent" if isinstance(error, AbsentError) else "unusable"
        return {"adapter": adapter, "state": state, "reason": str(error)}
    except InputError as error:
        if arguments.adapter:
            raise
        return {"adapter": adapter, "state": "refused", "reason": str(error)}
    described = {"implementation": to_json(implementation), "devices": supervisor.pool.devices}
    return {"adapter": adapter, "state": "ready", **described}


def _in_words(finding: dict[str, Any]) -> str:
    if finding["state"] != "ready":
        return one_line(f"{finding['adapter']}: {finding['state']}: {finding['reason']}")
    driver = from_json(Implementation, finding["implementation"])
    lines = [
        f"{finding['adapter']} ({nature(driver)}): "
        f"driver {driver.driver_version}, contract {contract_name(driver)}",
        *(f"  Notice: {notice}" for notice in driver.notices),
    ]
    if driver.missing_functions:
        lines.append(f"  Missing functions: {', '.join(driver.missing_functions)}")
    for device in finding["devices"]:
        bus = f" ({device['bus_id']})" if device["bus_id"] else ""
        lines.append(f"  Device {device['index']}: {device['name']}{bus}")
        width = max(map(len, device["properties"]), default=0)
        lines += [f"    {name:<{width}}  {value}" for name, value in device["properties"].items()]
    return "\n".join(line.replace("\n", " ") for line in lines)
