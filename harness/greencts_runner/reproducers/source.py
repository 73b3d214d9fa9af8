"""Makes a transcript into the text of a program."""

import itertools
import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

from greencts_reports.text import one_line

from .calls import Call
from .dialect import Dialect
from .program import (
    ROUND_END,
    ROUND_START,
    THREAD_END,
    VARIABLE,
    Program,
    Statement,
    string_literal,
)
from .replay import Replay
from .transcript import Event, NoReproducerError, Transcript
from .verdict import add_verdict, is_hang

_MOST_STATEMENTS = 3000
_WIDTH = 100
_HEADERS = ("signal.h", "stdio.h", "stdlib.h", "string.h", "time.h", "unistd.h")
_ABOUT_THE_DEVICE = {
    "blocks_per_mp",
    "device_count",
    "device_properties",
    "device_resource",
    "memory_info",
    "priority_range",
    "shared_memory_limit",
}
_SPLITS = {"split_by_count", "split_structured", "split_in_domains"}
_ABOUT_RESOURCES = {*_SPLITS, "device_resource", "green_resource", "generate_desc"}
_LAUNCHES = {"launch", "graph_launch"}
_FEW_SPLITS = 4


def write_source(
    transcript: Transcript, dialect: Dialect, file: str, about: Sequence[str], *, racy: bool = False
) -> str:
    """`about` gives the first paragraphs of the opening comment."""
    replay = Replay(transcript, dialect)
    replay.follow()
    judged = add_verdict(replay)
    if racy:
        _judge_every_call(replay)
    _mark_optional(replay, judged)
    _spell_calls(replay)
    statements = replay.program.needed()
    kept = {id(each) for each in statements}
    for call in replay.calls:
        if id(call.statement) in kept:
            call.spelt()
    lines = list(_lines(statements, replay.program, transcript.main_thread))
    if len(lines) > _MOST_STATEMENTS:
        raise NoReproducerError(f"it would take {len(lines)} statements, too many to read")

    declarations, body = replay.program.named("".join(f"  {line}\n" for line in lines))
    opening = "  in_many_processes();\n" * racy + "  watch_signals();\n"
    helpers = dialect.helpers_for(f"{opening} {' '.join(declarations)} {body}")
    lacking = "".join(
        f'  if (!{name}) give_up("the driver lacks {name}");\n'
        for name in dialect.weak
        if name in helpers
    )
    includes = [f"#include <{name}>" for name in _HEADERS]
    definitions = "".join(dialect.helpers[name] for name in helpers)
    includes += dict.fromkeys(re.findall(r"^#include .*", definitions, re.MULTILINE))
    expected, observed = _claim(transcript.ending)
    command = " ".join(
        [
            dialect.compile.replace("$file", file),
            *(dialect.options[each] for each in helpers if each in dialect.options),
        ]
    )
    start = "\n".join(
        [
            *sorted(includes),
            "",
            dialect.opening,
            *replay.program.preamble,
            re.sub(r"^#include .*\n", "", definitions, flags=re.MULTILINE),
            *(textwrap.fill(each, _WIDTH, subsequent_indent="    ") for each in declarations),
            f"\nint main() {{\n{opening}",
        ]
    )
    paragraphs = [*about, f"Expected: {expected}", f"Observed: {observed}", dialect.notice]
    return "".join(
        [
            *(_comment(each) for each in paragraphs if each),
            f"//\n//   {command} && ./a.out\n//\n",
            "// Exit status: 1 while the fault is there, 0 once it is mended, 2 if set-up fails.\n",
            dialect.renamed(start),
            f"  puts({string_literal('expected: ' + one_line(expected))});\n",
            dialect.renamed(f"{lacking}\n{body}}}\n"),
        ]
    )


def _claim(ending: Event) -> tuple[str, str]:
    """What was expected, and what was observed."""
    if ending["is"] == "died":
        fate = "it hung" if is_hang(ending) else f"the process died of signal {ending['signal']}"
        return "the last call returns", fate
    place = f" ({ending['point']})" if ending["point"] else ""
    subject = f"{ending['subject']}: " if ending["subject"] else ""
    return f"{subject}{ending['expected']}{place}", ending["observed"]


def _comment(text: str) -> str:
    """A backslash at the end of a line would carry the comment on, so none is left there."""
    lines = textwrap.wrap(one_line(text), _WIDTH - 3, break_on_hyphens=False)
    ends = ("\\", "??/")
    return "".join(f"// {line}{'.' if line.endswith(ends) else ''}\n" for line in lines)


def _judge_every_call(replay: Replay) -> None:
    """A race may strike in an earlier call than it did while it was recorded."""
    if replay.transcript.events[-1].get("accepted") == ["SUCCESS"]:
        for call in replay.calls:
            call.mark = "judged" if call.mark == "required" else call.mark


def _mark_optional(replay: Replay, judged: Call | None) -> None:
    """Leaves out only calls that cannot have brought the fault about, where nothing uses them."""
    calls = replay.calls
    later_uses = {
        name
        for each in replay.program.statements
        if not each.optional
        for name in VARIABLE.findall(each.text)
    }
    later_uses.update(
        name
        for call in calls
        for name in VARIABLE.findall(call.text)
        if name not in call.statement.makes
    )
    unused = [
        call
        for call in calls
        if call.name in _SPLITS and later_uses.isdisjoint(call.statement.makes)
    ]
    optional = [call for call in calls if call.name in _ABOUT_THE_DEVICE]
    if len(unused) > _FEW_SPLITS:
        optional += [call for call in calls if call.name in _SPLITS]
    last = judged or next((call for call in reversed(calls) if not call.gives_nothing_back), None)
    if last is not None and last.name in _ABOUT_RESOURCES:
        sweeping = {*_ABOUT_RESOURCES, "green_create", "green_destroy"}
        for point in replay.ended_points:
            if all(call.name in sweeping for call in point):
                optional += point
    for call in optional:
        if call.name == "green_destroy":
            call.statement.ends = "".join(VARIABLE.findall(call.text))
        else:
            call.statement.optional = True


def _spell_calls(replay: Replay) -> None:
    """A program stops where the case would have, had a call or a wait gone otherwise."""
    for call, following in itertools.zip_longest(replay.calls, replay.calls[1:]):
        makes = call.statement.makes
        feeds_a_required_call = (
            following
            and following.mark == "required"
            and any(name in following.text for name in makes)
        )
        arguments = call.text
        if call.code != "SUCCESS":
            guard = ""
        elif call.own_test:
            guard, arguments = "JUDGE_REFUSAL_BY", f"{call.own_test}, {call.text}"
        elif call.mark == "judged":
            guard = "JUDGE_REFUSAL"
        elif call.mark == "required" or (not call.mark and feeds_a_required_call):
            guard = "NEED"
        elif call.name in _LAUNCHES:
            guard = "MAY_REFUSE"
        else:
            guard = "MAY_REFUSE" if makes and not call.gives_nothing_back else ""
        call.statement.text = f"{guard}({arguments});" if guard else f"{call.text};"
    for poll in replay.polls:
        if poll.mark == "required":
            poll.statement.text = (
                f'if (!{poll.text}) give_up("work did not get as far as it should");'
            )
        elif poll.mark == "only_if_faulty":
            poll.statement.text = (
                f'if (!{poll.text}) puts("observed: it stayed pending"), verdict(true);'
            )


def _lines(statements: list[Statement], program: Program, main_thread: int) -> Iterator[str]:
    working = {each.thread for each in statements if each.text != THREAD_END}
    turns = [
        (thread, [each.text for each in group])
        for thread, group in itertools.groupby(
            (each for each in statements if each.thread in working), key=lambda each: each.thread
        )
    ]
    counts = Counter(thread for thread, _ in turns)
    names: dict[int, str] = {}
    for thread, texts in turns:
        own = list(_folded([text for text in texts if text != THREAD_END]))
        if thread == main_thread:
            yield from own
            continue
        runs_once = counts[thread] == 1 and (THREAD_END in texts or texts is turns[-1][1])
        if not runs_once and thread not in names:
            names[thread] = program.variable("thread", "Thread")
        if own:
            yield "on_new_thread([] {" if runs_once else f"{names[thread]}.run([] {{"
            yield from (f"  {line}" for line in own)
            yield "});"
        if THREAD_END in texts and not runs_once:
            yield f"{names[thread]}.end();"


def _folded(texts: list[str]) -> Iterator[str]:
    indent = ""
    for text, repeats in itertools.groupby(texts):
        count = len(list(repeats))
        indent = "" if text == ROUND_END else indent
        yield indent + (text if count == 1 else f"for (int i = 0; i < {count}; ++i) {text}")
        indent = "  " if text == ROUND_START else indent
