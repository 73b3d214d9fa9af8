"""What exploring has found, with each fault counted once."""

import re
import zlib
from dataclasses import dataclass
from pathlib import Path

from greencts_reports import EXPLORE_SUITE, Case, Mark, Status, reproducer_file, write_atomic

from ..reproducers import Reproducer
from .rig import Departure, Standing

_FOLDER = "findings"
_LONGEST_NAME = 120
_PROMISES = {
    "order": "ordering",
    "stall": "latency",
    "placement": "confinement",
    "split": "splitting",
    "answer": "queries",
}


@dataclass
class Finding:
    program: str
    departure: Departure
    standing: Standing
    repeats: bool
    reproducer: Reproducer

    @property
    def name(self) -> str:
        """The same fault gets the same name in every run, so that a waiver can name it."""
        kinds = sorted(trait.partition("=")[2] for trait in self.standing.traits)
        words = [self.departure.symptom, *(kinds if self.repeats else ["unrepeated"])]
        name = "__".join(re.sub(r"\W+", "_", word).lower() for word in words)
        if len(name) <= _LONGEST_NAME:
            return name
        return f"{name[: _LONGEST_NAME - 9]}_{zlib.crc32(name.encode()):08x}"

    @property
    def id(self) -> str:
        return f"{EXPLORE_SUITE}.{self.name}"

    @property
    def sentence(self) -> str:
        traits = "; ".join(sorted(self.standing.traits))
        return f"A legal program does as the model says{f' ({traits})' if traits else ''}."

    def explains(self, other: "Finding") -> bool:
        """Whether `other` is this fault, in a program that may do more besides."""
        if self.departure.symptom != other.departure.symptom:
            return False
        if not self.repeats:
            return not other.repeats
        return self.standing.traits <= other.standing.traits

    def as_case(self, repeat: str) -> Case:
        departure, standing = self.departure, self.standing
        return Case(
            id=self.id,
            suite=EXPLORE_SUITE,
            level=standing.level,
            requirement=self.sentence,
            promise=_PROMISES.get(departure.symptom.split()[0], "lifecycle"),
            source=standing.source,
            basis=standing.basis,
            status=departure.status,
            reason=departure.reason,
            attempts=[departure.status] if self.repeats else [departure.status, Status.PASS],
            mark=None if self.repeats else Mark.FLAKY,
            failures=departure.failures,
            calls=departure.calls,
            output=departure.output,
            repeat=repeat,
            program=self.program,
            reproducer=self.reproducer.source,
            why_no_reproducer=self.reproducer.reason,
        )


class Findings:
    """Each is written to the folder at once, so that not even a kill loses it."""

    def __init__(self, out: str) -> None:
        self.all: list[Finding] = []
        self._folder = Path(out, _FOLDER)

    def path_of(self, finding: Finding) -> Path:
        return self._folder / f"{finding.name}.gcts"

    def forget_earlier_runs(self) -> None:
        """Programs of the user's own, which have other first words, are left alone."""
        for path in self._folder.glob("*.gcts"):
            if f"# {EXPLORE_SUITE}.{path.stem}".encode() in path.read_bytes().split(b"\n")[0]:
                _remove(path)

    def knows(self, finding: Finding) -> bool:
        return any(each.explains(finding) for each in self.all)

    def add(self, finding: Finding) -> None:
        """It replaces those that it explains, which could not be shrunk as far."""
        for wider in [each for each in self.all if finding.explains(each)]:
            self.all.remove(wider)
            _remove(self.path_of(wider))
        self.all.append(finding)
        self.save(finding)

    def save(self, finding: Finding) -> None:
        # The comment shares the header's line, so that a departure's line number still holds.
        header, _, calls = finding.program.partition("\n")
        write_atomic(self.path_of(finding), f"{header}  # {finding.id}\n{calls}")
        if finding.reproducer.source:
            path = _reproducer_of(self.path_of(finding))
            # Its opening comment gives a command that compiles it, by the name of its file.
            source = finding.reproducer.source.replace(reproducer_file(finding.id), path.name)
            write_atomic(path, source)

    def avoided(self) -> list[list[str]]:
        return [sorted(each.standing.traits) for each in self.all if each.repeats]


def _reproducer_of(program: Path) -> Path:
    return program.with_name(reproducer_file(program.stem))


def _remove(program: Path) -> None:
    program.unlink(missing_ok=True)
    _reproducer_of(program).unlink(missing_ok=True)
