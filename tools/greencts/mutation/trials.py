"""Runs the cases on each clean profile and with each defect, as fast as workers allow."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from greencts_reports import FAILING, Case, Cells, Status
from greencts_reports.model import DEATHS
from greencts_runner.catalogue import Requirement
from greencts_runner.errors import IncompleteError
from greencts_runner.protocol import Message
from greencts_runner.supervisor import Policy, Supervisor
from greencts_runner.target import Target

from .defects import Defect
from .kinds import crosses_axis_of

# With a defect that is known to hang, a case gets this long, and this many times its clean time.
_HANG_SECONDS = 0.5
_HANG_FACTOR = 10
_EXIT_SECONDS = 1.0


@dataclass(frozen=True)
class Result:
    status: Status
    reason: str = ""
    seconds: float = 0.0
    cells: Cells | None = None

    @classmethod
    def of(cls, case: Case) -> "Result":
        last_call = f"; last call: {case.calls[-1]}" if case.status in DEATHS and case.calls else ""
        return cls(case.status, case.reason + last_call, case.seconds, case.cells)


@dataclass
class Trial:
    """The cases' results on one driver."""

    contract: str = ""
    results: dict[str, Result] = field(default_factory=dict)


class Trials:
    def __init__(
        self,
        worker: str,
        cases: Sequence[Requirement],
        jobs: int,
        timeout: float,
        *,
        quick: bool = False,
    ):
        self.clean: dict[str, Trial] = {}  # By profile.
        self.defective: dict[Defect, Trial] = {}
        self.quick = quick  # A defect meets only its own suite, and only until it is caught.
        self._worker = worker
        self._cases = cases
        self._jobs = jobs
        self._timeout = timeout
        self._policy = Policy(timeout, timeout, _EXIT_SECONDS, every_cell=False)
        self._stopping = threading.Event()

    def run(self, defects: Sequence[Defect], progress: Callable[[int], None]) -> None:
        profiles = list(dict.fromkeys(each.profile for each in defects))
        # A hang sleeps, so it need not take a core's turn.
        with ThreadPoolExecutor(self._jobs) as busy, ThreadPoolExecutor() as idle:
            try:
                self.clean = dict(zip(profiles, busy.map(self._clean, profiles), strict=True))
                pending = {
                    each: (idle if each.hangs else busy).submit(self._defective, each)
                    for each in defects
                }
                for defect, future in pending.items():
                    self.defective[defect] = future.result()
                    progress(len(self.defective))
            finally:
                self._stopping.set()

    def _clean(self, profile: str) -> Trial:
        target = Target(self._worker, profile=profile)
        return self._try(target, self._cases, lambda _: self._timeout, {})

    def _defective(self, defect: Defect) -> Trial:
        clean = self.clean[defect.profile]
        passed = {name for name, each in clean.results.items() if each.status == Status.PASS}

        def timeout(case: Requirement) -> float:
            short = _HANG_SECONDS + _HANG_FACTOR * clean.results[case.id].seconds
            return min(short, self._timeout) if defect.hangs else self._timeout

        target = Target(self._worker, profile=defect.profile, defect=defect.name)
        cases = [each for each in self._cases if each.id in passed]
        if self.quick:
            cases = [each for each in cases if each.suite == defect.suite]
        if defect.kind:
            cases = [c for c in cases if crosses_axis_of(defect.kind, clean.results[c.id].cells)]
        try:
            # Every cell with every defect would take hours, and a sample catches nearly all.
            trial = self._try(target, cases, timeout, {"sample": defect.kind})
            own = [trial.results.get(each.id) for each in cases if each.suite == defect.suite]
            if not any(each and each.status in FAILING for each in own):
                crossed = [each for each in cases if clean.results[each.id].cells]
                trial.results |= self._try(target, crossed, timeout, {}).results if crossed else {}
            return trial
        except IncompleteError as error:
            unjudged = Result(Status.NOT_RUN, f"the driver did not start: {error}")
            return Trial(clean.contract, dict.fromkeys(passed, unjudged))

    def _try(
        self,
        target: Target,
        cases: Sequence[Requirement],
        timeout: Callable[[Requirement], float],
        scope: Message,
    ) -> Trial:
        trial = Trial()
        if self._stopping.is_set():
            return trial
        with Supervisor(target, self._policy) as supervisor:
            trial.contract = supervisor.describe().contract
            for case in cases:
                if self._stopping.is_set():
                    break
                if trial.contract in case.levels:
                    found = supervisor.run_alone_if_suspect(case, timeout(case), scope)
                    trial.results[case.id] = Result.of(found)
                    if self.quick and target.defect and found.status in FAILING:
                        break
            supervisor.pool.kill()  # How the driver exits is no part of the score.
        return trial
