"""The requirements that a worker declares."""

import dataclasses
import json
import random
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from greencts_reports import Case, ExitStatus, InputError, Level, Status

from .contract import Clauses
from .target import scenario_options
from .worker import worker_environment

_DISTURBED_PROMISES = ("latency", "lifecycle")


@dataclass(frozen=True)
class Requirement:
    id: str
    suite: str
    requirement: str
    file: str
    prerequisites: list[str]
    own_process: bool
    confinement: bool
    levels: dict[str, dict[str, str]]
    version_sensitive: bool = False
    before_init: bool = False
    promise: str = ""
    timed: bool = False
    racy: bool = False
    stale_handle: bool = False

    @property
    def needs_quiet(self) -> bool:
        """Whether another process's start or exit could change the verdict.

        It holds up calls and kernels, which a case on latency would blame on the driver, and takes
        memory, which a case on lifecycle would take for a leak.
        """
        return self.timed or self.racy or self.own_process or self.promise in _DISTURBED_PROMISES

    @property
    def may_run_early(self) -> bool:
        """In a spare worker. A measurement is better made at the same stage of every run."""
        return self.own_process and not self.before_init and not self.timed

    def under(self, contract: str, clauses: Clauses) -> "Requirement":
        """As a worker's contract holds it, which its name alone does not tell."""
        levels = {contract: clauses[self.id]} if self.id in clauses else {}
        return dataclasses.replace(self, levels=levels)

    def as_case(self, contract: str, status: Status, reason: str) -> Case:
        """An entry for a report, with nothing in it that only a worker can tell."""
        held = self.levels.get(contract, {"level": "observe", "source": ""})
        return Case(
            id=self.id,
            suite=self.suite,
            level=Level(held["level"]),
            requirement=self.requirement,
            source=held["source"],
            basis=held.get("basis", ""),
            promise=self.promise,
            status=status,
            reason=reason,
            attempts=[] if status == Status.NOT_RUN else [status],
            file=self.file,
            prerequisites=self.prerequisites,
            confinement=self.confinement,
            stale_handle=self.stale_handle,
        )


@dataclass(frozen=True)
class Catalogue:
    requirements: list[Requirement]
    contracts: list[str]
    listing: dict[str, Any]  # What the worker printed, whole.
    scenarios: Sequence[str] = ()

    @property
    def suites(self) -> list[str]:
        return list(dict.fromkeys(each.suite for each in self.requirements))

    def running_order(self, seed: int = 0) -> list[Requirement]:
        """Declared order, or a seed's shuffle of it, with the own-process cases last.

        Order cannot matter to those, and each would otherwise cost the shared worker a restart.
        """
        ordered = list(self.requirements)
        if seed:
            random.Random(seed).shuffle(ordered)
        return sorted(ordered, key=lambda each: each.own_process)


def load_catalogue(
    worker: str, contract: str | None = None, scenarios: Sequence[str] = ()
) -> Catalogue:
    """With the levels of every published contract, or those of `contract` alone."""
    command = [worker, "--list", *(["--contract", contract] if contract else [])]
    command += scenario_options(scenarios)
    try:
        process = subprocess.run(command, capture_output=True, check=True, env=worker_environment())
        listing = json.loads(process.stdout)
    except OSError as error:
        raise InputError(f"cannot start {worker}: {error.strerror}; build it first") from error
    except subprocess.CalledProcessError as error:
        detail = error.stderr.decode(errors="replace").strip()
        if contract and error.returncode == ExitStatus.BAD_INPUT:
            raise InputError(detail) from error
        raise InputError(f"{worker} could not list its cases: {detail or error}") from error
    except ValueError as error:
        raise InputError(f"{worker} did not list its cases as JSON: {error}") from error
    names = Requirement.__dataclass_fields__
    requirements = [
        Requirement(**{key: case[key] for key in names if key in case}) for case in listing["cases"]
    ]
    return Catalogue(requirements, listing["contracts"], listing, scenarios)
