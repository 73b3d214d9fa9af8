"""The Jinja2 environment: what a template may use, and how values are made safe."""

import base64
import functools
import hashlib
import os
import re
from pathlib import Path

import jinja2
from markupsafe import Markup, escape

from .. import harm, model, promises, text, verdicts
from ..reproducers import reproducer_file
from . import charts, drawing, gate_words, heat_map, matrix, tallies, wording
from .cell_grid import grid_of
from .scenarios import scenario_results

_TEMPLATES = Path(__file__).with_name("templates")


def _finalize(value: object) -> object:
    """Every value passes through here before it is escaped."""
    is_plain = isinstance(value, str) and not isinstance(value, Markup)
    return text.printable(str(value)) if is_plain else value


def _anchor(case_id: str) -> str:
    """A case's fragment, which needs no quoting and cannot be taken for a section's."""
    spelt = re.sub(r"[^A-Za-z0-9_.]", lambda found: f"-{ord(found[0]):x}-", case_id)
    return spelt if "." in spelt else f"case.{spelt}"


def _breakable(words: str) -> Markup:
    """Lets a long identifier wrap after its underscores."""
    return escape(text.printable(words)).replace("_", Markup("_<wbr>"))


def _compiled_templates() -> jinja2.BytecodeCache | None:
    """Compiling them is half of a short command, and GreenCTS's own scripts start hundreds."""
    folder = os.environ.get("GREENCTS_TEMPLATE_CACHE")
    return jinja2.FileSystemBytecodeCache(folder, f"{jinja2.__version__}-%s") if folder else None


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        bytecode_cache=_compiled_templates(),
        autoescape=True,
        finalize=_finalize,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        anchor=_anchor,
        arrows=lambda words: words.replace(" -> ", " → "),
        breakable=_breakable,
        counted=text.counted,
        heading=wording.heading,
        number=text.number,
        printable=text.printable,
        quantity=text.quantity,
        ratio=text.ratio,
        reproducer_file=reproducer_file,
        scorecard=promises.scorecard,
        shortened=text.shortened,
        squares_of=heat_map.squares_of,
    )
    environment.tests["web_address"] = re.compile(r"https?://[!-~]+", re.IGNORECASE).fullmatch
    script, style = ((_TEMPLATES / name).read_text("utf-8") for name in ("filters.js", "page.css"))
    environment.globals.update(
        charts=charts,
        chart_width=drawing.WIDTH,
        gate_words=gate_words,
        grid_of=grid_of,
        harm=harm,
        heat_map=heat_map,
        scenario_results=scenario_results,
        matrix=matrix,
        promises=promises,
        model=model,
        tallies=tallies,
        verdicts=verdicts,
        wording=wording,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        style=style,
    )
    return environment


def compile_templates() -> None:
    for name in _environment().list_templates(["html"]):
        _environment().get_template(name)


def render(name: str, **values: object) -> str:
    return _environment().get_template(name).render(values)
