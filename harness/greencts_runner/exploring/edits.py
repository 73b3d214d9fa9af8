"""Smaller and simpler forms of a program's lines. The worker refuses those that are not legal."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

Lines = list[str]
Edit = Callable[[Lines, int], Iterator[Lines]]
HEADER = "version 1"

_PAIRS = {"context_push": "context_pop", "capture_begin": "capture_end"}
_OTHER_CONTEXTS = r"\.rest|with=|queues=|split_.*flags=|split_(?!by_count device)"
_WORK = r"(?:launch\w*|memory_fill\w*|copy_\w+|host_function|stream_write_value)"
_SIMPLER = [
    *(
        (rf"(?:{_WORK}|graph_launch \w+) (\w+).*", rf"launch \1{probe}")
        for probe in (" probe=slow", " probe=survey", "")
    ),
    (r"graph_add_(?:fill|copy|host) (\w+).*?( in=\w+|$).*", r"graph_add_kernel \1 probe=slow\2"),
    (r"split_structured (\w+ min=\d+ groups=\d+).*", r"split_by_count \1"),
    (r"\blegacy\b", "null"),
    (r"probe=survey( blocks=\d+)?", "probe=slow"),
    (r"context_set_current", "context_push"),
    (r"event_query", "event_synchronize"),
]


def text_of(lines: Lines) -> str:
    return "\n".join([HEADER, *lines, ""])


def lines_of(text: str) -> Lines:
    """Of a program as the generator writes it."""
    return [line for line in text.splitlines() if line and line[0] != "#" and line != HEADER]


def ways_to_repeat(batch: Lines, program: int, last_batch: Lines) -> list[Lines]:
    """One of a batch's programs: alone, after its earlier ones, and after the last's contexts."""
    kept = batch.index("keep")
    ends = [kept, *(at for at, line in enumerate(batch) if line == "finish")]
    program = max(0, min(program, len(ends) - 2))
    alone = batch[:kept] + batch[ends[program] + 1 : ends[program + 1]]
    ways = [alone, batch[: ends[program + 1]]] if program else [alone]
    if last_batch:
        ways.append([*last_batch[: last_batch.index("keep")], "finish", *alone])
    return ways


def _result(line: str) -> str:
    return line.partition(" = ")[0] if " = " in line else ""


def _call(line: str) -> str:
    return line.rpartition(" = ")[2]


def _verb(line: str) -> str:
    return _call(line).partition(" ")[0]


def without(lines: Lines, dropped: range | set[int]) -> Lines:
    """Whatever names the result of a dropped line goes too: an option, or else its whole line."""
    gone: set[str] = set()
    kept = []
    for at, line in enumerate(lines):
        words = [word for word in line.split() if word.partition("=")[2] not in gone]
        if at in dropped or gone.intersection(word.partition(".")[0] for word in words[1:]):
            gone.add(_result(line))
            gone.discard("")
        else:
            kept.append(" ".join(words))
        if line == "finish" and at not in dropped:
            gone.clear()
    return kept


def _replaced(lines: Lines, at: int, line: str) -> Lines:
    return [*lines[:at], line, *lines[at + 1 :]]


def _without_a_pair(lines: Lines, at: int) -> Iterator[Lines]:
    closer = _PAIRS.get(_verb(lines[at]))
    for later in [each for each in range(at, len(lines)) if _verb(lines[each]) == closer][:3]:
        yield without(lines, {at, later})
        yield without(lines, range(at, later + 1))


def _with_an_earlier_name(lines: Lines, at: int) -> Iterator[Lines]:
    name = _result(lines[at])
    stem = name.rstrip("0123456789")
    if not name or stem == "w":
        return
    for other in map(_result, lines[:at]):
        if other.rstrip("0123456789") == stem:
            yield lines[:at] + [re.sub(rf"\b{name}\b", other, line) for line in lines[at + 1 :]]


def _without_an_option(lines: Lines, at: int) -> Iterator[Lines]:
    """A gate or a slow kernel stays, since a marker in its place would make the fault a race."""
    for option in re.findall(r" (?!probe=)\w+=\S+", lines[at]):
        yield _replaced(lines, at, lines[at].replace(option, ""))
        if option.startswith(" thread="):
            yield [line.replace(option, "") for line in lines]


def _from_one_split(lines: Lines, at: int) -> Iterator[Lines]:
    """With every context a plain group of the device."""
    if at != 0 or not re.search(_OTHER_CONTEXTS, "\n".join(lines)):
        return
    rest = [line for line in lines if not _verb(line).startswith("split_")]
    creates = [at for at, line in enumerate(rest) if _verb(line) == "green_create"]
    for group, place in enumerate(creates):
        rest[place] = f"{_result(rest[place])} = green_create p1.{group}"
    # One group more, for a contract under which some must stay free.
    for groups in (len(creates), len(creates) + 1):
        yield [f"p1 = split_by_count device groups={groups}", *rest]


def _on_a_plainer_stream(lines: Lines, at: int) -> Iterator[Lines]:
    """In place of a stream that needs its context to be current, one that is made for it."""
    line = lines[at]
    pushed = [_call(each).split()[1] for each in lines[:at] if _verb(each) == "context_push"]
    if _verb(line) == "stream_create":
        for context in dict.fromkeys(reversed(pushed)):
            yield _replaced(lines, at, f"{_result(line)} = green_stream_create {context}")
    if default := re.search(r" (null|legacy|per_thread)\b", line):
        name = f"s{len(lines) + 1000}"
        rest = [re.sub(rf" {default[1]}\b", f" {name}", each) for each in lines[at:]]
        for call in (*(f"green_stream_create {each}" for each in pushed[-1:]), "stream_create"):
            yield [*lines[:at], f"{name} = {call}", *rest]


def _with_a_simpler_call(lines: Lines, at: int) -> Iterator[Lines]:
    line = lines[at]
    if re.fullmatch(r"launch \w+( probe=(slow|gate))?", _call(line)):
        return
    for pattern, simpler in _SIMPLER:
        call = re.sub(pattern, simpler, _call(line), count=1)
        if call != _call(line):
            yield _replaced(lines, at, line.removesuffix(_call(line)) + call)


def _with_a_marker_as_source(lines: Lines, at: int) -> Iterator[Lines]:
    """In place of other work that is read. A slow kernel before it keeps it from ending early."""
    name, work = _result(lines[at]), re.fullmatch(rf"{_WORK} (\w+).*", _call(lines[at]))
    reads = re.compile(rf" from={name}\b")
    if work is None or _verb(lines[at]) == "launch" or not any(map(reads.search, lines)):
        return
    rest = [
        re.sub(r" bytes=\d+", "", line) + " bytes=4"
        if reads.search(line) and "copy" in _verb(line)
        else line
        for line in lines[at + 1 :]
    ]
    yield [*lines[:at], f"launch {work[1]} probe=slow", f"{name} = launch {work[1]}", *rest]


def _with_a_gate(lines: Lines, at: int) -> Iterator[Lines]:
    """A fault that needs a slow kernel is a race, which its reproducer might lose."""
    if re.fullmatch(r"launch \w+ probe=slow", _call(lines[at])):
        yield _replaced(lines, at, lines[at].replace("probe=slow", "probe=gate"))


def _after_an_earlier_node(lines: Lines, at: int) -> Iterator[Lines]:
    """Without a node from the middle of a chain."""
    name, before = _result(lines[at]), re.search(r" after=\w+", lines[at])
    if name and before:
        yield without([re.sub(rf" after={name}\b", before[0], line) for line in lines], {at})


def behind_a_gate(lines: Lines) -> Iterator[Lines]:
    """Longer by one line, but with no race for its reproducer to lose."""
    if any("probe=gate" in line for line in lines):
        return
    for at, line in enumerate(lines):
        if work := re.fullmatch(rf"{_WORK} (\w+).*?( thread=\d)?", _call(line)):
            yield [*lines[:at], f"launch {work[1]} probe=gate{work[2] or ''}", *lines[at:]]
            return


# Each gives the edits that begin at one line.
EDITS: list[Edit] = [
    _from_one_split,
    _without_a_pair,
    _with_an_earlier_name,
    _without_an_option,
    _on_a_plainer_stream,
    _with_a_simpler_call,
    _with_a_marker_as_source,
    _with_a_gate,
    _after_an_earlier_node,
]


def renumbered(lines: Lines) -> Lines:
    """With the names of each stem counted from 1, in the order of their lines."""
    counts: Counter[str] = Counter()
    names: dict[str, str] = {}
    for name in filter(None, map(_result, lines)):
        stem = name.rstrip("0123456789")
        if name not in names:
            counts[stem] += 1
            names[name] = f"{stem}{counts[stem]}"
    return [re.sub(r"\b[a-z]+\d+\b", lambda m: names.get(m[0], m[0]), line) for line in lines]
