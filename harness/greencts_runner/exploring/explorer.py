"""Runs batches of generated programs until a limit is reached."""

import math
import random
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from greencts_reports import Case

from ..errors import DeviceLostError
from ..reproducers import Reproducer, reproduce
from . import edits
from .coverage import Coverage
from .findings import Finding, Findings
from .rig import QUICK, THOROUGH, Departure, IllegalProgramError, Rig, replay_command
from .shrinking import Shrinker

# A batch shares its contexts and its choice of features. Real contexts are slow to make.
_EMULATED_BATCH = 100
_REAL_BATCH = 400
_MOST_UNJUDGED_IN_A_ROW = 50


@dataclass(frozen=True)
class Limits:
    seconds: float = math.inf
    programs: float = math.inf
    findings: float = math.inf


class Explorer:
    def __init__(self, rig: Rig, findings: Findings, seed: int) -> None:
        self._rig = rig
        self._dice = random.Random(seed)
        self._began = time.monotonic()
        self._last_batch = ""
        self.findings = findings
        self.coverage = Coverage(rig.ask({"axes": True}, "axes")["axes"], self._dice)
        self.mended: list[Case] = []  # A baseline's findings that no longer depart.
        self.programs = 0
        self.disturbed = 0
        self.unjudged: Counter[str] = Counter()  # Batches, by their reason.
        self.seconds_on_findings = 0.0
        self.stopped_early = ""
        self.is_stuck = False  # Programs run, but none can be judged.

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began

    @property
    def rate(self) -> float:
        """Programs a second, with worker starts but without the time spent on findings."""
        return self.programs / max(self.seconds - self.seconds_on_findings, 1e-9)

    def recall(self, earlier: Sequence[Case]) -> None:
        """Replays a baseline's findings, so that they are known from the start."""
        for case in earlier:
            try:
                standing = self._rig.check(case.program)
            except IllegalProgramError:
                continue
            self._rig.refresh()
            played = self._rig.play(case.program, THOROUGH)
            if played.departure is not None:
                self._note(Finding(case.program, played.departure, standing, True, Reproducer()))
            elif not played.unjudged:
                self.mended.append(case)
        self.seconds_on_findings = self.seconds

    def explore(self, limits: Limits, on_progress: Callable[[], None]) -> None:
        batch = _EMULATED_BATCH if self._rig.implementation.emulated else _REAL_BATCH
        unjudged_in_a_row = 0
        while (
            self.seconds < limits.seconds
            and self.programs < limits.programs
            and len(self.findings.all) < limits.findings
        ):
            if [] in self.findings.avoided():
                self.stopped_early = "the simplest programs depart, so none can steer around that"
                return
            reason = self._run_batch(int(min(batch, limits.programs - self.programs)))
            on_progress()
            unjudged_in_a_row = unjudged_in_a_row + 1 if reason else 0
            if unjudged_in_a_row == _MOST_UNJUDGED_IN_A_ROW:
                self.is_stuck = True
                self.stopped_early = f"no program can be judged: {reason}"
                return

    def _run_batch(self, count: int) -> str:
        """Returns why it could not be judged, if so."""
        context, aims = self.coverage.next_aims(count // 2)
        request = {
            "seed": self._dice.getrandbits(63),
            "programs": count,
            "context": context,
            "aims": aims,
            "avoided": self.findings.avoided(),
        }
        text = self._rig.ask({"generate": request}, "generated")["text"]
        played = self._rig.play(text, QUICK)
        self.programs += played.judged
        self.disturbed += played.disturbed
        self.coverage.add(played.cells)
        if played.departure is not None:
            began = time.monotonic()
            try:
                self._investigate(text, played.departure)
            finally:
                self.seconds_on_findings += time.monotonic() - began
        self._last_batch = text
        if played.unjudged:
            self.unjudged[played.unjudged] += 1
        return played.unjudged

    def _investigate(self, batch: str, departure: Departure) -> None:
        last_batch = edits.lines_of(self._last_batch)
        shrinker = Shrinker(self._rig, edits.lines_of(batch), departure, last_batch)

        def so_far(reason: str = "") -> Finding:
            program, why = edits.text_of(shrinker.lines), Reproducer(reason=reason)
            return Finding(program, shrinker.departure, shrinker.standing, shrinker.repeats, why)

        try:
            shrinker.shrink()
        except (KeyboardInterrupt, DeviceLostError):
            if not self.findings.knows(so_far()):
                self.findings.add(so_far("exploring ended while it was being shrunk"))
            raise
        self._note(so_far())
        # What a faulty program left in its worker must not be blamed on the next batch.
        self._rig.refresh()

    def _note(self, finding: Finding) -> None:
        if self.findings.knows(finding):
            return
        self.findings.add(finding)
        finding.reproducer = reproduce(
            self._rig.pool,
            replay_command(finding.program, THOROUGH),
            finding.id,
            finding.sentence,
            timeout=self._rig.timeout,
        )
        self.findings.save(finding)
