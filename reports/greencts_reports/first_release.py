"""What the reports of release 0.1.0 do not say of their own cases."""

import functools
import json
from pathlib import Path

VERSION = "0.1.0"


@functools.cache
def promises_by_id() -> dict[str, str]:
    """Every case of that release, with its promise."""
    table = json.loads(Path(__file__).with_name(f"promises-{VERSION}.json").read_bytes())
    return {case_id: promise for promise, ids in table.items() for case_id in ids}
