"""Makes a failure happen again in a fresh worker, which records it."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

from greencts_reports import REPRODUCER_CREDIT, Case, Status, reproducer_file

from ..catalogue import Requirement
from ..pool import WorkerPool
from ..protocol import Message
from ..supervisor import RACY_PROCESSES
from ..worker import WorkerFaultError
from .dialect import find_dialect
from .source import write_source
from .transcript import NoReproducerError, read_transcript
from .verdict import is_hang

_LONGEST_SECONDS = 10.0


@dataclass(frozen=True)
class Reproducer:
    """It has a source, or else the reason that there is none."""

    source: str = ""
    reason: str = ""
    status: Status | None = None  # Of the recorded attempt, if that failed or crashed.


def reproduce(
    pool: WorkerPool,
    command: Message,
    name: str,
    title: str,
    *,
    timeout: float = _LONGEST_SECONDS,
    initialise: bool = True,
    racy: bool = False,
) -> Reproducer:
    """A program for the first failure, crash or hang that `command` meets in a new worker.

    `pool` must have described its device, and is left with no current worker. `name` gives the
    program's file its name. A `racy` one is tried in many processes. Raises DeviceLostError if no
    worker can start.
    """
    implementation = pool.implementation
    assert implementation is not None
    folder = Path(pool.target.worker).parent.parent / "share" / "greencts" / "dialects"
    status: Status | None = None
    try:
        dialect = find_dialect(folder, implementation.adapter, implementation.contract)
        with tempfile.TemporaryDirectory(prefix="greencts-") as scratch:
            path = Path(scratch, "transcript.jsonl")
            recorded = command | {"transcript": str(path)}
            tries = range(2 * RACY_PROCESSES if racy else 1)
            endings = (_what_goes_wrong(pool, recorded, timeout, initialise) for _ in tries)
            went_wrong = next(filter(None, endings), None)
            if went_wrong is None:
                raise NoReproducerError("it did not fail again, alone in a new process")
            # A timeout says little, since the limit here is shorter than the case's own.
            status = went_wrong if went_wrong in (Status.FAIL, Status.CRASH) else None
            transcript = read_transcript(path)
        ending = transcript.ending
        if is_hang(ending) and (ending["at"] - transcript.events[-1]["at"]) / 1e9 < timeout / 2:
            raise NoReproducerError("the case was slow, and no single call hung")
        device = "an emulated device, " if implementation.emulated else ""
        about = [
            f"{name}: {title}",
            f"{REPRODUCER_CREDIT} on {device}{implementation.device}, "
            f"with the driver {implementation.driver_version}.",
        ]
        file = reproducer_file(name)
        return Reproducer(write_source(transcript, dialect, file, about, racy=racy), status=status)
    except NoReproducerError as error:
        return Reproducer(reason=str(error), status=status)
    except (LookupError, OSError, TypeError, ValueError) as error:
        # A driver that corrupts its process may garble a transcript, which must not end the run.
        return Reproducer(reason=f"its transcript could not be followed ({error!r})", status=status)


def _what_goes_wrong(
    pool: WorkerPool, command: Message, timeout: float, initialise: bool
) -> Status | None:
    worker = pool.start(initialise=initialise)
    try:
        answer = worker.ask(command, timeout)
    except WorkerFaultError as fault:
        if fault.status == Status.TIMEOUT:
            pool.dismiss_all()
        return fault.status
    pool.retire()
    if answer.get("healthy") is False:
        pool.dismiss_all()
    return Status.FAIL if answer.get("status") == Status.FAIL else None


def reproduce_case(pool: WorkerPool, wanted: Requirement, case: Case, timeout: float) -> Reproducer:
    """Runs just one cell or point that failed."""
    if wanted.timed:
        return Reproducer(reason="the case is timed")
    limit = min(timeout, _LONGEST_SECONDS) if case.status == Status.TIMEOUT else timeout
    for point in _points(case):
        command = {"run": case.id, **({"point": point} if point else {})}
        made = reproduce(
            pool,
            command,
            case.id,
            case.requirement,
            timeout=limit,
            initialise=not wanted.before_init,
            racy=wanted.racy,
        )
        if made.source:
            break
    return made


def _points(case: Case) -> list[str]:
    """The plainest failing cell makes the shortest program. The first failure is the reserve."""
    if case.point:
        return [case.point]
    firsts = [
        each.point
        for each in case.failures
        if case.status == Status.FAIL or case.reason.startswith(f"{each.point}: ")
    ]
    first = firsts[0] if firsts else ""
    plainest = case.cells.plainest(case.status) if case.cells else None
    is_first = plainest is None or f"{first}, ".startswith(f"{plainest}, ")
    return [first] if is_first else [str(plainest), first]
