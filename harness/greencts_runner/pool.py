"""Keeps one worker at a time at work on a device, and the next ones ready."""

import contextlib
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from greencts_reports import IDENTITY, Assumption, Implementation, InputError, from_json

from .assumptions import behind_no_start
from .contract import Contract, read_contract
from .departures import Departures
from .errors import AbsentError, DeviceLostError, DriverRefusedError, IncompleteError, UnusableError
from .protocol import Message
from .spares import Spares
from .target import Target
from .worker import Worker, WorkerFaultError

_REFUSALS = {
    "absent": AbsentError,
    "refused": InputError,
    "unusable": UnusableError,
    "bad_driver": DriverRefusedError,
}
# Each holds a context, which takes about half a gigabyte of a large device.
_MOST_SPARES = 6


@dataclass
class Timing:
    """`start_seconds` is the time spent waiting for workers to start and to exit."""

    worker_starts: int = 0
    start_seconds: float = 0.0
    case_seconds: float = 0.0


class WorkerPool:
    def __init__(self, target: Target, start_timeout: float, exit_timeout: float) -> None:
        self.timing = Timing()
        self.notices: list[str] = []
        self.implementation: Implementation | None = None
        self.contract = Contract()
        self.devices: list[dict[str, Any]] = []
        self.newer_than_contract = False
        self._latest: Worker | None = None
        self._set_aside: Worker | None = None
        self._spares = Spares(target, start_timeout, self.notices)
        self._departures = Departures(exit_timeout * target.time_scale, self.notices)
        self._allows_spares = False
        self._assumptions: list[Assumption] = []
        self.target = target
        self._start_timeout = start_timeout
        self._slowness = 1.0

    @property
    def current(self) -> Worker | None:
        """The worker that takes commands. A fault stops it, and leaves none."""
        return self._latest if self._latest and not self._latest.has_stopped else None

    @property
    def spare_count(self) -> int:
        return len(self._spares.ready)

    def start(self, *, initialise: bool) -> Worker:
        """A worker that has run nothing. No other is starting or exiting once it is returned."""
        self.retire()
        self.quieten()
        try:
            with self._waiting():
                overlapped = bool(self._departures or self._spares.ready or self._set_aside)
                try:
                    return self._start(initialise)
                except (AbsentError, UnusableError):
                    if not overlapped:
                        raise
                    # The others may have held all the memory, or a device in exclusive mode.
                    self.clear()
                    return self._start(initialise)
        except (IncompleteError, InputError) as error:
            if self.implementation is None:
                raise
            raise DeviceLostError(f"a new worker could not use it: {error}") from error

    def prepare_spares(self, wanted: int) -> None:
        """Lets workers exit and start, one at a time and without waiting. Call it often."""
        if not self._allows_spares:
            return
        self._spares.advance()
        if self._spares.is_starting:
            return
        self._departures.advance()
        is_short = len(self._spares.ready) < min(wanted, _MOST_SPARES)
        if is_short and self._spares.can_start and not self._departures:
            self.timing.worker_starts += 1
            self._spares.start_one()

    def quieten(self) -> None:
        """Waits for whatever `prepare_spares` began."""
        if self._allows_spares:
            with self._waiting():
                self._spares.wait()
                self._departures.wait()

    @contextlib.contextmanager
    def setting_aside(self) -> Iterator[None]:
        """Keeps the current worker idle while others are used, unless the pool is cleared."""
        self._set_aside, self._latest = self.current, None
        yield
        self.retire()
        self._latest, self._set_aside = self._set_aside, None

    def retire(self) -> None:
        if self.current is not None:
            self._departures.add(self.current)
            self._latest = None

    def dismiss_all(self) -> None:
        """Lets every worker begin to exit. A hang or a device's fault may spoil idle ones too."""
        self.retire()
        for worker in filter(None, [*self._spares.take_all(), self._set_aside]):
            self._departures.add(worker)
        self._set_aside = None
        self._departures.dismiss_all()

    def clear(self) -> None:
        """Leaves no worker."""
        self.dismiss_all()
        self._departures.wait()

    def kill(self) -> None:
        self.dismiss_all()
        self._departures.kill()

    @contextlib.contextmanager
    def _waiting(self) -> Iterator[None]:
        began = time.monotonic()
        try:
            yield
        finally:
            self.timing.start_seconds += time.monotonic() - began

    def _start(self, initialise: bool) -> Worker:
        is_spare = initialise and self.spare_count > 0
        if not is_spare:
            self._departures.dismiss_all()  # They exit while this one starts.
            self.timing.worker_starts += 1
        worker = self._latest = self._spares.ready.pop(0) if is_spare else Worker(self.target)
        try:
            if not is_spare:
                ready = self._expect(worker, "ready", None)
                self.newer_than_contract = bool(ready.get("newer_than_contract"))
            if initialise:
                self._accept(self._expect(worker, "described", {"describe": True}))
            worker.stretch *= self._slowness
        except (IncompleteError, InputError):
            worker.stop(0)
            self._departures.wait()
            raise
        self._departures.wait()
        return worker

    def _expect(self, worker: Worker, event: str, command: Message | None) -> Message:
        timeout = self._start_timeout
        try:
            answer = worker.receive(timeout) if command is None else worker.ask(command, timeout)
            if answer["event"] not in (event, *_REFUSALS):
                raise worker.garbled(f"`{answer['event']}` in place of `{event}`")
        except WorkerFaultError as fault:
            step = "opening the adapter" if command is None else "initialising the driver"
            lines = [f"{fault} while {step}", *fault.calls, fault.output.strip()]
            lines += behind_no_start(str(fault), self._assumptions)
            raise UnusableError("\n".join(filter(None, lines))) from fault
        try:
            notices = from_json(list[str], answer.get("notices", []))
            if "assumptions" in answer:
                self._assumptions = from_json(list[Assumption], answer["assumptions"])
        except InputError as error:
            raise UnusableError(f"the worker's answer was garbled ({error})") from error
        if answer["event"] != event:
            lines = [answer["reason"]]
            if answer["event"] == "unusable":
                lines += [*notices, *behind_no_start(answer["reason"], self._assumptions)]
            raise _REFUSALS[answer["event"]]("\n".join(lines))
        return answer

    def _accept(self, description: Message) -> None:
        try:
            described = from_json(Implementation, description["implementation"])
            if self.implementation is None:
                self.contract = read_contract(description["contract"])
        except InputError as error:
            raise UnusableError(f"the worker's description was garbled ({error})") from error
        self._slowness = description.get("slowness", 1.0)
        self._allows_spares = description.get("allows_spares") is True
        described.contract_digest = self.contract.digest
        if self.implementation is None:
            self.implementation, self.devices = described, description["devices"]
        for name in IDENTITY:
            was, now = getattr(self.implementation, name), getattr(described, name)
            if was != now:
                raise UnusableError(f"its {name.replace('_', ' ')} changed from {was} to {now}")
