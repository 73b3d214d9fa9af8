"""`explore` has to cut a batch of programs down to the calls that show a defect."""

import json

import pytest
from kit import GREENCTS, run

SET_UP = ["split_by_count", "green_create", "green_stream_create"]
# The profile, the status, and the fewest calls that show each defect.
SHORTEST = {
    "last_stream_closes_the_context": (
        "wave64",
        "fail",
        [*SET_UP, "keep", "finish", "green_stream_create"],
    ),
    "partition_has_no_effect": ("mp64", "fail", [*SET_UP, "launch"]),
    "waiting_for_its_own_event_hangs": (
        "mp64",
        "timeout",
        [*SET_UP, "event_create", "launch", "green_record_event", "green_wait_event"],
    ),
}


@pytest.mark.parametrize("defect", SHORTEST)
def test_a_finding_shrinks_to_the_calls_that_matter(defect, tmp_path):
    profile, status, verbs = SHORTEST[defect]
    options = ["--defect", defect, "--profile", profile, "--findings", "1", "--timeout", "3"]
    run(GREENCTS, "explore", *options, "--out", tmp_path, status=1)
    finding = json.loads((tmp_path / "report.json").read_text())["cases"][0]
    assert finding["status"] == status
    calls = [line.rpartition(" = ")[2].split()[0] for line in finding["program"].splitlines()[1:]]
    assert sorted(calls) == sorted(verbs), finding["program"]


def test_a_fault_that_needs_an_earlier_batchs_context_repeats(tmp_path):
    defect = ["--defect", "plain_work_never_regains_an_mp"]
    run(GREENCTS, "explore", *defect, "--findings", "1", "--out", tmp_path, status=1)
    (program,) = tmp_path.glob("findings/*.gcts")
    run(GREENCTS, "replay", program, *defect, status=1)


def test_a_hang_in_the_random_case_is_one_timeout_and_no_cell(tmp_path):
    case = ["--case", "lifecycle.random_legal_sequences", "--timeout", "1"]
    defect = ["--defect", "waiting_for_its_own_event_hangs"]
    run(GREENCTS, "run", *case, *defect, "--out", tmp_path)
    report = json.loads((tmp_path / "report.json").read_text())
    (result,) = [each for each in report["cases"] if each["status"] == "timeout"]
    assert result["reason"].startswith("program=")
    assert not result.get("cells")


def test_a_departure_that_does_not_repeat_is_flaky_and_names_no_line_of_its_batch(tmp_path):
    defect = ["--defect", "masks_run_out_after_128_contexts"]
    run(GREENCTS, "explore", *defect, "--findings", "1", "--out", tmp_path, status=1)
    finding = json.loads((tmp_path / "report.json").read_text())["cases"][0]
    assert (finding["id"], finding["mark"]) == ("explore.placement__unrepeated", "flaky")
    assert finding["reason"].startswith("expected ")
