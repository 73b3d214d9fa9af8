"""One plan on one device: takes the device's turn, runs cases and journals them."""

import contextlib
import dataclasses
import time
from collections.abc import Iterator, Sequence, Set

from greencts_reports import FAILING, IDENTITY, KERNEL_DRIVER, Case, InputError, Report, Run, Status

from . import environment
from .assumptions import behind_case
from .catalogue import Catalogue, Requirement
from .device_lock import supervise_in_turn
from .errors import DeviceLostError
from .journal import Contents, Journal, read_journal
from .old_results import remove_outputs
from .plan import Plan
from .progress import Progress
from .reproducers import Reproducer, reproduce_case
from .supervisor import Supervisor

_ADAPTER_DIGEST = "adapter SHA-256"
_SPARES_FOR_A_FAILURE = 2  # One to record it, and one to go on.


class DeviceRun:
    def __init__(self, plan: Plan, supervisor: Supervisor, waited: float) -> None:
        self._plan = plan
        self._supervisor = supervisor
        self._waited = waited
        self._journal = Journal(plan.out, plan.started)
        self.implementation = supervisor.describe()
        self._done: dict[str, Case] = {}
        self._upcoming: dict[str, Requirement] = {}
        self._suspects: Set[str] = set()  # Of having lost the device.
        self._run, identity = self._survey()
        earlier = read_journal(plan.out) if plan.resume else None
        if earlier is not None:
            _refuse_to_mix(earlier, identity, plan)
        remove_outputs(plan.out)
        if earlier is None:
            self._journal.begin(
                identity, self.implementation, self._run, supervisor.pool.contract.clauses
            )
            return
        self._done = {key: earlier.cases[key] for key in earlier.cases.keys() - earlier.unsettled}
        self._suspects = earlier.unsettled
        self.implementation.notices = earlier.implementation.notices
        self._journal.drop_torn_end(earlier)
        self._journal.add_run(self.implementation, self._run)

    def _survey(self) -> tuple[Run, dict[str, str]]:
        """The run's record, and what may not change if it is resumed."""
        plan, implementation = self._plan, self.implementation
        recording = self._supervisor.pool.contract.recording
        machine, driver = environment.survey(implementation, recording, plan.started)
        run = dataclasses.replace(
            machine,
            command=plan.whole_command(),
            selected=plan.selected,
            suite_commit=plan.suite_commit,
            seed=plan.target.seed,
            interrupted=True,  # Until the journal says otherwise.
        )
        identity = driver | {
            **{name.replace("_", " "): str(getattr(implementation, name)) for name in IDENTITY},
            "suite version": plan.suite_version,
            "worker SHA-256": environment.file_digest(plan.target.worker),
            _ADAPTER_DIGEST: environment.file_digest(plan.target.adapter_library),
            KERNEL_DRIVER: run.settings.get(KERNEL_DRIVER, ""),
            "profile SHA-256": environment.file_digest(plan.target.profile),
            "--seed": str(plan.target.seed),
            "--repeat": str(plan.policy.repeat),
            "--isolate": str(plan.policy.isolate),
            **({"--time-scale": str(scale)} if (scale := plan.target.time_scale) != 1 else {}),
            **({"--point": plan.policy.point} if plan.policy.point else {}),
            **({"--scenario": " ".join(given)} if (given := plan.target.scenarios) else {}),
        }
        return run, identity

    def expect(self, order: Sequence[Requirement]) -> None:
        """Says that all of these will be asked for, so that some may run early."""
        self._upcoming = {each.id: each for each in order if each.id not in self._done}

    def run(self, wanted: Requirement) -> Case:
        if wanted.id in self._done:
            return self._done[wanted.id]
        self._upcoming.pop(wanted.id, None)
        # Such a case mostly waits for the device. Others need the driver's lock, as a start does.
        if wanted.promise == "ordering" and not wanted.needs_quiet:
            self._use_up_spares()
        self._supervisor.spares_wanted = len(self._upcoming)
        return self._judge(wanted)

    def _use_up_spares(self) -> None:
        """Runs own-process cases early, so that their workers start during the other cases."""
        supervisor = self._supervisor
        for wanted in list(self._upcoming.values()):
            if supervisor.pool.spare_count <= _SPARES_FOR_A_FAILURE or supervisor.lost is not None:
                return
            if wanted.may_run_early and wanted.id not in self._suspects:
                supervisor.on_progress(f"first, {wanted.id}")
                with supervisor.keeping_worker():
                    self._done[wanted.id] = self._judge(self._upcoming.pop(wanted.id))

    def _judge(self, wanted: Requirement) -> Case:
        made: Reproducer | None = None

        def confirm(failure: Case) -> Status | None:
            nonlocal made
            made = self._reproduce(wanted, failure)
            return made.status

        case = self._supervisor.run(wanted, self._record, confirm)
        if case.status != Status.NOT_RUN:
            self._record(case)
        if case.status in FAILING:
            made = made or self._reproduce(wanted, case)
            case.reproducer, case.why_no_reproducer = made.source, made.reason
            self._record(case)
        return case

    def report_of(self, case: Case) -> Report:
        """As if the run had been of that case alone."""
        return Report(
            suite_version=self._plan.suite_version,
            implementation=self.implementation,
            runs=[dataclasses.replace(self._run, selected=[case.id], interrupted=False)],
            cases=[case],
        )

    def _reproduce(self, wanted: Requirement, case: Case) -> Reproducer:
        supervisor = self._supervisor
        if supervisor.lost is None:
            try:
                return reproduce_case(supervisor.pool, wanted, case, self._plan.policy.timeout)
            except DeviceLostError as error:
                supervisor.lost = str(error)
        return Reproducer(reason="the device was lost")

    def dismiss_workers(self) -> None:
        """Lets the driver begin to shut down, without waiting for it."""
        self._supervisor.pool.dismiss_all()

    def _record(self, case: Case) -> None:
        cases = dict.fromkeys([*self._supervisor.fails_after.get(case.id, []), case.id])
        case.repeat = self._plan.command([word for each in cases for word in ("--case", each)])
        case.assumptions = behind_case(case, self.implementation.assumptions)
        self._journal.add_case(
            case,
            durable=case.status in FAILING and not self.implementation.emulated,
            unsettled=self._supervisor.lost is not None and case.status == Status.INCONCLUSIVE,
        )

    def close(self, *, interrupted: bool) -> None:
        pool, lost = self._supervisor.pool, self._supervisor.lost
        seconds = time.time() - self._plan.started
        spent = {"worker starts": pool.timing.start_seconds, "cases": pool.timing.case_seconds}
        if not self.implementation.emulated:
            spent["waiting for the device"] = self._waited
        spent["the rest"] = max(0.0, seconds - sum(spent.values()))
        run = dataclasses.replace(
            self._run,
            seconds=round(seconds, 3),
            time_spent={activity: round(value, 3) for activity, value in spent.items()},
            device_lost=lost is not None,
            interrupted=interrupted,
            extra={"worker_starts": pool.timing.worker_starts},
        )
        notices = self.implementation.notices + pool.notices
        if lost is not None:
            notices.append(f"The device was lost: {lost}")
        notices = list(dict.fromkeys(notices))
        self._journal.add_run(dataclasses.replace(self.implementation, notices=notices), run)


def _refuse_to_mix(earlier: Contents, new: dict[str, str], plan: Plan) -> None:
    # A journal of release 0.1.0 records neither of these.
    old = {name: new[name] for name in (_ADAPTER_DIGEST, KERNEL_DRIVER)} | earlier.identity
    changes = [
        f"\n  {name}: was {old.get(name) or '(none)'}, is now {new.get(name) or '(none)'}"
        for name in old | new
        if old.get(name) != new.get(name)
    ]
    before, now = set(earlier.run.selected), set(plan.selected)
    if before != now:
        changes.append(
            f"\n  selection: {len(now - before)} more cases, and {len(before - now)} fewer"
        )
    if changes:
        raise InputError(
            f"cannot resume the run in {plan.out}, since two runs' results would be mixed:"
            f"{''.join(changes)}\nThat run was: {earlier.run.command}"
        )


def running_order(plans: Sequence[Plan], catalogue: Catalogue) -> list[Requirement]:
    """On resuming, a case that met the device's loss goes last: it may have caused it."""
    journals = [read_journal(plan.out) for plan in plans if plan.resume]
    suspects = {case_id for journal in journals if journal for case_id in journal.unsettled}
    by_id = {each.id: each for each in catalogue.requirements}
    return [by_id[key] for key in sorted(plans[0].selected, key=lambda key: key in suspects)]


@contextlib.contextmanager
def open_device_run(plan: Plan, progress: Progress) -> Iterator[DeviceRun]:
    began = time.monotonic()
    with supervise_in_turn(plan.target, plan.policy, progress.say) as supervisor:
        supervisor.on_progress = progress.within_case
        waited = time.monotonic() - began - supervisor.pool.timing.start_seconds
        device_run = DeviceRun(plan, supervisor, waited)
        try:
            yield device_run
            supervisor.finish()
        except KeyboardInterrupt:
            device_run.close(interrupted=True)
            raise
        device_run.close(interrupted=False)


def report_from_journal(plan: Plan, catalogue: Catalogue) -> Report | None:
    """The report of the plan's run, however that ended; None if it never began."""
    contents = read_journal(plan.out)
    if contents is None or contents.writer != plan.started:
        return None
    run, done = contents.run, contents.cases
    contract = contents.implementation.contract
    selected = {*run.selected, *done}
    missed = "the device was lost" if run.device_lost else "the run was interrupted"
    cases = [
        done.get(each.id)
        or each.under(contract, contents.clauses).as_case(
            contract,
            Status.NOT_RUN,
            missed if each.id in selected else "not selected",
        )
        for each in catalogue.requirements
    ]
    run.selected = [case.id for case in cases if case.id in selected]
    run.interrupted |= not run.device_lost and not done.keys() >= selected
    return Report(
        suite_version=plan.suite_version,
        suite_size=len(cases),
        label=plan.label,
        implementation=contents.implementation,
        runs=[run],
        cases=cases,
    )
