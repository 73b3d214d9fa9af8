"""Carries a crossed case on in new workers, so that a crash in one cell does not hide the rest."""

from collections import Counter

from greencts_reports import Status

from .errors import DeviceLostError
from .pool import WorkerPool
from .protocol import Message
from .worker import WorkerFaultError

# Each costs a worker's start, and a hang the whole timeout too. The cells left are `not-run`.
_MOST_FAULTS = {Status.CRASH: 64, Status.INCONCLUSIVE: 8, Status.TIMEOUT: 2}


def run_remaining_cells(
    pool: WorkerPool, case_id: str, fault: WorkerFaultError, timeout: float, scope: Message
) -> Message | None:
    """The case's `result`, with each fault as a cell of it; None if no worker can give one."""
    faults: Counter[Status] = Counter()
    while fault.progress:
        faults[fault.status] += 1
        if faults[fault.status] > _MOST_FAULTS[fault.status]:
            return None
        fate = {
            "status": fault.status.value,
            "point": fault.cell,
            "expected": "the cell ends",
            "observed": str(fault),
        }
        progress = fault.progress | {
            "cells": [*fault.progress["cells"], fate],
            "gives_up": faults[fault.status] == _MOST_FAULTS[fault.status],
        }
        try:
            worker = pool.start(initialise=True)
            return worker.run(case_id, timeout, scope | {"progress": progress})
        except WorkerFaultError as another:
            fault = another
        except DeviceLostError:
            return None
    return None
