"""What one check found."""

from __future__ import annotations

from dataclasses import dataclass

HELD, WRONG, NOT_CHECKED = "held", "WRONG", "not checked"


@dataclass
class Finding:
    name: str
    outcome: str
    detail: str
    next_step: str = ""
    evidence: str = ""

    def sentence(self) -> str:
        return " ".join(filter(None, (self.detail, self.next_step)))
