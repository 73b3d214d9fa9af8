"""Parses the command line, and turns errors and signals into exit statuses."""

import argparse
import importlib
import signal
import sys
from collections.abc import Sequence

from greencts_reports import ExitStatus, InputError, did_you_mean
from greencts_runner.errors import IncompleteError, our_fault
from greencts_runner.interrupts import interrupt_on_signals
from greencts_runner.streams import write_quietly

from .installation import Installation
from .names import known_name
from .terminal import complain, deliver, prepare_streams

# Each names its module in `commands`, which has add_arguments(parser) and run(arguments,
# installation). Only the module that is asked for is imported. No summary hides a command.
COMMANDS = {
    "run": ("run", "test an implementation and write its reports"),
    "explore": ("explore", "run generated programs, and shrink those that go wrong"),
    "replay": ("replay", "run one program against the model"),
    "list": ("list_cases", "print the requirements"),
    "devices": ("devices", "show what can be tested here, or why not"),
    "report": ("report", "render one report, or several side by side"),
    "compare": ("compare", "the release gate: hold a new report to an old one"),
    "draft-waivers": ("draft_waivers", "draft waivers for a report's failures"),
    "mutate": ("mutate", "test the suite: run it against each seeded defect"),
    "new-adapter": ("new_adapter", "write a vendor's starting point"),
    "ctest": ("ctest", ""),
}
_EXIT_STATUSES = """exit status:
  0  good
  1  not conformant, or regressed
  2  bad usage or input
  3  incomplete: no device, interrupted, nothing judged, or evidence lost since the baseline"""


def _top_parser(installation: Installation) -> argparse.ArgumentParser:
    listing = "".join(f"  {name:<15}{text}\n" for name, (_, text) in COMMANDS.items() if text)
    parser = argparse.ArgumentParser(
        prog="greencts",
        usage="greencts [--help] [--version] [--prefix] COMMAND [options]",
        description=f"The conformance test suite for GPU green contexts.\n\ncommands:\n{listing}",
        epilog=_EXIT_STATUSES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"greencts {installation.version}")
    parser.add_argument("--prefix", action="store_true", help="show the folder for GreenCTS_ROOT")
    return parser


def _dispatch(words: Sequence[str], installation: Installation) -> int:
    if not words or words[0].startswith("-"):
        top = _top_parser(installation)
        if top.parse_known_args(words[:1])[0].prefix:
            deliver(str(installation.prefix))
            return ExitStatus.GOOD
        top.print_help(sys.stderr)
        return ExitStatus.BAD_INPUT
    shown = [name for name, (_, summary) in COMMANDS.items() if summary]
    name = words[0] if words[0] in COMMANDS else known_name("command", words[0], shown)
    module, summary = COMMANDS[name]
    command = importlib.import_module(f"{__package__}.commands.{module}")
    parser = argparse.ArgumentParser(
        prog=f"greencts {name}",
        description=summary.capitalize(),
        epilog=_EXIT_STATUSES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    command.add_arguments(parser)
    arguments, unknown = parser.parse_known_args(words[1:])
    if unknown:
        options = [word for word in parser.format_help().split() if word.startswith("--")]
        advice = did_you_mean(unknown[0].partition("=")[0], options)
        raise InputError(f"{name} does not take '{unknown[0]}'{advice}")
    return int(command.run(arguments, installation))


def main(installation: Installation, words: Sequence[str] | None = None) -> int:
    # An ignored SIGCHLD, which can be inherited, would hide how each worker ended.
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    prepare_streams()
    try:
        with interrupt_on_signals():
            return _dispatch(sys.argv[1:] if words is None else words, installation)
    except InputError as error:
        complain(str(error))
        return ExitStatus.BAD_INPUT
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return ExitStatus.BAD_INPUT
    except IncompleteError as error:
        complain(str(error))
        return ExitStatus.INCOMPLETE
    except KeyboardInterrupt:
        complain("interrupted")
        return ExitStatus.INCOMPLETE
    except Exception as error:
        # Python's own exit status, 1, would say that the driver failed.
        complain(our_fault(error))
        return ExitStatus.INCOMPLETE
    finally:
        # What argparse left unflushed would otherwise fail at exit, and change the status.
        for stream in (sys.stdout, sys.stderr):
            write_quietly(stream, "")
