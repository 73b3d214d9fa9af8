"""Holds the reference to a clean verdict on random devices, under each contract in turn.

    python3 tools/random_devices.py build/greencts --count 200

A seed gives one profile. Those that do not hold are left in --out, with their reports.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

Profile = dict[str, Any]

CONTRACTS = (
    "core",
    "musa-5.1",
    *(f"cuda-{version}" for version in ("12.4", "12.6", "13.0", "13.1", "13.3", "13.4", "13.5")),
    *(f"cuda-runtime-{version}" for version in ("13.1", "13.4", "13.5")),
)


def _splitting(contract: str, dice: random.Random) -> Profile:
    """How groups are sized, within what the contract's documents allow."""
    if contract == "core":
        granularity = dice.choice((1, 2, 2, 4))
        alignment = max(2, granularity) * dice.choice((1, 1, 2))
        smallest = alignment * dice.choice((1, 1, 2))
        return {"granularity": granularity, "alignment": alignment, "min_partition": smallest}
    if contract.startswith("musa"):
        return {"granularity": 2, "alignment": 2, "min_partition": 2}
    major = dice.choice((7, 8, 8, 9, 10, 11, 12))
    if major < 9:
        return {"granularity": 2, "alignment": 2, "min_partition": 2 * major - 12, "major": major}
    # Before CUDA 13, the documents gave the sizes, and the device could state no others.
    size = 8 if contract.startswith("cuda-12") else dice.choice((8, 8, 8, 2))
    return {
        "granularity": 2,
        "alignment": size,
        "min_partition": size,
        "major": major,
        "max_cluster_size": dice.choice((8, 16)),
    }


def _topology(splitting: Profile, dice: random.Random) -> Profile:
    """Uneven clusters and a few loose MPs: always more than one smallest group."""
    step, smallest = splitting["granularity"], splitting["min_partition"]
    least = max(smallest, 4 if "max_cluster_size" in splitting else 2)
    count = dice.choice((1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 12))
    clusters = [dice.randrange(least, 20, step) for _ in range(count)]
    loose = step * dice.randrange(count + 1)
    profile = {"mp_count": max(sum(clusters) + loose, smallest + 2 * step), "clusters": clusters}
    if count > 1 and dice.random() < 0.5:
        first = dice.randrange(1, count)
        profile["domains"] = [first, dice.randint(1, count - first)]
    return profile


def random_profile(seed: int) -> Profile:
    dice = random.Random(seed)
    contract = CONTRACTS[seed % len(CONTRACTS)]
    splitting = _splitting(contract, dice)
    return {
        "version": 1,
        "contract": contract,
        **splitting,
        **_topology(splitting, dice),
        "devices": dice.choice((1, 1, 2)),
        "interleaved_ids": dice.random() < 0.5,
        "mp_id_stride": dice.choice((1, 1, 3)),
        "wave_size": dice.choice((32, 32, 64, 128)),
        "threads_per_block": dice.choice((256, 512, 1024, 1024)),
        "threads_per_mp": dice.choice((1024, 1536, 2048)),
        "blocks_per_mp": dice.choice((16, 24, 32)),
        "hardware_queues": dice.choice((8, 16, 32)),
        "l2_bytes": dice.choice((1, 4, 48)) << 20,
        "memory_bytes": dice.choice((4, 16, 80)) << 30,
        "clock_khz": dice.randrange(600_000, 2_600_000),
        "launch_delay_ns": dice.randrange(2_000, 15_000),
        "global_timer": dice.random() < 0.8,
        "cooperative_launch": dice.random() < 0.8,
    }


def complaints(greencts: str | Path, profile: Path, out: Path) -> list[str]:
    """Empty if the run is conformant, with no warning and nothing inconclusive."""
    command = [greencts, "run", "--profile", profile, "--out", out]
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode == 2:
        return [run.stderr.strip()]
    cases = json.loads((out / "report.json").read_text())["cases"]
    found = [
        f"{case['id']}: {case['status']}: {case['reason']}"
        for case in cases
        if case["status"] not in ("pass", "unsupported")
    ]
    return found or ([f"exit status {run.returncode}"] if run.returncode else [])


def holds(greencts: str, seed: int, folder: Path) -> bool:
    out = folder / str(seed)
    out.mkdir(parents=True, exist_ok=True)
    profile = out / "profile.json"
    profile.write_text(json.dumps(random_profile(seed)))
    found = complaints(greencts, profile, out)
    print("".join(f"{seed}: {each}\n" for each in found), end="", flush=True)
    if not found:
        shutil.rmtree(out)
    return not found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("greencts")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--out", type=Path, default=Path("build/random-devices"))
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    given = parser.parse_args()
    seeds = range(given.first, given.first + given.count)
    with ThreadPoolExecutor(given.jobs) as jobs:
        held = sum(jobs.map(lambda seed: holds(given.greencts, seed, given.out), seeds))
    print(f"{held} of {given.count} held.")
    return 0 if held == given.count else 1


if __name__ == "__main__":
    sys.exit(main())
