"""What is under test, and the options that select it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ADAPTER_PREFIX = "libgreencts-adapter-"


@dataclass(frozen=True)
class Target:
    worker: str
    adapter: str = "reference"
    driver: str | None = None
    profile: str | None = None
    defect: str | None = None
    device: int = 0
    seed: int = 0
    contract: str | None = None
    time_scale: int = 1
    scenarios: Sequence[str] = ()  # As load_scenarios gives them.

    @property
    def is_emulated(self) -> bool:
        """As far as the options tell: only a started driver knows for sure."""
        return self.adapter == "reference" or self.driver == "emulated"

    @property
    def adapter_library(self) -> str:
        built = Path(self.worker).parent.parent / "lib" / f"{ADAPTER_PREFIX}{self.adapter}.so"
        return str(built) if built.exists() else self.adapter

    def options(self) -> list[str]:
        """The options, which the worker and `greencts run` spell alike."""
        values = {
            "--adapter": self.adapter,
            "--driver": self.driver,
            "--profile": self.profile,
            "--defect": self.defect,
            "--contract": self.contract,
            "--device": self.device or None,
            "--seed": self.seed or None,
            "--time-scale": self.time_scale if self.time_scale != 1 else None,
        }
        return [str(word) for pair in values.items() if pair[1] is not None for word in pair]


def scenario_options(scenarios: Sequence[str]) -> list[str]:
    return [f"--scenario={each}" for each in scenarios]
