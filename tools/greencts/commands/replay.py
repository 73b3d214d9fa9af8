"""greencts replay"""

import argparse

from greencts_reports import FAILING, ExitStatus, InputError, caveats, one_line, read_text
from greencts_runner.device_lock import supervise_in_turn
from greencts_runner.errors import IncompleteError
from greencts_runner.exploring.rig import THOROUGH, IllegalProgramError, Rig
from greencts_runner.supervisor import Policy

from ..installation import Installation
from ..options import execution_target
from ..program_options import add_program_options
from ..terminal import show

_MAX_BYTES = 1 << 20
_MOST_CALLS = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("program", metavar="FILE.gcts", help="see docs/programs.md")
    add_program_options(parser)


def run(arguments: argparse.Namespace, installation: Installation) -> int:
    text = read_text(arguments.program, _MAX_BYTES)
    target = execution_target(arguments, installation)
    with supervise_in_turn(target, Policy(), show) as supervisor:
        rig = Rig(supervisor.pool, arguments.timeout)
        try:
            standing = rig.check(text)
        except IllegalProgramError as error:
            raise InputError(f"{arguments.program}: {error}") from error
        played = rig.play(text, THOROUGH)
    show("\n".join(caveats([rig.implementation])))
    if played.unjudged:
        raise IncompleteError(f"{arguments.program}: not judged: {played.unjudged}")
    departure = played.departure
    if departure is None:
        if played.disturbed:
            raise IncompleteError(f"{arguments.program}: a gate expired before it was opened")
        show(f"{arguments.program}: the driver did as the model says.")
        return ExitStatus.GOOD
    show(f"{departure.status.upper()} {arguments.program}: {one_line(departure.reason)}")
    show(f"    level: {standing.level} ({one_line(standing.source)})")
    show("    last driver calls:")
    show("\n".join(f"      - {one_line(call)}" for call in departure.calls[-_MOST_CALLS:]))
    return ExitStatus.FAILED if departure.status in FAILING else ExitStatus.INCOMPLETE
