// Graphs whose nodes belong to different contexts.
#include "driver/transcript.h"
#include "replay.h"

namespace {

// A graph built by hand, of a survey in A and then one in B.
struct TwoNodes : TwoPartitions {
  TwoNodes() { Chain{graph, a.green}.kernel(in_a.kernel).branch(b.green).kernel(in_b.kernel); }

  void expect_own_contexts(gcts_graph made_from_it) const {
    expect_own_contexts(instantiate(made_from_it));
  }

  void expect_own_contexts(gcts_graph_exec exec) const {
    const Stream plain = plain_stream();
    for (const auto& [name, stream] : {std::pair{"a plain stream", plain.get()},
                                       {"the first node's stream", a.stream},
                                       {"the second node's stream", b.stream}}) {
      const Point point{fmt::format("launched on {}", name)};
      in_b.clear();
      EXPECT_THAT(replay(exec, in_a, stream), SameMpsAs{a.mps});
      EXPECT_THAT(in_b.mps(), SameMpsAs{b.mps});
    }
  }

  Survey in_a;
  Survey in_b;
  Graph graph = new_graph();
};

// A capture on A's stream that forks to a plain stream and to B's, and has run once.
struct Forks : TwoPartitions {
  Forks() {
    const Stream plain = plain_stream();
    const Graph graph = captured(a.stream, [&] {
      const Event fork = record_on(a.stream);
      for (const auto& [side, survey] : {std::pair{plain.get(), &on_plain}, {b.stream, &on_b}}) {
        set_up(api::stream_wait_event(side, fork));
        survey->launch_on(side);
        set_up(api::stream_wait_event(a.stream, record_on(side)));
      }
      after_join.launch_on(a.stream);
    });
    run_to_end(instantiate(graph), a.stream);
  }

  Survey on_plain;
  Survey on_b;
  Survey after_join;
};

void do_nothing(void* /*argument*/) {}

// Of the last node in a chain: a kernel in `first`, a host node, and a kernel in `named`.
MpSet mps_after_a_host_node(const Partition& first, gcts_green named) {
  transcript::announce(do_nothing, nullptr, {});
  const Survey survey;
  const Graph graph = new_graph();
  Chain chain{graph, first.green};
  chain.kernel(spin_kernel(1, 0us));
  chain.host(do_nothing, nullptr).branch(named).kernel(survey.kernel);
  return replay(instantiate(graph), survey, first.stream);
}

}  // namespace

GREENCTS_CASE(isolation, nodes_run_in_their_own_contexts, Promise::confinement,
              "Each kernel node of a graph runs in the context that it names, on whichever stream "
              "the graph is launched.",
              Feature::built_graphs) {
  const TwoNodes scene;
  scene.expect_own_contexts(scene.graph);
}

GREENCTS_CASE(isolation, named_node_after_a_host_node, Promise::confinement,
              "A kernel node that follows a host node runs in the context that it names, and not "
              "in that of the kernel before the host node.",
              Feature::built_graphs, Feature::host_functions) {
  const auto [a, b] = TwoPartitions{};
  EXPECT_THAT(mps_after_a_host_node(a, b.green), SameMpsAs{b.mps});
  if (!is_met(Feature::current_context)) return;
  const Point point{"built while its context is current"};
  const Current current{b.green};
  EXPECT_THAT(mps_after_a_host_node(a, b.green), SameMpsAs{b.mps});
}

GREENCTS_CASE(isolation, unnamed_node_after_a_host_node, Promise::confinement,
              "A kernel node that names no context and follows a host node runs in the context "
              "that was current, and not in that of the kernel before the host node.",
              Feature::built_graphs, Feature::host_functions) {
  device().require_plain_mps_beside(2);
  const auto [a, b] = TwoPartitions{};
  const std::uint32_t rest = device().mp_count() - a.green.granted() - b.green.granted();
  EXPECT_THAT(mps_after_a_host_node(a, nullptr), NoFewerMpsThan{rest});
  if (!is_met(Feature::current_context)) return;
  const Point point{"built while a green context is current"};
  const Current current{b.green};
  EXPECT_THAT(mps_after_a_host_node(a, nullptr), SameMpsAs{b.mps});
}

GREENCTS_CASE(isolation, clone_keeps_each_nodes_context, Promise::confinement,
              "In a clone of a graph over two contexts, each node keeps its own.",
              Feature::built_graphs, Feature::graph_editing) {
  const TwoNodes scene;
  scene.expect_own_contexts(clone_of(scene.graph));
}

GREENCTS_CASE(isolation, child_graph_keeps_each_nodes_context, Promise::confinement,
              "In a child graph over two contexts, each node keeps its own.",
              Feature::built_graphs) {
  const TwoNodes scene;
  scene.expect_own_contexts(parent_of(scene.graph));
}

GREENCTS_CASE(isolation, copies_of_copies_keep_each_nodes_context, Promise::confinement,
              "Each node keeps its context through any two clones and nestings, and an update from "
              "the result.",
              Feature::built_graphs, Feature::graph_editing) {
  const TwoNodes scene;
  const std::array copies{std::pair{"clone", &clone_of}, std::pair{"child", &parent_of}};
  for (const auto& [first_name, first] : copies) {
    for (const auto& [second_name, second] : copies) {
      const Point point{fmt::format("{}, then {}", first_name, second_name)};
      const Graph copy = second(first(scene.graph));
      scene.expect_own_contexts(copy);
      const GraphExec exec = instantiate(copy);
      set_up(api::graph_exec_update(exec, copy));
      scene.expect_own_contexts(exec);
    }
  }
}

GREENCTS_CASE(isolation, moving_a_node_leaves_its_copies, Promise::confinement,
              "Setting a node into another context moves it in later copies of its graph, and not "
              "in earlier clones, parents or executable graphs.",
              Feature::built_graphs, Feature::graph_editing) {
  const auto [a, b] = TwoPartitions{};
  const Survey survey;
  const Graph graph = graph_of(survey.kernel, a.green);
  const std::array earlier{clone_of(graph), parent_of(graph)};
  const GraphExec exec = instantiate(graph);
  set_up(api::kernel_node_set(nodes_of(graph).at(0), &survey.kernel, b.green));
  EXPECT_THAT(replay(exec, survey, a.stream), SameMpsAs{a.mps});
  for (const Graph& copy : earlier) {
    EXPECT_THAT(replay(instantiate(copy), survey, a.stream), SameMpsAs{a.mps});
  }
  for (const Graph& later : {clone_of(graph), parent_of(graph)}) {
    EXPECT_THAT(replay(instantiate(later), survey, a.stream), SameMpsAs{b.mps});
  }
}

GREENCTS_CASE(isolation, unnamed_node_runs_in_the_current_context, Promise::confinement,
              "A kernel node that is added or set with no context runs in the green context that "
              "was current then.",
              Feature::built_graphs, Feature::graph_editing, Feature::current_context) {
  const auto [a, b] = TwoPartitions{};
  const Survey survey;
  const Graph graph = (Current{a.green}, graph_of(survey.kernel, nullptr));
  EXPECT_THAT(replay(instantiate(graph), survey, b.stream), SameMpsAs{a.mps});
  set_up((Current{b.green}, api::kernel_node_set(nodes_of(graph).at(0), &survey.kernel, nullptr)));
  EXPECT_THAT(replay(instantiate(graph), survey, a.stream), SameMpsAs{b.mps});
}

GREENCTS_CASE(isolation, forks_leave_green_nodes_confined, Promise::confinement,
              "When a capture forks to a plain stream and to another partition, the work of each "
              "green stream stays in its own partition.",
              Feature::graphs, Feature::stream_events) {
  const Forks forks;
  EXPECT_THAT(forks.on_b.mps(), Inside{forks.b.mps});
  EXPECT_THAT(forks.after_join.mps(), SameMpsAs{forks.a.mps});
}

GREENCTS_CASE(isolation, fork_to_a_plain_stream, Promise::confinement,
              "Work that a green stream's capture forks to a plain stream stays in the partition.",
              Level::observe, Feature::graphs, Feature::stream_events) {
  const Forks forks;
  note_whether("stays in the partition", (forks.on_plain.mps() - forks.a.mps).empty());
  if (!EXPECT_THAT(forks.on_plain.mps(), Inside{forks.a.mps})) {
    note_hazard("Work that a capture forks to a plain stream leaves the partition.");
  }
}
