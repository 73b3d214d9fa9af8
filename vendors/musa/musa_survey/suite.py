"""Runs the suite, and tells from its report what became of the contract's assumptions."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .commands import run
from .findings import HELD, NOT_CHECKED, WRONG, Finding

_SECONDS = 3600


def examine_by_running(command: list[str], out: Path) -> Iterator[Finding]:
    ran = run([*command, "--out", out], _SECONDS)
    try:
        report = json.loads((out / "report.json").read_text("utf-8"))
    except (OSError, ValueError):
        last = " ".join(ran.output.strip().splitlines()[-2:])[-400:]
        detail = f"GreenCTS was not built, or did not run: {last}"
        yield Finding("run", WRONG, detail, "Mend that, or send this file.", ran.transcript())
        return
    tested = report["implementation"]
    if tested["unavailable"]:
        detail = f"No case could run: {tested['unavailable']}"
        yield Finding("run", WRONG, detail, "", ran.transcript())
        return
    nature = "an emulated device" if tested["emulated"] else "a real device"
    detail = f"The suite ran on {nature}. Its verdict: {report['verdict']}."
    yield Finding(
        "run", HELD, detail, "", f"{ran.transcript()}\nreport.json:\n{json.dumps(report)}"
    )
    for assumption in tested["assumptions"]:
        yield _judge(assumption, report)


def _judge(assumption: dict[str, Any], report: dict[str, Any]) -> Finding:
    name, statement = assumption["name"], assumption["statement"]
    doubts = [
        f"{case['id']}: {case['reason']}"
        for case in report["cases"]
        if any(each["name"] == name for each in case["assumptions"])
    ]
    doubts += [
        notice
        for notice in report["implementation"]["notices"]
        if any(words in notice for words in assumption["mentions"])
    ]
    if doubts:
        detail = f"{statement} Against it: {doubts[0][:300]}"
        return Finding(name, WRONG, detail, assumption["remedy"], "\n".join(doubts))
    statuses = {case["id"]: case["status"] for case in report["cases"]}
    evidence = "\n".join(f"{each}: {statuses.get(each)}" for each in assumption["cases"])
    passed = all(statuses.get(each) == "pass" for each in assumption["cases"])
    return Finding(name, HELD if passed else NOT_CHECKED, statement, "", evidence)
