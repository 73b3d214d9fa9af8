"""tools/musa-survey"""

from __future__ import annotations

import argparse
import os
import platform
import re
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from .commands import run
from .driver import Driver
from .findings import HELD, WRONG, Finding
from .header import host_compiler
from .sdk import Sdk
from .settings import PREFIX, ROOT, SettingError, Settings
from .suite import examine_by_running

_DESCRIPTION = """Checks each of GreenCTS's assumptions about MUSA on this machine, and writes one
file to send back. It examines the SDK and the driver, then builds and runs the suite as
tools/conform does. Other options go to `greencts run`, as in --contract musa-5.1."""
_EXIT_STATUSES = "exit status: 0 all held; 1 some did not; 2 bad usage; 3 some were not checked"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "tools/musa-survey", description=_DESCRIPTION, epilog=_EXIT_STATUSES, allow_abbrev=False
    )
    add = parser.add_argument
    add("-D", dest="defines", action="append", default=[], metavar="NAME=VALUE", help="for CMake")
    add("--out", type=Path, default=Path("musa-survey.txt"), metavar="FILE", help="%(default)s")
    add("--driver", metavar="LIB", help="the driver library, in place of libmusa.so.1")
    add("--greencts", metavar="PROGRAM", help="run this greencts, and build nothing")
    return parser


def _sdk(defines: list[str]) -> Sdk:
    """As tools/conform will find it: with the build folder's options, and then the new ones."""
    for each in defines:
        if "=" not in each:
            raise SettingError(f"-D takes NAME=VALUE, not '{each}'.")
    if unknown := Settings(defines).unknown:
        raise SettingError(f"{unknown[0]} is no option; docs/musa.md lists them.")
    cache = ROOT / "build" / "CMakeCache.txt"
    kept = cache.read_text(errors="replace").splitlines() if cache.exists() else []
    given = {re.split("[:=]", each)[0] for each in defines}
    earlier = [line for line in kept if re.split("[:=]", line)[0] not in given]
    roots = [line.partition("=")[2] for line in kept if line.startswith("greencts_last_musa_sdk:")]
    return Sdk(Settings([*earlier, *defines]), *roots)


def _machine(sdk: Sdk) -> str:
    variables = sorted(name for name in os.environ if re.match("MUSA|MTHREADS|LD_LIBRARY_", name))
    commands: list[list[object]] = [
        ["git", "-C", ROOT, "describe", "--always", "--dirty"],
        ["grep", "PRETTY_NAME", "/etc/os-release"],
        [*host_compiler(), "--version"],
        ["cmake", "--version"],
        [sdk.mcc or "mcc", "--version"],
        ["mthreads-gmi", "-q"],
    ]
    lines = [
        time.strftime("%Y-%m-%d %H:%M:%S UTC", time.gmtime()),
        f"{platform.platform()}, Python {platform.python_version()}",
        *(f"{PREFIX}{name}={value}" for name, value in sdk.settings.values.items()),
        *(f"{name}={os.environ[name]}" for name in variables),
    ]
    return "\n".join([*lines, "", *(run(each, 20).transcript() for each in commands)])


def _examine(
    sdk: Sdk, arguments: argparse.Namespace, run_options: list[str], scratch: Path
) -> Iterator[Finding]:
    yield from sdk.examine(scratch)
    libraries = [arguments.driver] if arguments.driver else sdk.libraries()
    yield from Driver(sdk, libraries, scratch).examine()
    conform = [str(ROOT / "tools" / "conform"), *(f"-D{each}" for each in arguments.defines)]
    command = [arguments.greencts, "run"] if arguments.greencts else conform
    command += ["--adapter", "musa", *(["--driver", arguments.driver] if arguments.driver else [])]
    print("Running the suite. A first build takes some minutes.", flush=True)
    yield from examine_by_running([*command, *run_options], scratch / "run")


def _printable(text: str) -> str:
    """A driver's or a compiler's text must not command a terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda found: ascii(found[0])[1:-1], text)


def _line(finding: Finding) -> str:
    line = f"{finding.outcome:<12}{finding.name:<20}{' '.join(finding.detail.split())}"
    return line + (f"\n{'':<12}Next: {finding.next_step}" if finding.next_step else "")


def _write(path: Path, machine: str, findings: list[Finding], ending: str) -> None:
    sections = ["GreenCTS's survey of MUSA", "\n".join(map(_line, findings)), ending]
    sections += [f"== The machine\n{machine}"]
    sections += [f"== {each.name}\n{each.evidence}" for each in findings if each.evidence]
    path.write_text(_printable("\n\n".join(sections)) + "\n", "utf-8", "replace")


def _survey(arguments: argparse.Namespace, run_options: list[str]) -> int:
    sdk = _sdk(arguments.defines)
    findings: list[Finding] = []
    unfinished = "The survey did not finish: the next check stopped it, or it was interrupted."
    _write(arguments.out, "", findings, unfinished)
    machine = _machine(sdk)
    with tempfile.TemporaryDirectory() as scratch:
        for finding in _examine(sdk, arguments, run_options, Path(scratch)):
            findings.append(finding)
            print(_printable(_line(finding)), flush=True)
            # After each check, in case the driver takes the machine down.
            _write(arguments.out, machine, findings, unfinished)
    _write(arguments.out, machine, findings, "The survey finished.")
    print(f"Send this file to GreenCTS's maintainers: {arguments.out.absolute()}")
    outcomes = {each.outcome for each in findings}
    return 1 if WRONG in outcomes else 0 if outcomes == {HELD} else 3


def main() -> int:
    arguments, run_options = _parser().parse_known_args()
    try:
        return _survey(arguments, run_options)
    except (SettingError, OSError) as error:
        print(f"musa-survey: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print(f"musa-survey: interrupted; {arguments.out} has what was found", file=sys.stderr)
        return 3


if __name__ == "__main__":
    sys.exit(main())
