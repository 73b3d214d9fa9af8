"""What two reports have in common, which decides what a difference between them can prove."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from .model import DRIVER_DIGEST, Implementation, Report, Status
from .noise import DEFAULT_THRESHOLD
from .text import counted

_SHAPE = ("Compute capability", "MP count", "L2 cache")
_MEMORY_TOLERANCE = 0.05  # Each driver keeps another amount for itself.


@dataclass(frozen=True)
class Footing:
    same_suite: bool = True  # One version and one commit.
    same_contract: bool = True
    same_device: bool = True
    same_driver_version: bool = True
    contract_loses_cases: bool = False  # It changed, and not to a later one of the same vendor.
    owes_old_cases: bool = True  # A case that only the baseline has is lost, not withdrawn.
    owes_new_cases: bool = False  # The same, of one that only the new report has.
    enforced: Collection[str] = ()
    threshold: float = DEFAULT_THRESHOLD


def _memory(tested: Implementation) -> int:
    found = re.match(r"\d{1,20}", tested.properties.get("Global memory", ""))
    return int(found[0]) if found else 0


def same_device(old: Implementation, new: Implementation) -> bool:
    """Either its name or its hardware says so, since a driver can change what it reports."""
    if (old.device, old.profile) == (new.device, new.profile):
        return True
    shapes = {tuple(each.properties.get(name) for name in _SHAPE) for each in (old, new)}
    return len(shapes) == 1 and abs(_memory(old) - _memory(new)) < _MEMORY_TOLERANCE * _memory(old)


def _same_contract(old: Implementation, new: Implementation) -> bool:
    """Reports of release 0.1.0 have no digest."""
    digests = {old.contract_digest, new.contract_digest} - {""}
    same_name = (old.contract, old.contract_published) == (new.contract, new.contract_published)
    return same_name and len(digests) <= 1


def _succeeds(old: Implementation, new: Implementation) -> bool:
    """Whether the new contract is a published one of the same vendor, and no older."""
    found = [re.fullmatch(r"(.*)-(\d{1,9})\.(\d{1,9})", each.contract) for each in (old, new)]
    if not (new.contract_published and found[0] and found[1]):
        return new.contract_published and old.contract == new.contract
    before, after = ((int(each[2]), int(each[3])) for each in found if each)
    return found[0][1] == found[1][1] and before <= after


def _commit(report: Report) -> str:
    return report.runs[-1].suite_commit if report.runs else ""


def _commits_differ(old: Report, new: Report) -> bool:
    return len({_commit(old), _commit(new)} - {""}) > 1


def footing_of(old: Report, new: Report, threshold: float) -> Footing:
    before, after = old.implementation, new.implementation
    same_version = old.suite_version == new.suite_version
    same_contract = _same_contract(before, after)
    return Footing(
        same_suite=same_version and not _commits_differ(old, new),
        same_contract=same_contract,
        same_device=same_device(before, after),
        same_driver_version=before.driver_version == after.driver_version,
        contract_loses_cases=before.adapter == after.adapter
        and not (same_contract or _succeeds(before, after)),
        owes_old_cases=same_version or new.missing_cases() > 0,
        owes_new_cases=old.missing_cases() > 0 or bool(before.unavailable),
        enforced=new.enforced,
        threshold=threshold,
    )


def _device(tested: Implementation) -> str:
    return tested.device + (f" (profile {tested.profile})" if tested.profile else "")


def notes_on(old: Report, new: Report, footing: Footing) -> Iterator[str]:
    """What a reader should know of how the two runs differ."""
    before, after = old.implementation, new.implementation
    if before.unavailable:
        yield f"The baseline's run could not start: {before.unavailable}"
    if before.unavailable or after.unavailable:
        return
    shared = "so only what they share is compared"
    device = (
        "but the hardware is the same" if footing.same_device else f"{shared}, and no measurement"
    )
    contract = (
        "so what the new one does not hold is lost" if footing.contract_loses_cases else shared
    )
    for subject, first, second, consequence in (
        ("devices", _device(before), _device(after), device),
        ("MP counts", before.mp_count, after.mp_count, "which moves measurements"),
        ("adapters", before.adapter, after.adapter, shared),
        ("contracts", before.contract, after.contract, contract),
        ("suite versions", old.suite_version, new.suite_version, shared),
    ):
        if first != second:
            yield f"The {subject} differ ({first} and {second}), {consequence}."
    if before.contract == after.contract and not footing.same_contract:
        yield f"The contracts are both named {before.contract}, but their contents differ."
    if old.suite_version == new.suite_version and _commits_differ(old, new):
        yield (
            f"The suite's commits differ ({_commit(old)} and {_commit(new)}), so its cases may too."
        )
    old_settings, new_settings = old.settings(), new.settings()
    digests = {each.pop(DRIVER_DIGEST, "") for each in (old_settings, new_settings)} - {""}
    if len(digests) > 1 and footing.same_driver_version:
        yield "The driver files differ, though they give the same version."
    for name in old_settings | new_settings:
        first, second = old_settings.get(name, "unset"), new_settings.get(name, "unset")
        if first != second:
            yield f"The setting {name} differs ({first} and {second})."
    if skipped := sum(case.status == Status.NOT_RUN for case in old.cases):
        yield f"The baseline did not run {skipped} of its {len(old.cases)} cases."
    if missing := old.missing_cases():
        yield f"The baseline lacks {counted(missing, 'case')} of its suite."
    yield from (f"In the baseline: {correction}" for correction in old.corrections)
