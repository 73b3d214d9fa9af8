"""Turns what the host did into statements, and keeps track of what it saw."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass

from .calls import Call, Speller
from .dialect import Dialect
from .objects import POISON, Objects
from .program import (
    THREAD_END,
    VARIABLE,
    Program,
    Statement,
    number_literal,
    pattern_of,
    string_literal,
)
from .transcript import Event, NoReproducerError, Transcript

QUERIES = ("stream_query", "event_query")
_TIDYING = (*QUERIES, "context_pop", "primary_release")
_NUMBERS = ("i32", "u32", "u64", "size", "flags", "device")
_LARGEST_WORD = 0xFFFFFFFF


@dataclass
class Sight:
    """One value that the host saw. `name` is a variable that holds it from then on."""

    kind: str  # `word`, `records`, `total`, `output` or a resource's field.
    name: str
    value: int
    line: int
    label: str = ""  # An output's parameter.
    at: int = 0
    expression: str = ""
    is_wide: bool = False
    is_of_an_ended_point: bool = False

    @property
    def sort(self) -> str:
        return "mp_count" if self.kind == "total" else self.label or self.kind


@dataclass
class Poll:
    statement: Statement
    text: str
    held: bool
    mark: str = ""


@dataclass
class Survey:
    name: str
    mps: frozenset[int]
    source: tuple[int, int] | None = None  # Its records, and how many calls came before.


class Replay:
    def __init__(self, transcript: Transcript, dialect: Dialect) -> None:
        self.transcript = transcript
        self.dialect = dialect
        self.program = Program()
        self.objects = Objects(self.program, dialect, transcript.resource_size)
        self.speller = Speller(self.program, dialect, self.objects)
        self.calls: list[Call] = []
        self.polls: list[Poll] = []
        self.sights: list[Sight] = []
        self.surveys: list[Survey] = []
        self.ended_points: list[list[Call]] = []
        self.line = 0  # Counts the events that tell of something done or seen.
        self.last_call_line = 0  # Of the latest call that was more than tidying.
        self.last_held_line = 0  # Of the latest check that held.
        self.latest: Call | Poll | Sight | None = None  # If nothing has happened since.
        self.round_start = 0
        self._points: list[tuple[int, int]] = []  # How many calls and sights came before each.
        self._opened_keys: set[int] = set()
        self._pool = self.program.variable("pool", "Address")
        self._pinned_bytes = 0
        self._beginning: list[Statement] = []
        self._loading: Statement | None = None

    def follow(self) -> None:
        for event in self.transcript.events:
            self._take(event)
        self.program.statements[:0] = self._beginning
        if self._loading is None:
            return
        loads = [
            Statement(self._loading.thread, f"{name} = {load};", [name], optional=True)
            for load, name in self.speller.loads.items()
        ]
        allocate = self.dialect.calls["pinned_allocate"].replace("$host", f"&{self._pool}")
        self._loading.text = f"NEED({allocate.replace('$bytes', str(self._pinned_bytes))});"
        place = next(i for i, each in enumerate(self.program.statements) if each is self._loading)
        self.program.statements[place:place] = loads
        self.round_start += len(self._beginning) + len(loads)

    def _take(self, event: Event) -> None:
        self.objects.thread = event["thread"]
        handler: Callable[[Event], None] | None = getattr(self, f"_on_{event['is']}", None)
        if handler is not None:
            handler(event)

    def _act(self, text: str) -> None:
        self.line += 1
        self.latest = None
        self.objects.say(text)

    def _see(self, kind: str, expression: str, value: int, at: int = 0) -> None:
        name = self.program.variable("seen", "long long")
        self.objects.define(name, f"{name} = {expression};")
        self.latest = Sight(kind, name, value, self.line, at=at, expression=expression)
        self.sights.append(self.latest)

    def _attached(self, device: int) -> None:
        if self._loading is None:
            self.speller.device = device
            self._loading = self.objects.say("")
            self._loading.makes, self._loading.optional = [self._pool], True

    def _on_started(self, event: Event) -> None:
        self._act(f"NEED({self.dialect.calls['init']});")
        self._act(f"NEED({self.dialect.calls['attach'].replace('$device', str(event['device']))});")
        self._attached(event["device"])

    def _on_environment(self, event: Event) -> None:
        self._act(f"setenv({string_literal(event['name'])}, {string_literal(event['value'])}, 1);")

    def _on_call(self, event: Event) -> None:
        if event.get("missing"):
            raise NoReproducerError("the driver lacks a call that the program would make")
        call = self.speller.spell(event, self.transcript.calls[event["name"]])
        call.gives_nothing_back |= call.name in _TIDYING
        self.calls.append(call)
        self.line += 1
        self.latest = call
        if not call.gives_nothing_back:
            self.last_call_line = self.line
        for each in call.outputs:
            if each.parameter.type in _NUMBERS:
                is_wide = each.parameter.type == "u64"
                self.sights.append(
                    Sight(
                        "output",
                        each.name,
                        each.value,
                        self.line,
                        each.parameter.name,
                        expression=each.name,
                        is_wide=is_wide,
                    )
                )
        if call.name == "attach" and call.code == "SUCCESS":
            self._attached(event["words"][0])

    def latest_call(self, name: str) -> Call | None:
        return next((each for each in reversed(self.calls) if each.name == name), None)

    def _on_required(self, event: Event) -> None:
        if call := self.latest_call(event["call"]):
            call.mark = event["is"]

    _on_may_be_refused = _on_required

    def _on_held(self, _: Event) -> None:
        if isinstance(self.latest, Poll) and self.latest.held:
            self.latest.mark = self.latest.mark or "required"
        self.last_held_line = self.line
        self.latest = None

    def _on_only_if_faulty(self, event: Event) -> None:
        self.polls[-1].mark = event["is"]

    def _on_point(self, _: Event) -> None:
        self._points.append((len(self.calls), len(self.sights)))

    def _on_point_ended(self, _: Event) -> None:
        calls, sights = self._points.pop()
        self.ended_points.append(self.calls[calls:])
        for each in self.sights[sights:]:
            each.is_of_an_ended_point = True

    def _on_round(self, _: Event) -> None:
        self.round_start = len(self.program.statements)

    def _on_thread_ended(self, _: Event) -> None:
        self.objects.say(THREAD_END)

    def _on_pause(self, event: Event) -> None:
        self._act(f"pause_ns({event['nanoseconds']});")

    def _on_host_work(self, event: Event) -> None:
        self.speller.host_works[event["function"], event["argument"]] = event

    def _on_pinned(self, event: Event) -> None:
        name = self.program.variable("pinned", "Address")
        self.objects.define(name, f"{name} = pinned({self._pool}, {event['bytes']});")
        self._pinned_bytes += event["bytes"]
        self._opened_keys.discard(event["address"])
        for start in {event["host"], event["address"]}:
            self.objects.add_region(start, event["bytes"], name)

    def _on_stored(self, event: Event) -> None:
        at, value = event["at"], event["value"]
        if value == 1 and at in self._opened_keys:
            return
        self._opened_keys.discard(at)
        if value == 1 and at in self.speller.gate_keys:
            self._opened_keys.add(at)
        self._act(f"word({self.objects.address(at)}) = {number_literal(value)};")

    def _on_wrote(self, event: Event) -> None:
        address = self.objects.address(event["at"], event["bytes"])
        if "fill" in event:
            self._act(f"memset((void*)({address}), {event['fill']:#x}, {event['bytes']});")
        else:
            element, count, pattern = pattern_of(event)
            self._act(f"fill_with<{element}>({address}, {count}, {pattern});")

    def _on_word(self, event: Event) -> None:
        self.line += 1
        self._see("word", f"word({self.objects.address(event['at'])})", event["value"], event["at"])

    def _on_records(self, event: Event) -> None:
        self.line += 1
        records = self.objects.address(event["at"])
        self._see("records", f"blocks_done({records}, {event['blocks']})", event["value"])

    def _on_survey(self, event: Event) -> None:
        name = self.program.variable("mps", "Mps")
        self.objects.define(
            name, f"{name} = mps_of({self.objects.address(event['at'])}, {event['blocks']});"
        )
        self.surveys.append(Survey(name, frozenset(event["mps"]), (event["at"], len(self.calls))))
        self.latest = None

    def _on_union(self, event: Event) -> None:
        left = self.survey(event["left"])
        right = self.survey(event["right"], besides=left) or self.survey(event["right"])
        if left and right and left.mps and right.mps:
            name = self.program.variable("mps", "Mps")
            self.objects.define(name, f"{name} = joined({left.name}, {right.name});")
            self.surveys.append(Survey(name, left.mps | right.mps))

    def survey(self, mps: list[int], besides: Survey | None = None) -> Survey | None:
        """The latest that gave this set."""
        if not mps:
            return Survey("Mps{}", frozenset())
        for each in reversed(self.surveys):
            is_same = besides is not None and (
                each is besides or (each.source and each.source == besides.source)
            )
            if each.mps == frozenset(mps) and not is_same:
                return each
        return None

    def _on_resource(self, event: Event) -> None:
        self.line += 1
        resource = self.objects.resource(event["at"])
        if event["fields"].get("type", 0) & _LARGEST_WORD in POISON:
            # The driver left it unwritten, which zeroes would hide.
            poison = f"memset(&{resource}, 0xA5, sizeof(Resource));"
            array = VARIABLE.findall(resource)
            self._beginning.append(
                Statement(self.transcript.main_thread, poison, array, optional=True)
            )
        for name, value in event["fields"].items():
            if name in self.dialect.fields:
                self._see(name, self.dialect.field_of(name, resource), value)

    def _on_total(self, event: Event) -> None:
        self.line += 1
        groups, remainder = (
            self.objects.resources(event[key], 1) for key in ("groups", "remainder")
        )
        split = next(
            (each for each in reversed(self.calls) if groups in each.statement.makes), None
        )
        if split is not None:
            counts = [each.name for each in split.outputs if each.parameter.name == "count"]
            count = counts[0] if counts else f"sizeof {groups} / sizeof *{groups}"
            self._see("total", f"total_mps({groups}, {count}, {remainder})", event["value"])

    def _on_copied(self, event: Event) -> None:
        self.objects.copy_resource(event["to"], event["from"])

    def _on_gone(self, event: Event) -> None:
        self.objects.forget_resources(event["at"], event["end"])

    def _on_zeroed(self, event: Event) -> None:
        for at in self.objects.places(event["at"], event["count"]):
            self.objects.make_resource(at, "{0}[0] = {{}};")

    def _on_queue_config(self, event: Event) -> None:
        made = f"queue_config({event['device']}, {event['limit']}, {event['scope']})"
        self.objects.make_resource(event["at"], f"{{0}}[0] = {made};")

    def _on_polled(self, event: Event) -> None:
        conditions = self._conditions(event["look"], may_go_further=event["held"])
        self.objects.thread = event["thread"]
        # Work that stopped part of the way also looks different before it has got that far.
        words = {each["value"] for each in event["look"] if each["is"] == "word"}
        if not conditions or (len(words) > 1 and not event["held"]):
            self._act(f"pause_ns({event['nanoseconds']});")
            return
        same = " && ".join(conditions)
        awaited = same if event["held"] else f"!({same})"
        text = f"within_ns({event['nanoseconds']}, [] {{ return {awaited}; }})"
        self.line += 1
        self.latest = Poll(self.objects.say(f"{text};"), text, event["held"])
        self.polls.append(self.latest)

    def _conditions(self, look: list[Event], *, may_go_further: bool) -> list[str]:
        """Together they say that the host sees what it saw then."""
        conditions: list[str] = []
        for kind, events in itertools.groupby(look, key=lambda each: each["is"]):
            first_sight = len(self.sights)
            for event in events:
                if kind in ("stored", "wrote", "polled"):
                    raise NoReproducerError("the case does more than look while it waits")
                self._take(event)
                if kind == "call":
                    call = self.calls.pop()
                    conditions.append(f"{call.spelt()} == {self.dialect.code(event['code'])}")
            conditions += self.same_again(self.sights[first_sight:], may_go_further=may_go_further)
            del self.sights[first_sight:]
        return conditions

    def same_again(self, sights: list[Sight], *, may_go_further: bool = False) -> list[str]:
        """With `may_go_further`, gates and counts of finished blocks may have moved on since."""

        def bounds(sight: Sight) -> tuple[int, int]:
            rises = sight.kind == "records" or sight.at in self.speller.gate_words
            return sight.value, _LARGEST_WORD if may_go_further and rises else sight.value

        conditions = []
        runs = itertools.groupby(
            enumerate(sights), key=lambda pair: (pair[1].at - 4 * pair[0], bounds(pair[1]))
        )
        for (_, (low, high)), pairs in runs:
            first, *rest = (sight for _, sight in pairs)
            if rest:
                start = self.objects.address(first.at)
                limits = f"{number_literal(low)}, {number_literal(high)}"
                conditions.append(f"words_between({start}, {len(rest) + 1}, {limits})")
            elif (low, high) != (0, _LARGEST_WORD):
                conditions.append(
                    f"{first.expression} {'==' if low == high else '>='} {number_literal(low)}"
                )
        return conditions
