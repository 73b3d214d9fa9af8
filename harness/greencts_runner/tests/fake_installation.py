"""An installation of GreenCTS around fake_worker.py, for the runner's and the commands' tests."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from greencts_runner.catalogue import load_catalogue
from greencts_runner.supervisor import Policy, Supervisor
from greencts_runner.target import Target

HERE = Path(__file__).parent
ROOT = HERE.parents[2]


def case(case_id, does="pass", level="must", **more):
    return {
        "id": case_id,
        "suite": case_id.partition(".")[0],
        "requirement": f"The driver keeps {case_id}.",
        "file": "suites/fake.cpp",
        "prerequisites": [],
        "own_process": False,
        "confinement": case_id.startswith("isolation."),
        "levels": {"core": {"level": level, "source": "the fake contract"}},
        "does": does,
        **more,
    }


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.005)


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] not in "ZX"
    except OSError:
        return False


class FakeInstallation:
    def __init__(self, home):
        self.home = home
        self.worker = home / "bin" / "greencts-worker"
        self.launcher = home / "greencts"
        self.started = []
        (home / "bin").mkdir(parents=True)
        (home / "lib").mkdir()
        (home / "lib" / "libgreencts-adapter-reference.so").touch()
        launcher = (ROOT / "tools" / "greencts" / "launcher.in").read_text()
        for name, value in {
            "GREENCTS_PYTHON": sys.executable,
            "PROJECT_SOURCE_DIR": ROOT,
            "PROJECT_BINARY_DIR": home,
            "PROJECT_VERSION": "9.9.9",
        }.items():
            launcher = launcher.replace(f"@{name}@", str(value))
        self.launcher.write_text(launcher)
        self.launcher.chmod(0o755)
        start = f'#!/bin/sh\n"exec" "{sys.executable}" "-ISs" "$0" "$@"\n'
        self.worker.write_text(start + (HERE / "fake_worker.py").read_text())
        self.worker.chmod(0o755)
        self.script()

    def script(self, *cases, **settings):
        cases = cases or [case("api.first"), case("isolation.confined")]
        (self.home / "script.json").write_text(json.dumps({"cases": cases, **settings}))

    def log(self, *events):
        path = self.home / "log.jsonl"
        lines = path.read_text().split("\n")[:-1] if path.exists() else []
        return [entry for entry in map(json.loads, lines) if entry["event"] in events]

    def begun(self):
        return [entry["case"] for entry in self.log("begin")]

    def survivors(self):
        return [entry["pid"] for entry in self.log("start", "child") if is_alive(entry["pid"])]

    def supervise(self, **policy):
        """Runs every case under a supervisor alone. Returns it, and the cases by id."""
        worker = str(self.worker)
        with Supervisor(Target(worker), Policy(**policy)) as supervisor:
            cases = [supervisor.run(each) for each in load_catalogue(worker).running_order()]
        return supervisor, {each.id: each for each in cases}

    def environment(self, **more):
        inherited = {key: value for key, value in os.environ.items() if "GREENCTS" not in key}
        return inherited | {"GREENCTS_LOCK_DIR": str(self.home)} | more

    def start(self, *words, **variables):
        process = subprocess.Popen(
            [self.launcher, *words],
            cwd=self.home,
            env=self.environment(**variables),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        self.started.append(process)
        return process

    def greencts(self, *words, **variables):
        process = self.start(*words, **variables)
        stdout, stderr = process.communicate(timeout=300)
        assert "Traceback" not in stderr, stderr
        return subprocess.CompletedProcess(words, process.returncode, stdout, stderr)

    def report(self, folder="greencts-out"):
        return json.loads((self.home / folder / "report.json").read_text())

    def statuses(self, folder="greencts-out"):
        return {each["id"]: each["status"] for each in self.report(folder)["cases"]}

    def close(self):
        for process in self.started:
            if not process.stdout.closed:
                process.kill()
                process.communicate()
