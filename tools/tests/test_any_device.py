"""The correct reference is judged correct, whatever the shape of its device."""

import json
from pathlib import Path

import pytest
from kit import GREENCTS, run

from random_devices import CONTRACTS, complaints, random_profile

DEVICES = sorted(Path(__file__).with_name("devices").glob("*.json"))
# One for each family of contracts. tools/random_devices.py runs any number.
SAMPLE = ("core", "musa-5.1", "cuda-12.4", "cuda-13.5", "cuda-runtime-13.1")


def misfits(folder):
    cases = json.loads((folder / "report.json").read_text())["cases"]
    return {case["id"]: case for case in cases if case.get("misfit") and case["level"] == "must"}


@pytest.mark.parametrize("profile", DEVICES, ids=lambda path: path.stem)
def test_known_shapes_hold(profile, tmp_path):
    assert complaints(GREENCTS, profile, tmp_path) == []
    if profile.stem == "consumer-36":
        assert misfits(tmp_path) == {}


@pytest.mark.parametrize("contract", SAMPLE)
def test_random_shapes_hold(contract, tmp_path):
    profile = tmp_path / "profile.json"
    profile.write_text(json.dumps(random_profile(CONTRACTS.index(contract))))
    assert complaints(GREENCTS, profile, tmp_path) == []


def test_the_verdict_counts_the_musts_that_the_device_could_not_hold(tmp_path):
    profile = tmp_path / "profile.json"
    two_groups = {"contract": "cuda-12.4", "mp_count": 8, "clusters": [8], "min_partition": 4}
    profile.write_text(json.dumps({"version": 1, "major": 8, **two_groups}))
    printed = run(GREENCTS, "run", "--profile", profile, "--out", tmp_path)
    unheld = misfits(tmp_path)
    assert unheld["events.chain"]["reason"] == "needs a device with room for 4 groups"
    assert f"promise is kept; the device could not hold {len(unheld)} MUST cases" in printed
