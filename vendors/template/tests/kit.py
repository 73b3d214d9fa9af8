"""What the tests of the adapter kit and of the archive share."""

import os
import subprocess
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("GREENCTS_BUILD_DIR", ROOT / "build"))
GREENCTS = BUILD / "greencts"
FIXTURES = BUILD / "vendors" / "template"


def run(*command, status=0, cwd=None, **variables):
    """Returns all that the command printed."""
    inherited = {name: value for name, value in os.environ.items() if name != "GREENCTS_REQUIRE"}
    done = subprocess.run(
        command,
        cwd=cwd,
        env=inherited | {name: str(value) for name, value in variables.items()},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    assert done.returncode == status, done.stdout
    assert "Traceback" not in done.stdout
    return done.stdout


def new_adapter(greencts, folder, *options, cmake_options=()):
    """Writes and builds the adapter `acme`, and returns its library."""
    run(greencts, "new-adapter", "acme", folder, *options)
    run("cmake", "-S", folder, "-B", folder / "build", *cmake_options)
    run("cmake", "--build", folder / "build")
    return folder / "build" / "libgreencts-adapter-acme.so"


def api_table():
    return yaml.safe_load((ROOT / "harness" / "abi" / "api.yaml").read_text())


def functions_of(*features):
    return {name for name, row in api_table()["entry_points"].items() if row["feature"] in features}
