"""greencts list"""

import argparse
import json

from greencts_reports import ExitStatus
from greencts_runner.catalogue import load_catalogue
from greencts_runner.errors import IncompleteError

from ..installation import Installation
from ..options import add_selection_options, select
from ..requirements_page import levels_in_words, requirements_page
from ..terminal import show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="with each contract's level and source")
    form.add_argument("--markdown", action="store_true", help="as docs/requirements.md has them")
    add_selection_options(parser)


def run(arguments: argparse.Namespace, installation: Installation) -> int:
    catalogue = load_catalogue(installation.worker)
    selected = select(arguments, catalogue)
    chosen = [each for each in catalogue.requirements if each.id in selected]
    if not chosen:
        raise IncompleteError("no case is selected")
    if arguments.json:
        cases = [case for case in catalogue.listing["cases"] if case["id"] in selected]
        show(json.dumps(catalogue.listing | {"cases": cases}, indent=1))
    elif arguments.markdown:
        show(requirements_page(chosen, catalogue.contracts))
    else:
        for each in chosen:
            levels = levels_in_words(each, catalogue.contracts)
            show(f"{each.id}  [{levels}]\n    {each.requirement}")
    return ExitStatus.GOOD
