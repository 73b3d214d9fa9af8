"""Checks the suite's verdicts on the wall clock, where the reference is slow and unsteady.

    build/greencts mutate --out build/mutation.json
    PYTHONPATH=tools:harness:reports python3 tools/wall_clock.py build --slowdown 30

The correct reference must fail no case. No ordering or confinement defect may pass the case that
caught it in virtual time. Load the cores meanwhile, as with `yes >/dev/null &` for each.
"""

import argparse
import json
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from greencts_reports import FAILING, Case, Status
from greencts_runner.catalogue import Requirement, load_catalogue
from greencts_runner.supervisor import Policy, Supervisor
from greencts_runner.target import Target

PROMISES = ("ordering", "confinement")
JITTER_NS = 5_000
HANG_SECONDS = 2.0


@dataclass(frozen=True)
class Trial:
    case: Requirement
    profile: str
    defect: str | None = None
    timeout: float = Policy.timeout
    point: str = ""  # The cell that caught the defect, where the case has cells.

    def is_wrong(self, status: Status) -> bool:
        return status in FAILING if self.defect is None else status == Status.PASS


def run(
    worker: str, trial: Trial, scope: dict[str, str], slowdown: int = 0, scale: int = 1
) -> Case:
    """A slowdown of 0 is virtual time."""
    speed = {"slowdown": slowdown, "jitter_ns": JITTER_NS if slowdown else 0}
    with tempfile.NamedTemporaryFile("w", suffix=".json") as profile:
        json.dump({"version": 1, "base": trial.profile, **speed}, profile)
        profile.flush()
        target = Target(worker, profile=profile.name, defect=trial.defect, time_scale=scale)
        with Supervisor(target, Policy(every_cell=False)) as supervisor:
            supervisor.describe()
            return supervisor.run_alone_if_suspect(trial.case, trial.timeout, scope)


def defect_trials(worker: str, cases: dict[str, Requirement], mutation: Path) -> list[Trial]:
    """Each defect with the first case of its suite that catches it, and a cell that does."""
    trials = []
    for defect in json.loads(mutation.read_text())["defects"]:
        own = (cases[name] for name in defect["caught_by"] if cases[name].suite == defect["suite"])
        catchers = [case for case in own if case.promise in PROMISES]
        if not catchers:
            continue
        timeout = HANG_SECONDS if defect["hangs"] else Policy.timeout
        trial = Trial(catchers[0], defect["profile"], defect["name"], timeout)
        failures = run(worker, trial, {"sample": defect["kind"]}).failures
        point = failures[0].point if failures else ""
        is_cell = "=" in point and run(worker, trial, {"point": point}).status in FAILING
        trials.append(replace(trial, point=point) if is_cell else trial)
    return trials


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--slowdown", type=int, default=1)
    parser.add_argument("--time-scale", type=int, help="default: the slowdown")
    parser.add_argument("--profiles", nargs="*", default=["h100", "mp64"], help="the clean ones")
    parser.add_argument("--sample", action="store_true", help="only a few cells of each clean case")
    parser.add_argument("--jobs", type=int, default=2, help="a slow device mostly sleeps")
    given = parser.parse_args()
    worker = str(given.build / "bin" / "greencts-worker")
    cases = {each.id: each for each in load_catalogue(worker).requirements}
    trials = [Trial(case, profile) for profile in given.profiles for case in cases.values()]
    trials += defect_trials(worker, cases, given.build / "mutation.json")
    speed = given.slowdown, given.time_scale or given.slowdown
    statuses: Counter[str] = Counter()

    def is_wrong(trial: Trial) -> bool:
        scope = {"sample": ""} if given.sample and not trial.defect else {}
        result = run(worker, trial, scope | {"point": trial.point}, *speed)
        # The one cell only saves time. The claim is about the whole case.
        if trial.point and result.status == Status.PASS:
            result = run(worker, trial, {}, *speed)
        status = result.status
        statuses[f"{'defective' if trial.defect else 'correct'}, {status}"] += 1
        if trial.is_wrong(status) or status == Status.INCONCLUSIVE:
            name = trial.defect or trial.profile
            print(f"{status}: {name}: {trial.case.id}: {result.reason}", flush=True)
        return trial.is_wrong(status)

    with ThreadPoolExecutor(given.jobs) as jobs:
        wrong = sum(jobs.map(is_wrong, trials))
    print(f"{wrong} wrong verdicts. {dict(sorted(statuses.items()))}")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
