"""Keeps one worker at a time on a device, and starts no more of them than it must."""

import time
from dataclasses import dataclass
from typing import Any

from greencts_reports import IDENTITY, Assumption, Implementation, InputError, from_json

from .assumptions import behind_no_start
from .contract import Contract, read_contract
from .errors import AbsentError, DeviceLostError, DriverRefusedError, IncompleteError, UnusableError
from .protocol import Message
from .target import Target
from .worker import Worker, WorkerFaultError, describe_exit

_REFUSALS = {
    "absent": AbsentError,
    "refused": InputError,
    "unusable": UnusableError,
    "bad_driver": DriverRefusedError,
}
# A driver that hung at exit once is likely to do so every time.
_SHORT_EXIT_SECONDS = 0.2


@dataclass
class Timing:
    """`start_seconds` includes waiting for the previous worker to exit."""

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
        self._leaving: Worker | None = None
        self._assumptions: list[Assumption] = []
        self.target = target
        self._start_timeout = start_timeout
        self._exit_timeout = exit_timeout * target.time_scale
        self._slowness = 1.0

    @property
    def current(self) -> Worker | None:
        """The worker that takes commands. A fault stops it, and leaves none."""
        return self._latest if self._latest and not self._latest.has_stopped else None

    def start(self, *, initialise: bool) -> Worker:
        """A new worker. It starts while the last one exits, and is returned once that is gone."""
        self.retire()
        began = time.monotonic()
        overlapped = self._leaving is not None
        try:
            try:
                return self._start(initialise)
            except (AbsentError, UnusableError):
                if not overlapped:
                    raise
                # The last worker may have held all the memory, or a device in exclusive mode.
                return self._start(initialise)
        except (IncompleteError, InputError) as error:
            if self.implementation is None:
                raise
            raise DeviceLostError(f"a new worker could not use it: {error}") from error
        finally:
            self.timing.start_seconds += time.monotonic() - began

    def retire(self) -> None:
        if self.current is not None:
            self._leaving, self._latest = self.current, None
            self._leaving.dismiss()

    def kill(self) -> None:
        workers = [worker for worker in (self.current, self._leaving) if worker is not None]
        self._latest = self._leaving = None
        for worker in workers:
            worker.stop(0)

    def wait_for_exit(self) -> None:
        if self._leaving is None:
            return
        code = self._leaving.stop(self._exit_timeout)
        self._leaving = None
        if code is None:
            self._exit_timeout = min(self._exit_timeout, _SHORT_EXIT_SECONDS)
        if code != 0:
            ending = "hung and was killed" if code is None else describe_exit(code)
            notice = f"A worker {ending} at exit, after it had given all its results."
            if notice not in self.notices:
                self.notices.append(notice)

    def _start(self, initialise: bool) -> Worker:
        self.timing.worker_starts += 1
        worker = self._latest = Worker(self.target)
        try:
            ready = self._expect(worker, "ready", None)
            self.newer_than_contract = bool(ready.get("newer_than_contract"))
            if initialise:
                self._accept(self._expect(worker, "described", {"describe": True}))
            worker.stretch *= self._slowness
        except (IncompleteError, InputError):
            worker.stop(0)
            self.wait_for_exit()
            raise
        self.wait_for_exit()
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
            contract = read_contract(description["contract"])
        except InputError as error:
            raise UnusableError(f"the worker's description was garbled ({error})") from error
        self._slowness = description.get("slowness", 1.0)
        described.contract_digest = contract.digest
        if self.implementation is None:
            self.implementation, self.devices = described, description["devices"]
            self.contract = contract
        for name in IDENTITY:
            was, now = getattr(self.implementation, name), getattr(described, name)
            if was != now:
                raise UnusableError(f"its {name.replace('_', ' ')} changed from {was} to {now}")
