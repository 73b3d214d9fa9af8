"""Checks and replays programs on workers, whatever the programs do to them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from greencts_reports import Failure, Implementation, InputError, Level, Status, from_json

from ..errors import DeviceLostError
from ..pool import WorkerPool
from ..protocol import Message
from ..supervisor import Policy
from ..worker import Worker, WorkerFaultError

QUICK = ("quick",)
# Some faults show only beside slow kernels, and others only when the calls come fast.
THOROUGH = ("careful", "quick", "quick")


class IllegalProgramError(InputError):
    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line}: {reason}")


@dataclass(frozen=True)
class Standing:
    """What a legal program does, and how firmly the contract promises the weakest part of that."""

    traits: frozenset[str]
    level: Level
    source: str
    basis: str


@dataclass(frozen=True)
class Departure:
    symptom: str  # Such as "order", or "crash green_create".
    status: Status
    reason: str
    program: int  # Which of a batch's.
    failures: list[Failure] = field(default_factory=list)
    calls: list[str] = field(default_factory=list)
    output: str = ""

    def without_its_line(self) -> "Departure":
        failures = [replace(each, where="") for each in self.failures]
        return replace(self, reason=re.sub(r"^line \d+: ", "", self.reason), failures=failures)


@dataclass(frozen=True)
class Played:
    departure: Departure | None = None
    unjudged: str = ""  # Why nothing can be said.
    judged: int = 0
    disturbed: int = 0
    cells: dict[str, list[str]] = field(default_factory=dict)


class Rig:
    def __init__(self, pool: WorkerPool, timeout: float) -> None:
        self.pool = pool
        self.timeout = timeout
        self.is_fresh = True  # Whether the worker has yet to run a program.

    @property
    def implementation(self) -> Implementation:
        assert self.pool.implementation is not None
        return self.pool.implementation

    def ask(self, command: Message, event: str) -> Message:
        """For a command that runs no program. An earlier program may have harmed the worker."""
        while True:
            worker = self._worker()
            try:
                return _expect(worker, command, event, Policy.timeout)
            except WorkerFaultError as fault:
                if self.is_fresh:
                    raise DeviceLostError(f"{fault}, and it had run no program") from fault

    def check(self, text: str) -> Standing:
        """Raises IllegalProgramError."""
        legal = self.ask({"check": text}, "legal")
        return Standing(
            frozenset(legal["traits"]), Level(legal["level"]), legal["source"], legal["basis"]
        )

    def refresh(self) -> None:
        """The next program will be the first of its process."""
        if not self.is_fresh:
            self.pool.retire()

    def play(self, text: str, paces: Sequence[str], timeout: float | None = None) -> Played:
        worker = self._worker()
        self.is_fresh = False
        try:
            result = _expect(worker, replay_command(text, paces), "result", timeout or self.timeout)
            played = _read_result(worker, result)
        except WorkerFaultError as fault:
            # A lost device looks like a crash or a hang, and no new worker can start on it.
            self._worker()
            return Played(_departure_of(fault))
        if result["retire"]:
            self.pool.retire()
        if not result["healthy"]:
            self._worker()
        return played

    def _worker(self) -> Worker:
        if self.pool.current is not None:
            return self.pool.current
        self.is_fresh = True
        return self.pool.start(initialise=True)


def replay_command(text: str, paces: Sequence[str]) -> Message:
    return {"replay": text, "paces": list(paces)}


def _expect(worker: Worker, command: Message, event: str, timeout: float) -> Message:
    answer = worker.ask(command, timeout)
    if answer["event"] == "illegal":
        raise IllegalProgramError(answer["line"], answer["reason"])
    if answer["event"] != event:
        raise worker.garbled(f"`{answer['event']}` in place of `{event}`")
    return answer


def _read_result(worker: Worker, result: Message) -> Played:
    try:
        tally = result["played"]
        if result["status"] == Status.FAIL:
            first = from_json(Failure, result["failures"][0])
            first.point, first.where = "", f"line {tally['line']}"
            reason = f"{first.where}: expected {first.expected}; observed: {first.observed}"
            found = Departure(
                tally["symptom"], Status.FAIL, reason, tally["program"], [first], result["calls"]
            )
            return Played(found, judged=tally["judged"], disturbed=tally["disturbed"])
        if result["status"] != Status.PASS:
            return Played(unjudged=result["reason"])
        if not result["healthy"]:
            reason = "the program's checks held, but then a launch failed"
            return Played(Departure("unusable", Status.FAIL, reason, tally["program"] - 1))
        cells = {name: tally[name] for name in ("order", "work")}
        return Played(None, "", tally["judged"], tally["disturbed"], cells)
    except (InputError, LookupError, TypeError) as error:
        raise worker.garbled(repr(error)) from error


def _departure_of(fault: WorkerFaultError) -> Departure:
    kind = "hang" if fault.status == Status.TIMEOUT else "crash"
    call = str(fault).partition(", inside ")[2]
    number = fault.cell.removeprefix("program=")
    program = int(number) if number.isdecimal() else 0
    symptom = f"{kind} {call}".strip()
    return Departure(symptom, fault.status, str(fault), program, [], fault.calls, fault.output)
