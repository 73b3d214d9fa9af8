"""Gives the handles, addresses and resources of a transcript their names in the program."""

from dataclasses import dataclass

from .dialect import Dialect
from .program import Program, Statement
from .transcript import NoReproducerError

POISON = (0xA5A5A5A5A5A5A5A5, 0xA5A5A5A5, 0xFFFFFFFFFFFFFFFF, 0xFFFFFFFF)
_LARGEST_MADE_UP_HANDLE = 0xFFFF
_MOST_RESOURCES = 1024


@dataclass(frozen=True)
class _Region:
    start: int
    bytes: int
    name: str


class Objects:
    def __init__(self, program: Program, dialect: Dialect, resource_size: int) -> None:
        self.thread = 0  # That of the event in hand.
        self._program = program
        self._dialect = dialect
        self._resource_size = resource_size
        self._handles: dict[tuple[str, int], str] = {}
        self._regions: list[_Region] = []
        self._resources: dict[int, tuple[str, int]] = {}  # By address: an array and an index.

    def say(self, text: str) -> Statement:
        statement = Statement(self.thread, text)
        self._program.statements.append(statement)
        return statement

    def define(self, name: str, text: str) -> str:
        """Adds a statement that is there only for the sake of `name`."""
        self._program.statements.append(Statement(self.thread, text, [name], optional=True))
        return name

    def bind(self, kind: str, value: int, name: str, *, is_new: bool) -> None:
        if value and (is_new or (kind, value) not in self._handles):
            self._handles[kind, value] = name

    def handle(self, kind: str, value: int) -> str:
        if value == 0:
            return "nullptr"
        constant = self._dialect.constants.get(kind, {}).get(value)
        if known := constant or self._handles.get((kind, value)):
            return known
        cast = f"({self._dialect.type_of(kind)})"
        if value in POISON or value <= _LARGEST_MADE_UP_HANDLE:
            return f"{cast}{value:#x}"
        return cast + self.any_handle(value)

    def any_handle(self, value: int) -> str:
        for (_, bits), name in self._handles.items():
            if bits == value:
                return name
        raise NoReproducerError("the case uses a handle that no recorded call gave it")

    def add_region(self, start: int, size: int, name: str) -> None:
        self._regions.append(_Region(start, size, name))

    def address(self, value: int, pageable_bytes: int = 0) -> str:
        """With `pageable_bytes`, memory that is not known yet is taken for the host's own."""
        if value == 0:
            return "0"
        for region in reversed(self._regions):
            if region.start <= value <= region.start + region.bytes - max(pageable_bytes, 1):
                offset = value - region.start
                return f"{region.name} + {offset}" if offset else region.name
        if not pageable_bytes:
            raise NoReproducerError("the case uses memory that no recorded call gave it")
        name = self._program.variable("buffer", "Address")
        self.add_region(
            value, pageable_bytes, self.define(name, f"{name} = pageable({pageable_bytes});")
        )
        return name

    def resource(self, at: int) -> str:
        if at not in self._resources:
            self.make_resource(at, "memset({0}, 0xA5, sizeof {0});")
        return "{}[{}]".format(*self._resources[at])

    def make_resource(self, at: int, how: str) -> None:
        name = self._program.variable("resource", "Resource", 1)
        self._resources[at] = (self.define(name, how.format(name)), 0)

    def copy_resource(self, to: int, source: int) -> None:
        if source in self._resources:
            self._resources[to] = self._resources[source]
        else:
            self._resources.pop(to, None)

    def forget_resources(self, first: int, end: int) -> None:
        for at in range(first, end, self._resource_size):
            self._resources.pop(at, None)

    def places(self, first: int, count: int) -> range:
        size = self._resource_size
        return range(first, first + min(max(count, 1), _MOST_RESOURCES) * size, size)

    def resources(self, first: int, count: int) -> str:
        """A pointer to them, in an array of their own unless they lie together already."""
        if count > _MOST_RESOURCES:
            raise NoReproducerError("the case passes a call more resources than there are")
        elements = [self.resource(at) for at in self.places(first, count)]
        array, index = self._resources[first]
        if elements == [f"{array}[{index + step}]" for step in range(len(elements))]:
            return f"{array} + {index}" if index else array
        name = self._program.variable("list", "Resource", len(elements))
        copies = ", ".join(f"{name}[{step}] = {each}" for step, each in enumerate(elements))
        return self.define(name, f"{copies};")

    def new_resources(self, stem: str, first: int, count: int) -> str:
        places = self.places(first, count)
        name = self._program.variable(stem, "Resource", len(places))
        self._resources |= {at: (name, index) for index, at in enumerate(places)}
        return name
