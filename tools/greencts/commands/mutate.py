"""greencts mutate"""

import argparse
import json
import os
import sys
from dataclasses import asdict
from pathlib import Path

from greencts_reports import ExitStatus, InputError, write_atomic
from greencts_runner.catalogue import load_catalogue
from greencts_runner.errors import IncompleteError
from greencts_runner.streams import StatusLine
from greencts_runner.supervisor import Policy

from ..installation import Installation
from ..mutation.defects import Defect, load_defects
from ..mutation.score import Score
from ..mutation.text import defect_text, score_text
from ..mutation.trials import Trials
from ..names import known_names
from ..options import not_empty, number_above, whole_number
from ..terminal import show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("which defects (default: all)").add_argument
    add("--defect", action="append", default=[], metavar="NAME", help="repeat it, or use commas")
    add("--suite", action="append", default=[], metavar="NAME", help="those about this suite")
    add = parser.add_argument
    add("--list", action="store_true", help="print the defects, and run nothing")
    add("--json", action="store_true", help="print JSON in place of text")
    add("--out", type=not_empty, metavar="FILE", help="also write the score there, as JSON")
    add("--messages", action="store_true", help="print what each catch said")
    add(
        "--strict",
        action="store_true",
        help="exit 1 on any gap, such as a case that no defect trips, and not only on a survivor",
    )
    add("--quick", action="store_true", help="only seek one catch of each, in its own suite")
    add(
        "--jobs",
        type=whole_number(1, 256),
        default=len(os.sched_getaffinity(0)),
        metavar="N",
        help="workers at a time (default: one for each core)",
    )
    add(
        "--timeout",
        type=number_above(0),
        default=Policy.timeout,
        metavar="SECONDS",
        help="for each case (default: %(default)g)",
    )


def run(arguments: argparse.Namespace, installation: Installation) -> int:
    known = load_defects(installation)
    defects = _select(arguments, known)
    if not defects:
        raise IncompleteError("no defect is selected")
    if arguments.list:
        listing = json.dumps([asdict(each) for each in defects], indent=1)
        show(listing if arguments.json else "\n".join(map(defect_text, defects)))
        return ExitStatus.GOOD
    if arguments.out:
        _check_writable(Path(arguments.out))

    catalogue = load_catalogue(installation.worker)
    trials = Trials(
        installation.worker,
        catalogue.running_order(),
        arguments.jobs,
        arguments.timeout,
        quick=arguments.quick,
    )
    status_line = StatusLine(sys.stderr)
    trials.run(defects, lambda done: status_line.show(f"{done} of {len(defects)} defects"))
    status_line.show("")
    score = Score.of(trials, catalogue.requirements)

    whole = defects == known and not arguments.quick
    as_json = json.dumps(score.to_json(), indent=1)
    show(as_json if arguments.json else score_text(score, messages=arguments.messages, whole=whole))
    if arguments.out:
        write_atomic(arguments.out, as_json + "\n")
    gaps = (
        score.caught_elsewhere
        or score.broad
        or score.unclean
        or (whole and (score.never_failed or score.idle_kinds))
    )
    return ExitStatus.FAILED if score.survivors or (arguments.strict and gaps) else ExitStatus.GOOD


def _select(arguments: argparse.Namespace, known: list[Defect]) -> list[Defect]:
    spelt = [text.replace("-", "_") for text in arguments.defect]
    named = known_names("defect", spelt, [each.name for each in known])
    suites = known_names("suite", arguments.suite, sorted({each.suite for each in known}))
    if not named and not suites:
        return known
    return [each for each in known if each.name in named or each.suite in suites]


def _check_writable(path: Path) -> None:
    """Before the run, which takes minutes."""
    if path.is_dir():
        raise InputError(f"{path}: is a folder, and --out takes a file")
    path.parent.mkdir(parents=True, exist_ok=True)
