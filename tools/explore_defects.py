"""Measures how many seeded ordering and confinement defects `explore` catches by itself.

    build/greencts mutate --out build/mutation.json
    python3 tools/explore_defects.py build/greencts build/mutation.json

A defect is of a promise if a case of that promise catches it.
"""

import argparse
import functools
import json
import os
import statistics
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

PROMISES = ("ordering", "confinement")


def defects_of_the_promises(greencts: str, mutation: Path) -> list[dict[str, Any]]:
    listing = subprocess.run([greencts, "list", "--json"], capture_output=True, check=True).stdout
    cases = {case["id"] for case in json.loads(listing)["cases"] if case["promise"] in PROMISES}
    defects = json.loads(mutation.read_text())["defects"]
    return [defect for defect in defects if cases.intersection(defect["caught_by"])]


def calls_to_catch(greencts: str, seconds: str, seed: str, defect: dict[str, Any]) -> int | None:
    """The length of the first finding's program, or None if there is no finding."""
    with tempfile.TemporaryDirectory() as out:
        target = ["--defect", defect["name"], "--profile", defect["profile"]]
        limits = ["--seconds", seconds, "--findings", "1", "--seed", seed]
        subprocess.run([greencts, "explore", *target, *limits, "--out", out], capture_output=True)
        report = json.loads(Path(out, "report.json").read_text())
    found = [case for case in report["cases"] if case.get("program")]
    calls = len(found[0]["program"].splitlines()) - 1 if found else None
    print(f"{defect['name']}: " + (f"{calls} calls, {found[0]['id']}" if found else "MISSED"))
    return calls


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("greencts")
    parser.add_argument("mutation", type=Path)
    parser.add_argument("--seconds", default="20")
    parser.add_argument("--seed", default="0")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    given = parser.parse_args()
    defects = defects_of_the_promises(given.greencts, given.mutation)
    attempt = functools.partial(calls_to_catch, given.greencts, given.seconds, given.seed)
    with ThreadPoolExecutor(given.jobs) as jobs:
        results = list(jobs.map(attempt, defects))
    lengths = [calls for calls in results if calls is not None]
    median = f"; median {statistics.median(lengths):g} calls" if lengths else ""
    print(f"Caught {len(lengths)} of {len(defects)}{median}.")


if __name__ == "__main__":
    main()
