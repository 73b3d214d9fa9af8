"""Spells one recorded call in a dialect."""

import ctypes
import string
from dataclasses import dataclass, field

from .dialect import Dialect
from .objects import POISON, Objects
from .program import Program, Statement, number_literal
from .transcript import Event, NoReproducerError, Parameter

_HANDLES = ("descriptor", "green", "context", "stream", "event", "graph", "graph_exec", "node")
_STEMS = {"descriptor": "desc", "graph_exec": "exec", "address": "memory", "host": "pinned"}
_GROUP_FIELDS = ("mp_count", "coscheduled", "preferred_coscheduled", "flags")


@dataclass(frozen=True)
class Output:
    parameter: Parameter
    name: str
    value: int


@dataclass
class Call:
    name: str
    code: str | None  # None if it did not return.
    text: str  # Empty if the dialect cannot spell it.
    statement: Statement
    outputs: list[Output] = field(default_factory=list)
    gives_nothing_back: bool = False  # It destroys something, or only prods the driver.
    mark: str = ""  # `required` or `may_be_refused`, if the case said.
    own_test: str = ""  # Of its refusal, if the case accepts other codes than from the last call.

    def spelt(self) -> str:
        if not self.text:
            raise NoReproducerError(f"its dialect has no word for `{self.name}`")
        return self.text


def _as_c_reads(kind: str, value: int) -> int:
    """A transcript holds every word unsigned."""
    return ctypes.c_int32(value).value if kind in ("i32", "device") else value


def _length_of(each: Parameter, parameters: list[Parameter], words: Event, given: Event) -> int:
    if each.length < 0:
        return 1
    counter = parameters[each.length]
    # The word of a count that is also an output is its address.
    length: int = given[counter.name] or (0 if counter.is_output else words[counter.name])
    return length


class Speller:
    def __init__(self, program: Program, dialect: Dialect, objects: Objects) -> None:
        self.device: int | None = None  # The one whose kernels are loaded.
        self.loads: dict[str, str] = {}  # By the expression that loads a kernel, its variable.
        self.gate_words: set[int] = set()
        self.gate_keys: set[int] = set()
        self.host_works: dict[tuple[int, int], Event] = {}
        self._program = program
        self._dialect = dialect
        self._objects = objects

    def spell(self, event: Event, parameters: list[Parameter]) -> Call:
        name = event["name"]
        call = Call(name, event["code"], "", Statement(event["thread"], ""))
        words = dict(zip((each.name for each in parameters), event["words"], strict=True))
        given = dict(zip(words, event["given"], strict=True))
        wrote = dict(zip(words, event.get("wrote", []), strict=False))
        spelt: dict[str, str] = {}
        # Inputs first: an output may take the place of one.
        for each in sorted(parameters, key=lambda each: each.is_output):
            length = _length_of(each, parameters, words, given)
            if each.type == "launch" and given[each.name]:
                spelt = self._launch(name, given[each.name], words) | spelt
            elif each.is_output:
                spelt[each.name] = self._output(call, each, words, length, given, wrote, spelt)
            else:
                spelt[each.name] = self._input(name, each, words, length, given[each.name])
            if each.role == "ends":
                call.gives_nothing_back = True
        call.text = self._fill_in(name, parameters, spelt, given.get("kernel"))
        self._program.statements.append(call.statement)
        return call

    def _fill_in(
        self, name: str, parameters: list[Parameter], spelt: dict[str, str], kernel: Event | None
    ) -> str:
        if kernel and name in ("launch", "launch_in_dimensions"):
            unclustered = "cooperative_launch" if kernel["cooperative"] else "launch"
            name = "cluster_launch" if kernel["cluster_size"] else unclustered
        if name in self._dialect.calls:
            return string.Template(self._dialect.calls[name]).substitute(spelt)
        if name in self._dialect.symbols:
            arguments = ", ".join(spelt[each.name] for each in parameters)
            return f"{self._dialect.symbols[name]}({arguments})"
        return ""

    def _input(
        self,
        call: str,
        parameter: Parameter,
        words: dict[str, int],
        length: int,
        given: list[int] | None,
    ) -> str:
        value, kind = words[parameter.name], parameter.type
        if kind == "host" and words.get("function"):
            return self._host_work(words["function"], value)
        if value == 0 and (
            parameter.length >= 0 or kind in ("resource", "launch", "host", "callback")
        ):
            return "nullptr"
        if kind == "resource":
            return self._objects.resources(value, length)
        if parameter.length >= 0:
            return self._array(parameter, [self._element(kind, each) for each in given or []])
        if kind in _HANDLES:
            return self._objects.handle(kind, value)
        if kind == "address":
            return self._objects.address(value)
        if kind == "callback":
            return "host_work"
        if kind == "host":
            address = self._objects.address(value, words.get("bytes", 0))
            return f"(void*)({address})" if " " in address else f"(void*){address}"
        value = _as_c_reads(kind, value)
        constants = self._dialect.constants
        names = constants.get(f"{call}.{parameter.name}", constants.get(parameter.name, {}))
        if known := names.get(value):
            return known
        cast = f"({self._dialect.type_of('type')})" if parameter.name == "type" else ""
        return cast + (number_literal(value) if kind in ("u32", "flags") else str(value))

    def _element(self, kind: str, value: int) -> str:
        return self._objects.handle(kind, value) if kind in _HANDLES else number_literal(value)

    def _array(self, parameter: Parameter, elements: list[str]) -> str:
        name = self._program.variable(
            parameter.name, self._dialect.type_of(parameter.type), max(len(elements), 1)
        )
        if elements:
            self._objects.define(
                name, ", ".join(f"{name}[{i}] = {each}" for i, each in enumerate(elements)) + ";"
            )
        return name

    def _host_work(self, function: int, argument: int) -> str:
        """The program's own function needs an argument, even where the case's had none."""
        work = self.host_works.get((function, argument))
        if work is None:
            raise NoReproducerError("the case does not say what its host function does")
        source, target = (self._objects.address(work[key]) for key in ("input", "output"))
        numbers = f"{work['times']}, {number_literal(work['plus'])}, {work['delay']}"
        return f"new HostWork{{{source}, {target}, {numbers}}}"

    def _launch(self, call: str, kernel: Event, words: dict[str, int]) -> dict[str, str]:
        if kernel["device"] != self.device:
            raise NoReproducerError("the case runs kernels on a second device")
        probe = kernel["probe"]
        if f"{probe}_kernel" not in self._dialect.helpers:
            raise NoReproducerError(f"its dialect has no {probe} kernel")
        if probe == "gate":
            self.gate_words.update(
                range(kernel["output"], kernel["output"] + 4 * kernel["blocks"], 4)
            )
            self.gate_keys.add(kernel["input"])
        args = {key: self._objects.address(kernel[key]) for key in ("input", "output")}
        args |= {key: str(kernel[key]) for key in ("count", "nanoseconds")}
        args |= {"value": number_literal(kernel["value"]), "factor": str(kernel["factor"])}
        spelt = {
            key: str(kernel[key]) for key in ("blocks", "threads", "shared_bytes", "cluster_size")
        }
        spelt["args"] = (
            "{" + ", ".join(f".{key} = {text}" for key, text in args.items() if text != "0") + "}"
        )
        for side, total in (("grid", kernel["blocks"]), ("block", kernel["threads"])):
            y, z = words.get(f"{side}_y", 1), words.get(f"{side}_z", 1)
            spelt[side] = str(total) if y == z == 1 else f"dim3({total // max(y * z, 1)}, {y}, {z})"
        spelt["function"] = self._loaded(probe, "load", "function")
        wants_kernel = words.get("green") and "$kernel" in self._dialect.calls.get(call, "")
        spelt["kernel"] = (
            self._loaded(probe, "load_for_any_context", "kernel") if wants_kernel else "nullptr"
        )
        return spelt

    def _loaded(self, probe: str, loader: str, kind: str) -> str:
        load = f"{loader}({probe}_kernel)"
        if load not in self.loads:
            self.loads[load] = self._program.variable(
                f"{probe}_{kind}", self._dialect.type_of(kind)
            )
        return self.loads[load]

    def _output(
        self,
        call: Call,
        parameter: Parameter,
        words: dict[str, int],
        length: int,
        given: Event,
        wrote: Event,
        spelt: dict[str, str],
    ) -> str:
        key, kind = parameter.name, parameter.type
        if words[key] == 0 or kind == "properties":
            return "nullptr"
        if kind == "resource":
            name = self._objects.new_resources(key, words[key], length)
            if words[key] == words.get("input"):
                self._objects.define(name, f"{name}[0] = *({spelt['input']});")
                spelt["input"] = name
        elif kind == "group":
            name = self._groups(call, parameter, given[key], wrote.get(key, []))
        elif parameter.length >= 0:
            name = self._program.variable(key, self._dialect.type_of(kind), max(length, 1))
            # No call destroys a node, so an earlier name may be of one that died with its graph.
            for index, each in enumerate(wrote.get(key, [])):
                self._objects.bind(kind, each, f"{name}[{index}]", is_new=True)
        else:
            name = self._single_output(call, parameter, words, given[key], wrote.get(key))
            call.statement.makes.append(name)
            return f"&{name}"
        call.statement.makes.append(name)
        return name

    def _groups(self, call: Call, parameter: Parameter, given: list[int], wrote: list[int]) -> str:
        width = len(_GROUP_FIELDS)
        rows = [map(number_literal, given[i : i + width]) for i in range(0, len(given), width)]
        name = self._array(parameter, [f"{{{', '.join(row)}}}" for row in rows])
        for index, value in enumerate(wrote):
            member = _GROUP_FIELDS[index % width]
            read = self._dialect.field_of(f"request.{member}", f"{name}[{index // width}]")
            call.outputs.append(Output(Parameter(member, "out", "u32", -1), read, value))
        return name

    def _single_output(
        self,
        call: Call,
        parameter: Parameter,
        words: dict[str, int],
        before: int | None,
        value: int | None,
    ) -> str:
        kind = parameter.type
        is_object = kind in (*_HANDLES, "address", "host")
        own_type = self._dialect.types.get(f"{call.name}.{parameter.name}")
        type_name = own_type or self._dialect.type_of(kind)
        if call.name == "pinned_allocate" and kind == "address" and call.statement.makes:
            name = call.statement.makes[0]  # Both addresses are the same, where memory is unified.
        else:
            name = self._program.variable(
                _STEMS.get(kind, kind) if is_object else parameter.name, type_name
            )
        if before is not None:
            self._objects.define(name, f"{name} = {number_literal(before)};")
        elif value in POISON:
            # The driver may have left it unwritten.
            self._objects.define(name, f"{name} = ({type_name}){value:#x};")
        if value is None:
            return name
        if kind in _HANDLES:
            self._objects.bind(kind, value, name, is_new=parameter.role == "out")
        elif is_object:
            self._objects.add_region(value, words["bytes"], name)
        call.outputs.append(Output(parameter, name, _as_c_reads(kind, value)))
        return name
