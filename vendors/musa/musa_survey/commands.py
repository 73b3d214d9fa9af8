"""Runs another program for a check, and keeps all that it said."""

from __future__ import annotations

import contextlib
import os
import shlex
import signal
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass
class Ran:
    command: str
    status: int | None  # None if it could not start, or did not end.
    output: str

    @property
    def ok(self) -> bool:
        return self.status == 0

    def transcript(self) -> str:
        ending = "" if self.status is None else f"[exit status {self.status}]"
        return "\n".join(filter(None, (f"$ {self.command}", self.output.rstrip(), ending))) + "\n"


def run(command: Sequence[object], seconds: float = 300) -> Ran:
    words = [str(word) for word in command]
    shown = shlex.join(words)
    try:
        process = subprocess.Popen(
            words,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
    except OSError as error:
        return Ran(shown, None, f"[cannot start: {error.strerror}]")
    try:
        output = process.communicate(timeout=seconds)[0]
    except subprocess.TimeoutExpired as late:
        so_far = (late.output or b"").decode(errors="replace")
        return Ran(shown, None, f"{so_far}\n[stopped after {seconds:g} s]")
    finally:
        if process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)
    return Ran(shown, process.returncode, output)
