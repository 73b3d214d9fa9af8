"""Cuts a program down from outside the worker, so that a crash or a hang shrinks like the rest."""

import time

from . import edits
from .edits import Lines
from .rig import THOROUGH, Departure, IllegalProgramError, Rig

_LONGEST_SECONDS = 60.0
# What a single program is given before it counts as hung.
_EMULATED_PATIENCE = 0.5
_REAL_PATIENCE = 5.0


class Shrinker:
    """`lines` and `departure` are always the best so far, so an interrupt loses nothing."""

    def __init__(self, rig: Rig, batch: Lines, departure: Departure, last_batch: Lines) -> None:
        self._rig = rig
        self._ways = edits.ways_to_repeat(batch, departure.program, last_batch)
        self.lines = self._ways[0]
        self.departure = departure.without_its_line()  # That was a line of the whole batch.
        self.standing = rig.check(edits.text_of(self.lines))
        self.repeats = False  # Whether `lines` departs as the first program of a process.
        self._tried: set[str] = set()
        self._deadline = time.monotonic() + _LONGEST_SECONDS

    def shrink(self) -> None:
        self.repeats = any(self._accept(way, alone=True, any_traits=True) for way in self._ways)
        if not self.repeats:
            return
        # One worker for all the tries is quick, but they may then rest on what earlier ones left.
        start = self.lines, self.departure, self.standing
        self._reduce(alone=False)
        self._tried.clear()
        if not self._accept(edits.renumbered(self.lines), alone=True):
            self.lines, self.departure, self.standing = start
            self._reduce(alone=True)
            self._accept(edits.renumbered(self.lines), alone=True)
        if self.departure.symptom == "order":
            for lines in edits.behind_a_gate(self.lines):
                self._accept(lines, alone=True)

    def _reduce(self, *, alone: bool) -> None:
        before = None
        while before != self.lines and time.monotonic() < self._deadline:
            before = self.lines
            self._drop_lines(alone)
            for edit in edits.EDITS:
                self._apply(edit, alone)

    def _drop_lines(self, alone: bool) -> None:
        run = len(self.lines)
        while run := run // 2:
            first = len(self.lines) - run
            while first >= 0 and time.monotonic() < self._deadline:
                self._accept(edits.without(self.lines, range(first, first + run)), alone=alone)
                first = min(first, len(self.lines)) - run

    def _apply(self, edit: edits.Edit, alone: bool) -> None:
        at = 0
        while at < len(self.lines) and time.monotonic() < self._deadline:
            if not any(self._accept(each, alone=alone) for each in edit(self.lines, at)):
                at += 1

    def _accept(self, lines: Lines, *, alone: bool, any_traits: bool = False) -> bool:
        """Takes the lines if they are the same finding: the same symptom, and no new trait."""
        text = edits.text_of(lines)
        if text in self._tried:
            return False
        self._tried.add(text)
        try:
            standing = self._rig.check(text)
        except IllegalProgramError:
            return False
        if not (any_traits or standing.traits <= self.standing.traits):
            return False
        if alone:
            self._rig.refresh()
        departure = self._rig.play(text, THOROUGH, self._patience(lines)).departure
        if departure is None or departure.symptom != self.departure.symptom:
            return False
        self.lines, self.departure, self.standing = lines, departure, standing
        return True

    def _patience(self, lines: Lines) -> float:
        each = _EMULATED_PATIENCE if self._rig.implementation.emulated else _REAL_PATIENCE
        return self._rig.timeout if "keep" in lines else min(each, self._rig.timeout)
