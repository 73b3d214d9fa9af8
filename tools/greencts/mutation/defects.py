"""The seeded defects that the reference declares."""

import json
import subprocess
from dataclasses import dataclass

from greencts_reports import InputError

from ..installation import Installation


@dataclass(frozen=True)
class Defect:
    name: str
    suite: str
    profile: str
    sentence: str
    hangs: bool = False
    kind: str = ""  # Such as "stream=null": of the cells that cross that axis, only its may fail.


def load_defects(installation: Installation) -> list[Defect]:
    program = installation.prefix / "bin" / "greencts-defects"
    try:
        listing = subprocess.run([program], capture_output=True, check=True).stdout
        defects = [Defect(**fields) for fields in json.loads(listing)]
        # They come in the linker's order.
        return sorted(defects, key=lambda each: (each.suite, each.name))
    except OSError as error:
        raise InputError(f"cannot start {program}: {error.strerror}; build it first") from error
    except (subprocess.CalledProcessError, TypeError, ValueError) as error:
        raise InputError(f"{program} did not list the defects: {error}") from error
