"""What must hold of all the cases together, on the reference."""

import json
import re

import pytest
from kit import GREENCTS, ROOT, run

CONTRACTS = sorted(path.stem for path in ROOT.glob("vendors/*/contracts/*.json"))
SMALL_GROUPS = {"alignment": 2, "min_partition": 4, "major": 8, "max_cluster_size": 0}
# Legal devices that no built-in profile has.
OTHER_DEVICES = {
    "108 SMs": {"base": "h100", "mp_count": 108, "clusters": [16] * 5 + [14] * 2, **SMALL_GROUPS},
    "8 SMs": {"base": "h100", "mp_count": 8, "clusters": [8], **SMALL_GROUPS},
    "46 SMs in eights": {"base": "h100", "mp_count": 46, "clusters": [12, 12, 12, 10]},
    "16 SMs in eights": {"base": "h100", "mp_count": 16, "clusters": [16]},
    "one domain": {"base": "h100", "contract": "cuda-13.5"},
    "three domains": {"base": "domains", "domains": [3, 3, 2]},
    "no MP outside the domains": {"base": "domains", "mp_count": 120, "contract": "cuda-13.4"},
    "60 MPs": {"base": "mp64", "mp_count": 60, "clusters": [4] * 15},
    "more MPs than a context holds": {"base": "mp64", "mp_count": 80, "clusters": [4] * 20},
}


def statuses(folder, *options):
    run(GREENCTS, "run", "--out", folder, *options)
    cases = json.loads((folder / "report.json").read_text())["cases"]
    return {case["id"]: case["status"] for case in cases}


def not_passing(found):
    return {name: status for name, status in found.items() if status not in ("pass", "unsupported")}


def device_under(contract, folder):
    profile = folder / "device.json"
    base = "mp64" if contract.startswith("musa") else "domains"  # MUSA limits a context to 64.
    profile.write_text(json.dumps({"version": 1, "base": base, "contract": contract}))
    return profile


def check_conformant(folder, contract, *options):
    found = statuses(folder, "--profile", device_under(contract, folder), *options)
    assert not_passing(found) == {}
    report = json.loads((folder / "report.json").read_text())
    assert (report["implementation"]["contract"], report["verdict"]) == (contract, "conformant")
    return report


@pytest.mark.parametrize("contract", CONTRACTS)
def test_the_reference_keeps_every_contract(contract, tmp_path):
    check_conformant(tmp_path, contract)


@pytest.mark.parametrize("contract", [name for name in CONTRACTS if re.match(r"cuda-\d", name)])
def test_the_cuda_adapter_picks_each_contract_by_version(contract, tmp_path):
    report = check_conformant(tmp_path, contract, "--adapter", "cuda", "--driver", "emulated")
    notices = " ".join(report["implementation"]["notices"])
    assert "newer than any contract" not in notices
    assert ("tried only on an emulated driver" in notices) == (contract >= "cuda-13.3")
    found = {case["id"]: case["status"] for case in report["cases"]}
    assert (found["isolation.domains_share_no_mp"] == "pass") == (contract >= "cuda-13.4")


def test_a_13_3_driver_that_refuses_create_flags_0_is_not_conformant(tmp_path):
    options = ["--profile", device_under("cuda-13.3", tmp_path), "--out", tmp_path]
    run(GREENCTS, "run", *options, "--defect", "create_still_needs_its_flag", status=1)
    report = json.loads((tmp_path / "report.json").read_text())
    assert report["verdict"] == "not-conformant"
    failed = {case["id"] for case in report["cases"] if case["status"] == "fail"}
    assert failed == {
        "api.zero_create_flags",
        "isolation.confined_with_create_flags_zero",
        "lifecycle.random_legal_sequences",
    }


@pytest.mark.parametrize("device", OTHER_DEVICES)
def test_no_case_assumes_a_device(device, tmp_path):
    profile = tmp_path / "device.json"
    profile.write_text(json.dumps({"version": 1, **OTHER_DEVICES[device]}))
    assert not_passing(statuses(tmp_path, "--profile", profile)) == {}


# The remainder and its neighbour own every MP, so no plain stream can run beside them.
@pytest.mark.parametrize("context", ["group", "remainder"])
def test_a_stall_that_one_shared_queue_explains_is_not_judged(context, tmp_path):
    profile = tmp_path / "device.json"
    profile.write_text(json.dumps({"version": 1, "base": "mp64", "hardware_queues": 1}))
    name = "events.record_ignores_neighbours"
    cell = f"context={context}, held work=kernel, ordering=context record"
    options = ("--profile", profile, "--case", name, "--point", cell)
    run(GREENCTS, "run", *options, "--out", tmp_path, status=3)
    cases = json.loads((tmp_path / "report.json").read_text())["cases"]
    cells = next(case["cells"] for case in cases if case["id"] == name)
    assert list(cells["by_status"]) == ["unsupported"]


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
