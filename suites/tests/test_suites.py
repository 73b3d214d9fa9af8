"""What must hold of all the cases together, on the reference."""

import json
import re

import pytest
from kit import GREENCTS, run

SMALL_GROUPS = {"alignment": 2, "min_partition": 4, "major": 8, "max_cluster_size": 0}
# Legal devices and contracts that no built-in profile has.
OTHER_DEVICES = {
    "cuda-12.4": {"base": "h100", "contract": "cuda-12.4"},
    "cuda-12.6": {"base": "h100", "contract": "cuda-12.6"},
    "cuda-13.0": {"base": "h100", "contract": "cuda-13.0"},
    "108 SMs": {"base": "h100", "mp_count": 108, "clusters": [16] * 5 + [14] * 2, **SMALL_GROUPS},
    "8 SMs": {"base": "h100", "mp_count": 8, "clusters": [8], **SMALL_GROUPS},
    "46 SMs in eights": {"base": "h100", "mp_count": 46, "clusters": [12, 12, 12, 10]},
    "16 SMs in eights": {"base": "h100", "mp_count": 16, "clusters": [16]},
    "60 MPs": {"base": "mp64", "mp_count": 60, "clusters": [4] * 15},
    "more MPs than a context holds": {"base": "mp64", "mp_count": 80, "clusters": [4] * 20},
}


def statuses(folder, *options):
    run(GREENCTS, "run", "--out", folder, *options)
    cases = json.loads((folder / "report.json").read_text())["cases"]
    return {case["id"]: case["status"] for case in cases}


def not_passing(found):
    return {name: status for name, status in found.items() if status not in ("pass", "unsupported")}


@pytest.mark.parametrize("device", OTHER_DEVICES)
def test_no_case_assumes_a_device(device, tmp_path):
    profile = tmp_path / "device.json"
    profile.write_text(json.dumps({"version": 1, **OTHER_DEVICES[device]}))
    assert not_passing(statuses(tmp_path, "--profile", profile)) == {}


@pytest.mark.parametrize(
    "target",
    [
        ("--profile", "wave64"),
        ("--profile", "tiny"),
        ("--adapter", "cuda", "--driver", "emulated"),
        ("--adapter", "musa", "--driver", "emulated"),
    ],
    ids=" ".join,
)
def test_statuses_depend_on_neither_order_nor_isolation(target, tmp_path):
    declared = statuses(tmp_path, *target)
    assert not_passing(declared) == {}
    for options in (("--seed", "1"), ("--seed", "2"), ("--isolate",)):
        assert statuses(tmp_path, *target, *options) == declared


def test_each_case_has_a_sentence_and_each_must_a_basis():
    for case in json.loads(run(GREENCTS, "list", "--json"))["cases"]:
        assert re.fullmatch(r"[A-Z].*\.", case["requirement"]), case["id"]
        assert case["levels"], case["id"]
        for contract, held in case["levels"].items():
            assert bool(held.get("basis")) == (held["level"] == "must"), (case["id"], contract)
