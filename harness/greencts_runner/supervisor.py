"""Turns each requirement into exactly one report entry, whatever the driver does to the worker."""

import contextlib
import dataclasses
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from greencts_reports import (
    FAILING,
    Case,
    Implementation,
    InputError,
    Level,
    Mark,
    Status,
    from_json,
    to_json,
)

from .attempts import pooled_measurements
from .catalogue import Requirement
from .errors import DeviceLostError
from .pool import WorkerPool
from .protocol import Message
from .remaining_cells import run_remaining_cells
from .target import Target
from .worker import Worker, WorkerFaultError

_FROM_RESULT = ("level", "source", "failures", "calls", "observed", "measurements", "figures")
# The one race that we know shows in about three processes of five, so these all but never miss it.
RACY_PROCESSES = 8

Confirm = Callable[[Case], Status | None]


@dataclass(frozen=True)
class Policy:
    timeout: float = 60.0
    start_timeout: float = 60.0
    exit_timeout: float = 5.0
    isolate: bool = False
    repeat: int = 1
    retry: bool = True  # Whether a failure is run again alone.
    point: str = ""  # The one point to run, of the one case that is selected.
    every_cell: bool = True  # Whether a crossed case goes on after one of its cells crashed.


class Supervisor:
    """Use it in a `with` block, on one thread."""

    def __init__(self, target: Target, policy: Policy) -> None:
        self.pool = WorkerPool(target, policy.start_timeout, policy.exit_timeout)
        self.lost: str | None = None  # How the device was found to be lost.
        self.fails_after: dict[str, list[str]] = {}  # What each order-dependent failure follows.
        self.on_progress: Callable[[str], None] = lambda _: None  # Hears from a long case.
        self.spares_wanted = 0  # How many workers may be started ahead, during a long case.
        self._policy = policy
        self._history: list[Requirement] = []  # What the current worker has run.
        self._known_pass: Requirement | None = None  # A case that is known to pass.

    def __enter__(self) -> "Supervisor":
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        try:
            if kind is None:
                self.finish()
        finally:
            self.pool.kill()

    def describe(self) -> Implementation:
        """Raises AbsentError, UnusableError or InputError if there is nothing to test."""
        if self.pool.implementation is None:
            self.pool.start(initialise=True)
        assert self.pool.implementation is not None
        return self.pool.implementation

    def finish(self) -> None:
        """Lets the last workers exit."""
        try:
            self.pool.clear()
        except DeviceLostError as error:
            self.lost = str(error)

    @contextlib.contextmanager
    def keeping_worker(self) -> Iterator[None]:
        """For own-process cases in the midst of others, whose worker then goes on."""
        history = self._history
        with self.pool.setting_aside():
            yield
        self._history = history

    def run(
        self,
        wanted: Requirement,
        on_failure: Callable[[Case], None] = lambda _: None,
        confirm: Confirm = lambda _: None,
    ) -> Case:
        """The case's entry, which is `not-run` once the device is lost.

        `on_failure` hears of a failure before it is tried again, so that a kill cannot lose it.
        `confirm` may make it happen again in a new worker, and then gives that attempt's status,
        which saves another.
        """
        contract = self.describe().contract
        wanted = wanted.under(contract, self.pool.contract.clauses)
        if contract not in wanted.levels:
            reason = f"not part of the contract {contract}"
            return wanted.as_case(contract, Status.UNSUPPORTED, reason)
        attempts: list[Case] = []
        if self.lost is None:
            try:
                self._try(wanted, attempts, on_failure, confirm)
            except DeviceLostError as error:
                self.lost = str(error)
        if not attempts:
            return wanted.as_case(contract, Status.NOT_RUN, "the device was lost")
        case = _combine(attempts)
        if self._policy.repeat > 1:
            case.measurements = pooled_measurements(attempts)
        if case.status in FAILING and Status.PASS in case.attempts:
            case.mark = Mark.ORDER_DEPENDENT if case.id in self.fails_after else Mark.FLAKY
        return case

    def run_alone_if_suspect(self, wanted: Requirement, timeout: float, scope: Message) -> Case:
        """One attempt. Unless it is a pass or unsupported, no earlier case can have caused it."""
        self._prepare(wanted, alone=False)
        had_company = bool(self._history)
        case, _ = self._execute_within(wanted, timeout, scope)
        if case.status in (Status.PASS, Status.UNSUPPORTED):
            return case
        self.pool.retire()
        return self.run_alone_if_suspect(wanted, timeout, scope) if had_company else case

    def _try(
        self,
        wanted: Requirement,
        attempts: list[Case],
        on_failure: Callable[[Case], None],
        confirm: Confirm,
    ) -> None:
        before_failure: list[Requirement] | None = None
        failed_at = 0
        for made in range(max(self._policy.repeat, RACY_PROCESSES if wanted.racy else 1)):
            if made >= self._policy.repeat and _combine(attempts).status != Status.PASS:
                break
            self._prepare(wanted, alone=self._policy.isolate)
            history = list(self._history)
            self._attempt(wanted, attempts, overlapped=not self._policy.isolate)
            if before_failure is None and attempts[-1].status in FAILING:
                before_failure, failed_at = history, len(attempts)
                on_failure(_combine(attempts))
        if before_failure is None or wanted.own_process or not self._policy.retry:
            return
        # A failure ends its worker, so a repeat that followed it was already alone.
        if failed_at == len(attempts):
            if status := confirm(_combine(attempts)):
                attempts.append(dataclasses.replace(attempts[-1], status=status, seconds=0.0))
                return
            self._prepare(wanted, alone=True)
            self._attempt(wanted, attempts)
        passes_alone = attempts[failed_at].status == Status.PASS
        if passes_alone and before_failure and self._fails_again(wanted, before_failure):
            self.fails_after[wanted.id] = [each.id for each in before_failure]

    def _fails_again(self, wanted: Requirement, earlier: list[Requirement]) -> bool:
        """Tells an order-dependent failure from a flaky one, by running what came before it."""
        self._prepare(wanted, alone=True)
        for each in earlier:
            self._execute(each)
            if self.pool.current is None:
                return False
        return self._execute(wanted)[0].status in FAILING

    def _prepare(self, wanted: Requirement, *, alone: bool) -> None:
        if wanted.own_process or self.pool.current is None or (alone and self._history):
            self._history = []
            self.pool.start(initialise=not wanted.before_init)

    def _attempt(
        self, wanted: Requirement, attempts: list[Case], *, overlapped: bool = False
    ) -> None:
        case, device_in_doubt = self._execute(wanted, self.spares_wanted if overlapped else 0)
        attempts.append(case)
        if case.status == Status.PASS and self._known_pass is None and not wanted.own_process:
            self._known_pass = wanted
        if not device_in_doubt:
            return
        try:
            self._check_device(wanted)
        except DeviceLostError:
            # Whether the case lost the device, or only met its loss, cannot be told.
            case.reason = f"the device was lost during this case ({case.status}: {case.reason})"
            case.status = Status.INCONCLUSIVE
            raise

    def _check_device(self, suspect: Requirement) -> None:
        """A lost device may still describe itself, so a new worker must also run a case on it."""
        self._history = []
        self.pool.dismiss_all()
        self.pool.start(initialise=True)
        if self._known_pass is not None and self._known_pass != suspect:
            case, in_doubt = self._execute(self._known_pass)
            if in_doubt:
                raise DeviceLostError(f"{case.id} passed earlier, but now: {case.reason}")

    def _execute(self, wanted: Requirement, spares: int = 0) -> tuple[Case, bool]:
        scope = {"point": self._policy.point} if self._policy.point else {}
        return self._execute_within(wanted, self._policy.timeout, scope, spares)

    def _execute_within(
        self, wanted: Requirement, timeout: float, scope: Message, spares: int = 0
    ) -> tuple[Case, bool]:
        """Runs the case once on the current worker. Also says if the device may have been lost."""
        worker = self.pool.current
        assert worker is not None
        self._history.append(wanted)
        if wanted.needs_quiet:
            self.pool.quieten()

        def meanwhile() -> None:
            if spares and not wanted.needs_quiet:
                self.pool.prepare_spares(spares)

        began, starts_before = time.monotonic(), self.pool.timing.start_seconds
        try:
            result = worker.run(wanted.id, timeout, scope, self.on_progress, meanwhile)
            case = self._read_result(worker, wanted, result)
        except WorkerFaultError as fault:
            case = self._after_fault(wanted, fault, timeout, scope)
            in_doubt = fault.status == Status.TIMEOUT or bool(fault.cell)
        else:
            in_doubt = not result["healthy"]
            if in_doubt or result["retire"] or case.status == Status.FAIL or wanted.own_process:
                self.pool.retire()
        case.point = self._policy.point
        case.seconds = time.monotonic() - began
        restarts = self.pool.timing.start_seconds - starts_before
        self.pool.timing.case_seconds += case.seconds - restarts
        return case, in_doubt

    def _after_fault(
        self, wanted: Requirement, fault: WorkerFaultError, timeout: float, scope: Message
    ) -> Case:
        """The first crash or hang gives the status. A crossed case's other cells are still run."""
        if fault.status == Status.TIMEOUT:
            self.pool.dismiss_all()
        reason = f"{fault.cell}: {fault}" if fault.cell else str(fault)
        case = wanted.as_case(self.describe().contract, fault.status, reason)
        case.calls, case.output = fault.calls, fault.output
        if wanted.version_sensitive and self.pool.newer_than_contract:
            case.level, case.basis = Level.OBSERVE, ""
        if not self._policy.every_cell:
            return case
        result = run_remaining_cells(self.pool, wanted.id, fault, timeout, scope)
        if result is not None and self.pool.current is not None:
            with contextlib.suppress(WorkerFaultError):
                rest = self._read_result(self.pool.current, wanted, result)
                case.cells, case.failures, case.observed = rest.cells, rest.failures, rest.observed
                if case.status not in FAILING and rest.status in FAILING:
                    case.status, case.reason, case.calls = rest.status, rest.reason, rest.calls
            self.pool.retire()
        return case

    def _read_result(self, worker: Worker, wanted: Requirement, result: Message) -> Case:
        status, reason = Status(result["status"]), result["reason"]
        if status != Status.PASS and not reason:
            reason = "the worker gave no reason"
        declared = to_json(wanted.as_case(self.describe().contract, status, reason))
        declared["misfit"] = result.get("misfit", False)
        declared["cells"] = result.get("cells")
        declared["points"] = _parts_of(result.get("points", []))
        if result["level"] != Level.MUST:
            declared["basis"] = ""
        try:
            return from_json(Case, declared | {name: result[name] for name in _FROM_RESULT})
        except InputError as error:
            raise worker.garbled(str(error)) from error


def _parts_of(points: list[str]) -> str:
    return ", ".join(dict.fromkeys(part for point in points for part in point.split(", ")))


def _combine(attempts: list[Case]) -> Case:
    """The first failure stands; with none, the first attempt that is not a pass."""
    worst = min(attempts, key=lambda each: (each.status not in FAILING, each.status == Status.PASS))
    return dataclasses.replace(
        worst,
        attempts=[each.status for each in attempts],
        seconds=round(sum(each.seconds for each in attempts), 6),
    )
