"""Everything that one run is asked to do."""

import dataclasses
import json
import shlex
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from .supervisor import Policy
from .target import Target


@dataclass(frozen=True)
class Plan:
    target: Target
    policy: Policy
    out: str
    selected: list[str]  # Case ids, in running order.
    suite_version: str
    suite_commit: str = ""
    program: str = "greencts"
    other_options: list[str] = field(default_factory=list)  # For the selection and release gate.
    resume: bool = False
    started: float = field(default_factory=time.time)
    label: str = ""
    scenario_files: list[str] = field(default_factory=list)
    pytest_command: str = ""  # If the user's own pytest makes the run.

    def whole_command(self) -> str:
        return self.pytest_command or self.command(self.other_options)

    def command(self, options: Sequence[str]) -> str:
        """A command that runs on the same target in the same way. It leaves `out` alone."""
        words = [self.program, "run", *self.target.options()]
        words += [word for path in self.scenario_files for word in ("--scenario", path)]
        if self.policy.timeout != Policy.timeout:
            words += ["--timeout", f"{self.policy.timeout:g}"]
        if self.policy.repeat != Policy.repeat:
            words += ["--repeat", str(self.policy.repeat)]
        if self.policy.isolate:
            words.append("--isolate")
        if self.policy.point:
            options = [*options, "--point", self.policy.point]
        return shlex.join([*words, *options])

    def for_device(self, index: int) -> "Plan":
        target = dataclasses.replace(self.target, device=index)
        return dataclasses.replace(self, target=target, out=f"{self.out}/device-{index}")

    def to_text(self) -> str:
        return json.dumps(dataclasses.asdict(self))

    @classmethod
    def from_text(cls, text: str) -> "Plan":
        fields = json.loads(text)
        parts = {"target": Target(**fields["target"]), "policy": Policy(**fields["policy"])}
        return cls(**fields | parts)
