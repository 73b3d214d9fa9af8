"""Ends the program with a test of what the case found wrong."""

import math
import re
import signal

from .calls import Call
from .program import ROUND_END, ROUND_START, Statement, number_literal, pattern_of
from .replay import QUERIES, Poll, Replay, Sight, Survey
from .transcript import Event, NoReproducerError

_HANG_SECONDS = 10
_MOST_SURVEYS = 4
_GATE_EXPIRED = 3
_UNLINKED = "the case judges a value that it works out for itself"


def add_verdict(replay: Replay) -> Call | None:
    """Returns the call whose result is judged, if that is the test."""
    transcript, last = replay.transcript, replay.transcript.events[-1]
    if transcript.ending["is"] == "died":
        return _survival(replay)
    judged = _judge_code(replay, last) if last["form"] == "code" else None
    test = f"accepted(SHOW({judged.spelt()}))" if judged else _TESTS[last["form"]](replay, last)
    gates = [at for at in transcript.gates if at in replay.speller.gate_words]
    if not gates:
        replay.objects.say(f"verdict({test});")
        return judged
    holds = replay.program.variable("is_right", "bool")
    replay.objects.say(f"{holds} = {test};")
    for at in gates:
        state = f"word({replay.objects.address(at)})"
        replay.objects.say(f'if ({state} == {_GATE_EXPIRED}) give_up("a gate ran out of time");')
    replay.objects.say(f"verdict({holds});")
    return judged


def is_hang(ending: Event) -> bool:
    """The runner ends a worker that gives no answer with SIGTERM."""
    return ending.get("signal") == signal.SIGTERM


def _survival(replay: Replay) -> Call:
    call = replay.calls.pop()
    if is_hang(replay.transcript.ending):
        replay.objects.say(f"signal(SIGALRM, hung), alarm({_HANG_SECONDS});")
    replay.objects.say(f"SHOW({call.spelt()});")
    replay.objects.say("verdict(true);")
    return call


def _judge_code(replay: Replay, check: Event) -> Call:
    """Takes the call, and whatever came after it, out of the program."""
    call = replay.latest_call(check["call"])
    if call is None:
        raise NoReproducerError("the case judges a call that it made while waiting")
    statements, code = replay.program.statements, replay.dialect.code
    del statements[next(i for i, each in enumerate(statements) if each is call.statement) :]
    del replay.calls[next(i for i, each in enumerate(replay.calls) if each is call) :]
    replay.objects.thread = call.statement.thread
    test = _is_one_of(replay, check["accepted"])
    if call.mark == "may_be_refused" and call.code != "SUCCESS":
        test = f"result == {code('SUCCESS')} || ({test})"
    replay.program.preamble.append(f"bool accepted(Result result) {{ return {test}; }}\n")
    if not {"SUCCESS", "NOT_READY"} & set(check["accepted"] or []):
        by_call = {"*": check["accepted"]} | check["by_call"]
        for earlier in reversed(replay.calls):
            if earlier.mark or earlier.gives_nothing_back or earlier.code != "SUCCESS":
                break
            earlier.mark = "judged"
            own = by_call.get(earlier.name, by_call["*"])
            if own != check["accepted"]:
                spelt = own and [name for name in own if name in replay.dialect.codes]
                earlier.own_test = _is_one_of(replay, spelt)
    return call


def _is_one_of(replay: Replay, names: list[str] | None) -> str:
    """None stands for any error."""
    code = replay.dialect.code
    if names is None:
        return f"result != {code('SUCCESS')} && result != {code('NOT_READY')}"
    return " || ".join(f"result == {code(name)}" for name in names)


def _between(value: str, low: float | None, high: float | None) -> str:
    least = None if low is None else math.ceil(low)
    most = None if high is None else math.floor(high)
    if least is not None and most is not None and least != most:
        return f"is_between({value}, {number_literal(least)}, {number_literal(most)})"
    if least is not None:
        return f"{value} {'>=' if most is None else '=='} {number_literal(least)}"
    return f"{value} <= {most}"


def _judged_sight(replay: Replay, value: float, *, may_be_word: bool = True) -> Sight:
    """Where the judged value came from. Nothing is guessed among several that have it."""
    named = re.findall(r"\w+", replay.transcript.ending["source"])
    same = [
        each
        for each in replay.sights
        if each.value == value and (may_be_word or each.kind != "word")
    ]
    recent = [each for each in same if each.line >= replay.last_call_line]
    recent = [each for each in recent if each.kind in named or [each.label] == named[-1:]] or recent
    just_now = [each for each in recent if each.line == replay.line > replay.last_held_line]
    earlier = [each for each in same if each.kind == "output" or each.kind in named]
    for candidates in (just_now, recent, earlier):
        if len({each.expression for each in candidates}) == 1:
            return candidates[-1]
        if candidates:
            break
    raise NoReproducerError(_UNLINKED)


def _number(replay: Replay, check: Event) -> str:
    return _between(
        f"observe({_judged_sight(replay, check['value']).name})", check["low"], check["high"]
    )


def _multiple(replay: Replay, check: Event) -> str:
    if not check["unit"]:
        raise NoReproducerError(_UNLINKED)
    return f"observe({_judged_sight(replay, check['value']).name}) % {check['unit']} == 0"


def _comparison(replay: Replay, check: Event) -> str:
    """The other side is a variable too if it is something of the same sort that was seen."""
    sight = _judged_sight(replay, check["value"], may_be_word=check["size"] <= 4)
    others = [
        each.name
        for each in replay.sights
        if each.value == check["other"]
        and each is not sight
        and each.kind != "word"
        and each.sort == sight.sort
        and (each.is_wide or not each.is_of_an_ended_point)
    ]
    other = others[-1] if others else number_literal(check["other"])
    return f"observe({sight.name}) {'==' if check['equal'] else '!='} {other}"


def _handles(replay: Replay, check: Event) -> str:
    outputs = [each for call in replay.calls for each in call.outputs]
    found = next((each for each in reversed(outputs) if each.value == check["value"]), None)
    if found is None:
        raise NoReproducerError(_UNLINKED)
    others = [each.name for each in outputs if each.value == check["other"] and each is not found]
    if check["other"] and not others:
        raise NoReproducerError(_UNLINKED)
    other = f"(void*){others[-1]}" if check["other"] else "nullptr"
    words = '"the same handle", "another handle"' if check["other"] else '"null", "a handle"'
    return f"{'' if check['equal'] else '!'}tell((void*){found.name} == {other}, {words})"


def _word(replay: Replay, check: Event) -> str:
    return _between(
        f"observe(word({replay.objects.address(check['at'])}))", check["low"], check["high"]
    )


def _bytes(replay: Replay, check: Event) -> str:
    element, count, pattern = pattern_of(check)
    return f"holds_pattern<{element}>({replay.objects.address(check['at'])}, {count}, {pattern})"


def _survey(replay: Replay, mps: list[int], besides: Survey | None = None) -> Survey:
    survey = replay.survey(mps, besides)
    if survey is None:
        raise NoReproducerError(_UNLINKED)
    return survey


def _judged_surveys(replay: Replay, mps: list[int]) -> list[Survey]:
    """The case may have judged any of the latest that gave this set. All show the fault now."""
    latest = _survey(replay, mps)
    if latest.source is None:
        return [latest]
    same = {each.source: each for each in replay.surveys if each.source and each.mps == latest.mps}
    return list(same.values())[::-1][:_MOST_SURVEYS]


def _mp_count(replay: Replay, check: Event) -> str:
    too_many = len(check["used"]) > check["high"]
    bounds = (None, check["high"]) if too_many else (check["low"], None)
    surveys = _judged_surveys(replay, check["used"])
    return " || ".join(_between(f"count_mps({each.name})", *bounds) for each in surveys)


def _overlap(replay: Replay, check: Event) -> str:
    tests = []
    for used in _judged_surveys(replay, check["used"]):
        other = _survey(replay, check["other"], besides=used).name
        wanted = {"inside": f"{used.name}.size()", "covers": f"{other}.size()", "disjoint": "0"}
        tests.append(f"count_shared({used.name}, {other}) == {wanted[check['form']]}")
    return " || ".join(tests)


def _last_seen(replay: Replay, _: Event) -> str:
    latest = replay.latest
    if isinstance(latest, Poll):
        latest.statement.text, latest.mark = "", "judged"
        words = '"it happened", "it did not happen in time"'
        return f"{'!' if latest.held else ''}tell({latest.text}, {words})"
    if isinstance(latest, Call) and latest.name in QUERIES and latest.code:
        replay.calls.pop()
        return f"SHOW({latest.spelt()}) != {replay.dialect.code(latest.code)}"
    run: list[Sight] = []
    for sight in reversed(replay.sights):
        if (
            latest is None
            or sight.line != replay.line - len(run)
            or sight.kind not in ("word", "records", "output")
        ):
            break
        if run and (sight.kind != "word" or sight.at + 4 != run[0].at):
            break
        run.insert(0, sight)
    if not run:
        raise NoReproducerError(_UNLINKED)
    if len(run) == 1:
        return f"observe({run[0].name}) != {number_literal(run[0].value)}"
    same = " && ".join(replay.same_again(run))
    return f'!tell({same}, "the words are as they were when the case failed", "the words differ")'


def _growth(replay: Replay, check: Event) -> str:
    statements = replay.program.statements
    statements.insert(replay.round_start, Statement(check["thread"], ROUND_START))
    replay.objects.say(ROUND_END)
    unit = "files" if check["gauge"] == "open_files" else "bytes"
    return f'growth({check["gauge"]}, "{unit}", {check["cycles"]}, round) <= {check["allowed"]:.6g}'


_TESTS = {
    "number": _number,
    "multiple": _multiple,
    "comparison": _comparison,
    "handles": _handles,
    "word": _word,
    "bytes": _bytes,
    "mp_count": _mp_count,
    "inside": _overlap,
    "covers": _overlap,
    "disjoint": _overlap,
    "last_seen": _last_seen,
    "growth": _growth,
}
