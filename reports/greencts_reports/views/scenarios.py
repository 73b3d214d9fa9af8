"""What each of a user's scenarios came to, in one line."""

from ..model import MEASURED, Case, Report, Status
from ..text import quantity


def _in_words(case: Case) -> str:
    split = case.observed.get("split") or case.observed.get("nearest split")
    if split is None or case.status not in MEASURED:
        return case.reason
    figures = ", ".join(
        f"{name.removesuffix(f' on {split}')} {quantity(each.value, each.unit)}"
        for name, each in case.measurements.items()
        if name.endswith(f" on {split}") or name == "background throughput"
    )
    opening = "Meets its target on" if case.status == Status.PASS else "Misses its target on"
    return f"{opening} {split}: {figures}."


def scenario_results(report: Report) -> list[tuple[Case, str]]:
    selected = report.selected_ids()
    return [(c, _in_words(c)) for c in report.cases if c.is_scenario() and c.id in selected]
