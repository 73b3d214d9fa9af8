// Editing a node, and updating an executable graph. Some drivers crash in an edit.
#include "replay.h"

namespace {

// A survey captured in a partition.
struct CapturedNode {
  explicit CapturedNode(bool run_first) {
    if (run_first) run_to_end(first_run = instantiate(graph), partition.stream);
  }

  Result write_back() const { return api::kernel_node_write_back(nodes_of(graph).at(0)); }
  MpSet mps() const { return replay(instantiate(graph), survey, partition.stream); }

  Partition partition;
  Survey survey;
  Graph graph = captured(partition.stream, survey.kernel);
  GraphExec first_run;
};

void expect_write_back_to_work(const CapturedNode& node) {
  ASSERT_THAT(node.write_back(), Succeeds());
  node.survey.clear();
  run_to_end(instantiate(node.graph), node.partition.stream);
  const bool every_block_ran = node.survey.finished();
  EXPECT_OF("whether every block of the node ran", every_block_ran, Is(true));
}

}  // namespace

GREENCTS_CASE(isolation, setting_a_nodes_context_moves_it, Promise::confinement,
              "A kernel node that is set into another context runs there, whether it was built by "
              "hand or captured.",
              Feature::built_graphs, Feature::graph_editing, Trait::own_process) {
  const auto [a, b] = TwoPartitions{};
  const Stream plain = plain_stream();
  const Survey survey;
  const std::array<std::pair<const char*, Graph>, 3> graphs{
      {{"built in a partition", graph_of(survey.kernel, a.green)},
       {"captured in a partition", captured(a.stream, survey.kernel)},
       {"captured on a plain stream", captured(plain, survey.kernel)}}};
  for (const auto& [name, graph] : graphs) {
    const Point point{name};
    ASSERT_THAT(api::kernel_node_set(nodes_of(graph).at(0), &survey.kernel, b.green), Succeeds());
    EXPECT_THAT(replay(instantiate(graph), survey, a.stream), SameMpsAs{b.mps});
  }
}

GREENCTS_CASE(isolation, write_back_under_its_context_keeps_a_node, Promise::confinement,
              "A captured node that is read and written back with its own context current stays "
              "in its partition.",
              Feature::graph_editing, Feature::node_queries, Feature::current_context,
              Trait::own_process) {
  for (const bool run_first : {true, false}) {
    const Point point{run_first ? "after the graph ran" : "before the graph ran"};
    const CapturedNode node{run_first};
    {
      const Current current{node.partition.green};
      ASSERT_THAT(node.write_back(), Succeeds());
    }
    EXPECT_THAT(node.mps(), SameMpsAs{node.partition.mps});
  }
}

GREENCTS_CASE(isolation, write_back_under_the_primary, Promise::confinement,
              "A captured node that is read and written back with the primary context current "
              "stays in its partition.",
              Level::observe, Feature::graph_editing, Feature::node_queries, Trait::own_process) {
  const CapturedNode node{true};
  set_up(node.write_back());
  const MpSet used = node.mps();
  note_whether("stays in the partition", used == node.partition.mps);
  if (!EXPECT_THAT(used, Inside{node.partition.mps})) {
    note_hazard("Writing a graph node back under the primary context frees it from its partition.");
  }
}

GREENCTS_CASE(isolation, write_back_before_the_first_run, Promise::ordering,
              "A green stream's node can be read and written back with the primary context "
              "current, before its graph has run, and then runs.",
              Feature::graph_editing, Feature::node_queries, Trait::own_process) {
  expect_write_back_to_work(CapturedNode{false});
}

GREENCTS_CASE(isolation, write_back_after_a_run, Promise::ordering,
              "A green stream's node can be read and written back with the primary context "
              "current, while its executable graph lives, and runs again.",
              Feature::graph_editing, Feature::node_queries, Trait::own_process) {
  expect_write_back_to_work(CapturedNode{true});
}

GREENCTS_CASE(isolation, update_from_another_stream, Promise::ordering,
              "An executable graph takes an update that was captured on another stream of its "
              "context, and runs the new work there.",
              Feature::graph_editing) {
  Partition partition;
  const Survey old_work;
  const Survey new_work;
  const GraphExec exec = instantiate(captured(partition.stream, old_work.kernel));
  const Graph update = captured(partition.green.stream(), new_work.kernel);
  ASSERT_THAT(api::graph_exec_update(exec, update), Succeeds());
  run_to_end(exec, partition.stream);
  EXPECT_OF("whether the old kernel ran", old_work.started(), Is(false));
  ASSERT_OF("whether the new kernel ran", new_work.finished(), Is(true));
  EXPECT_THAT(new_work.mps(), SameMpsAs{partition.mps});
}

GREENCTS_CASE(isolation, update_from_another_context_is_refused, Promise::errors,
              "An update that would move a kernel to another context is refused, and leaves the "
              "executable graph as it was.",
              Feature::graph_editing) {
  const auto [a, b] = TwoPartitions{};
  const Stream plain = plain_stream();
  for (const auto& [name, other] :
       {std::pair{"another partition", b.stream}, {"a plain stream", plain.get()}}) {
    const Point point{fmt::format("captured on {}", name)};
    const Survey old_work;
    const Survey new_work;
    const Graph original = captured(a.stream, old_work.kernel);
    const GraphExec exec = instantiate(original);
    set_up(api::graph_exec_update(exec, original));
    ASSERT_THAT(api::graph_exec_update(exec, captured(other, new_work.kernel)),
                Returns(GCTS_GRAPH_UPDATE_FAILED));
    run_to_end(exec, a.stream);
    EXPECT_OF("whether the new kernel ran", new_work.started(), Is(false));
    ASSERT_OF("whether the old kernel ran", old_work.finished(), Is(true));
    EXPECT_THAT(old_work.mps(), SameMpsAs{a.mps});
  }
}
