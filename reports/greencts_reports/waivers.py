"""Waiver files."""

from pathlib import Path

from .codec import from_json
from .files import read_text
from .model import FAILING, Report, Waiver


def load_waivers(path: Path | str) -> list[Waiver]:
    import yaml

    return from_json(list[Waiver], yaml.load(read_text(path), yaml.BaseLoader)["waivers"])


def draft_waivers(report: Report) -> str:
    import yaml

    drafts = [{"case": c.id, "reason": c.reason} for c in report.cases if c.status in FAILING]
    return yaml.safe_dump({"version": 1, "waivers": drafts})
