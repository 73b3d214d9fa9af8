"""The cells that programs have reached, and those to aim at next."""

import itertools
import random
from collections import deque

from greencts_reports import Axis, Cells

Cell = tuple[str, ...]
# For each axis, each kind's tags and the tags that it cannot share a cell with.
Kinds = dict[str, dict[str, list[int]]]

_GRIDS = {"order": ("work", "ordering", "stream"), "work": ("context", "stream", "work")}


class Coverage:
    def __init__(self, kinds: Kinds, dice: random.Random) -> None:
        self._kinds = kinds
        self._dice = dice
        self.possible = {grid: self._cells(axes) for grid, axes in _GRIDS.items()}
        self.reached: dict[str, set[Cell]] = {grid: set() for grid in _GRIDS}
        self._order_queue = self._shuffled(self.possible["order"])
        self._work_queues = {
            context: self._shuffled({cell for cell in self.possible["work"] if cell[0] == context})
            for context in kinds["context"]
        }

    def add(self, cells: dict[str, list[str]]) -> None:
        for grid, names in cells.items():
            self.reached[grid] |= {tuple(name.split("|")) for name in names} & self.possible[grid]

    def share(self) -> float:
        return sum(map(len, self.reached.values())) / sum(map(len, self.possible.values()))

    def next_aims(self, count: int) -> tuple[str, list[Cell]]:
        """A kind of context, and up to `count` cells of work, ordering and stream to try in it."""
        # The first kind is the simplest, and the one in which a fault is least likely to be rare.
        contexts = list(self._work_queues)
        context = self._dice.choice([contexts[0], *contexts])
        aims = self._take(self._order_queue, "order", count // 2)
        orderings = list(self._kinds["ordering"])
        for _, stream, work in self._take(self._work_queues[context], "work", count // 2):
            aims.append((work, self._dice.choice(orderings), stream))
        self._dice.shuffle(aims)
        return context, aims

    def cells(self, grid: str) -> Cells:
        axes = [Axis(name=name, kinds=list(self._kinds[name])) for name in _GRIDS[grid]]
        stored = sorted(
            [axis.kinds.index(kind) for axis, kind in zip(axes, cell, strict=True)]
            for cell in self.reached[grid]
        )
        listing = " ".join(".".join(map(str, cell)) for cell in stored)
        return Cells(axes=axes, by_status={"pass": listing} if listing else {})

    def _cells(self, axes: tuple[str, ...]) -> set[Cell]:
        def is_possible(cell: Cell) -> bool:
            tags = [self._kinds[axis][kind] for axis, kind in zip(axes, cell, strict=True)]
            return not any(one[0] & other[1] for one, other in itertools.permutations(tags, 2))

        return set(filter(is_possible, itertools.product(*(self._kinds[axis] for axis in axes))))

    def _shuffled(self, cells: set[Cell]) -> deque[Cell]:
        return deque(self._dice.sample(sorted(cells), len(cells)))

    def _take(self, queue: deque[Cell], grid: str, count: int) -> list[Cell]:
        """A cell that is missed goes to the back, so that one out of reach holds up no other."""
        taken: list[Cell] = []
        while queue and len(taken) < count:
            if (cell := queue.popleft()) not in self.reached[grid]:
                taken.append(cell)
        queue.extend(taken)
        return taken
