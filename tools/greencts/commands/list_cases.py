"""greencts list"""

import argparse
import json

from greencts_reports import ExitStatus, InputError
from greencts_runner.errors import IncompleteError

from ..installation import Installation
from ..mutation.score import load_catches
from ..options import add_selection_options, catalogue_from, not_empty, select
from ..requirements_page import levels_in_words, requirements_page
from ..terminal import deliver


def add_arguments(parser: argparse.ArgumentParser) -> None:
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="with each contract's level and source")
    form.add_argument("--markdown", action="store_true", help="as docs/requirements.md has them")
    parser.add_argument(
        "--catches",
        type=not_empty,
        metavar="FILE",
        help="with --markdown: name each case's defects, from the file of `mutate --out`",
    )
    parser.add_argument(
        "--contract", type=not_empty, metavar="NAME|FILE", help="give this contract's levels alone"
    )
    add_selection_options(parser)


def run(arguments: argparse.Namespace, installation: Installation) -> int:
    if arguments.catches and not arguments.markdown:
        raise InputError("--catches needs --markdown")
    catalogue = catalogue_from(arguments, installation, arguments.contract)
    selected = select(arguments, catalogue)
    chosen = [each for each in catalogue.requirements if each.id in selected]
    if not chosen:
        raise IncompleteError("no case is selected")
    if arguments.json:
        cases = [case for case in catalogue.listing["cases"] if case["id"] in selected]
        deliver(json.dumps(catalogue.listing | {"cases": cases}, indent=1))
    elif arguments.markdown:
        catches = load_catches(arguments.catches) if arguments.catches else None
        deliver(requirements_page(chosen, catalogue.contracts, catches))
    else:
        for each in chosen:
            levels = levels_in_words(each, catalogue.contracts)
            deliver(f"{each.id}  [{levels or 'not held'}]\n    {each.requirement}")
    return ExitStatus.GOOD
