"""A real driver gives a new object the address of a destroyed one. The emulator never does."""

import pytest
from kit import BUILD

from greencts_runner.pool import WorkerPool
from greencts_runner.reproducers.calls import Speller
from greencts_runner.reproducers.dialect import find_dialect
from greencts_runner.reproducers.objects import Objects
from greencts_runner.reproducers.program import Program
from greencts_runner.reproducers.transcript import read_transcript
from greencts_runner.target import Target

GRAPH, OTHER_GRAPH, NODE, OUTPUT = 0x10000, 0x20000, 0x30000, 0x40000


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """The parameters of each call, as a worker gives them."""
    path = tmp_path_factory.mktemp("recorded") / "transcript.jsonl"
    worker = str(BUILD / "bin" / "greencts-worker")
    pool = WorkerPool(Target(worker, profile="h100", defect="split_in_place_loses_mps"), 60, 5)
    pool.start(initialise=True).ask({"run": "errors.split_in_place", "transcript": str(path)}, 60)
    pool.kill()
    return read_transcript(path).calls


class Calls:
    def __init__(self, table):
        program = Program()
        dialect = find_dialect(BUILD / "share" / "greencts" / "dialects", "cuda", "")
        self.objects = Objects(program, dialect, 1)
        self._speller = Speller(program, dialect, self.objects)
        self._table = table

    def make(self, name, **values):
        """`values` are the call's inputs, and what it wrote to its outputs."""
        row = [(each, values.get(each.name, 0)) for each in self._table[name]]
        event = {"name": name, "code": "SUCCESS", "thread": 1}
        event["words"] = [OUTPUT if each.is_output else value for each, value in row]
        event["given"] = [value if each.role == "inout" else None for each, value in row]
        event["wrote"] = [value if each.is_output else None for each, value in row]
        return self._speller.spell(event, self._table[name])


def test_a_conditionals_body_is_not_taken_for_a_destroyed_graph(table):
    calls = Calls(table)
    calls.make("graph_create", graph=OTHER_GRAPH)
    calls.make("graph_destroy", graph=OTHER_GRAPH)
    calls.make("graph_create", graph=GRAPH)
    made = calls.make("graph_add_conditional", node=NODE, graph=GRAPH, body=OTHER_GRAPH)
    assert calls.objects.handle("graph", OTHER_GRAPH) == made.outputs[-1].name


def test_a_listed_node_is_not_taken_for_one_of_a_destroyed_graph(table):
    calls = Calls(table)
    for _ in range(2):
        calls.make("graph_create", graph=GRAPH)
        listed = calls.make("graph_nodes", graph=GRAPH, nodes=[NODE], count=1)
        assert calls.objects.handle("node", NODE) == f"{listed.statement.makes[0]}[0]"
        calls.make("graph_destroy", graph=GRAPH)
