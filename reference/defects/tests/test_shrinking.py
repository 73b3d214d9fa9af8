"""The random-sequence case, which has to cut 150 steps down to those that show a defect."""

import json
import re

import pytest
from kit import GREENCTS, run

CASE = "lifecycle.random_legal_sequences"

# The fewest steps that show each defect, in whichever slot, and what then goes wrong.
SHORTEST = {
    "last_stream_closes_the_context": (
        r"create (.); add a stream to \1; drop a stream of \1; add a stream to \1; "
        r"then green_stream_create returned INVALID_CONTEXT"
    ),
    "older_stream_is_never_unlinked": (
        r"create (.); add a stream to \1; add a stream to \1; "
        r"then green_destroy returned ILLEGAL_STATE"
    ),
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("defect", SHORTEST)
def test_a_failing_sequence_shrinks_to_the_steps_that_matter(defect, seed, tmp_path):
    options = ["--defect", defect, "-k", CASE, "--seed", str(seed), "--out", tmp_path]
    run(GREENCTS, "run", *options, status=1)
    report = json.loads((tmp_path / "report.json").read_text())
    (result,) = [each for each in report["cases"] if each["id"] == CASE]
    assert result["status"] == "fail"
    assert re.search("observed: " + SHORTEST[defect], result["reason"]), result["reason"]
