"""What the trials show: the cases that catch each defect, and the gaps on either side."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from greencts_reports import FAILING, InputError, Status, read_json
from greencts_runner.catalogue import Requirement

from .defects import Defect
from .kinds import failing_cells, kinds_in
from .trials import Result, Trial, Trials


@dataclass(frozen=True)
class Fate:
    defect: Defect
    catches: dict[str, Result]
    blocked: dict[str, Result]  # Cases that passed without the defect, and now judge nothing.
    in_own_suite: bool
    broad: bool  # More than half of the cases that passed no longer do. Never one of a kind.

    @classmethod
    def of(
        cls, defect: Defect, trial: Trial, cases: Sequence[Requirement], *, quick: bool
    ) -> "Fate":
        results = {each.id: trial.results[each.id] for each in cases if each.id in trial.results}
        spoilt = {name: each for name, each in results.items() if each.status != Status.PASS}
        catches = {name: each for name, each in spoilt.items() if each.status in FAILING}
        return cls(
            defect,
            catches,
            {name: each for name, each in spoilt.items() if name not in catches},
            any(each.suite == defect.suite and each.id in catches for each in cases),
            not defect.kind and not quick and 2 * len(spoilt) > len(results),
        )

    def cells(self, *, of_its_kind: bool) -> list[str]:
        """The cells that catch a defect of one kind: those that have that kind, or the others."""
        return [
            f"{case}: {name}"
            for case, result in self.catches.items()
            if result.cells
            for name, has_kind in failing_cells(self.defect.kind, result.cells)
            if has_kind == of_its_kind
        ]

    def to_json(self) -> dict[str, Any]:
        return asdict(self.defect) | {
            "caught_by": list(self.catches),
            "catches": _messages(self.catches),
            "blocked": _messages(self.blocked),
            "in_own_suite": self.in_own_suite,
            "broad": self.broad,
        }


@dataclass(frozen=True)
class Score:
    fates: list[Fate]
    judged: list[str]  # The must and should cases of the contracts that the profiles keep.
    never_failed: list[str]
    not_covered: list[str]  # The must and should cases of other contracts alone.
    unclean: dict[str, dict[str, Result]]  # By profile: what does not pass even with no defect.
    idle_kinds: list[str]  # Those on the axes with no defect that only their cells catch.

    @classmethod
    def of(cls, trials: Trials, cases: Sequence[Requirement]) -> "Score":
        fates = [
            Fate.of(defect, trial, cases, quick=trials.quick)
            for defect, trial in trials.defective.items()
        ]
        contracts = {trial.contract for trial in trials.clean.values()}
        # A crash or a hang may have come in the set-up, before any assertion.
        tripped = {
            name
            for fate in fates
            for name, result in fate.catches.items()
            if result.status == Status.FAIL and not fate.broad
        }
        judged = [each.id for each in cases if _holders(each) & contracts]
        unclean = {
            profile: {
                name: result
                for name, result in trial.results.items()
                if result.status not in (Status.PASS, Status.UNSUPPORTED)
            }
            for profile, trial in trials.clean.items()
        }
        results = [each for trial in trials.clean.values() for each in trial.results.values()]
        earned = {
            fate.defect.kind
            for fate in fates
            if fate.cells(of_its_kind=True) and not fate.cells(of_its_kind=False)
        }
        kinds = kinds_in(each.cells for each in results if each.cells)
        return cls(
            fates,
            judged,
            [name for name in judged if name not in tripped],
            [each.id for each in cases if _holders(each) and each.id not in judged],
            {profile: results for profile, results in unclean.items() if results},
            [kind for kind in kinds if kind not in earned],
        )

    @property
    def survivors(self) -> list[Fate]:
        return [each for each in self.fates if not each.catches]

    @property
    def caught_elsewhere(self) -> list[Fate]:
        return [each for each in self.fates if each.catches and not each.in_own_suite]

    @property
    def broad(self) -> list[Fate]:
        return [each for each in self.fates if each.broad]

    def to_json(self) -> dict[str, Any]:
        return {
            "defects": [each.to_json() for each in self.fates],
            "never_failed": self.never_failed,
            "not_covered": self.not_covered,
            "idle_kinds": self.idle_kinds,
            "unclean": {profile: _messages(results) for profile, results in self.unclean.items()},
        }


def load_catches(path: str) -> dict[str, list[str]]:
    """From a saved score: the cases that catch each defect."""
    try:
        catches = {each["name"]: each["caught_by"] for each in read_json(path)["defects"]}
        if all(isinstance(name, str) and isinstance(ids, list) for name, ids in catches.items()):
            return catches
    except (KeyError, TypeError):
        pass
    raise InputError(f"{path}: is not what `greencts mutate --out` writes")


def _holders(case: Requirement) -> set[str]:
    return {contract for contract, held in case.levels.items() if held["level"] != "observe"}


def _messages(results: dict[str, Result]) -> list[dict[str, str]]:
    return [
        {"case": name, "status": each.status.value, "message": each.reason}
        for name, each in results.items()
    ]
