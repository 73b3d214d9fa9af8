// Graphs whose nodes belong to different contexts.
#include "replay.h"

namespace {

// A graph built by hand, of a survey in A and then one in B.
struct TwoNodes : TwoPartitions {
  TwoNodes() { Chain{graph, a.green}.kernel(in_a.kernel).branch(b.green).kernel(in_b.kernel); }

  void expect_own_contexts(gcts_graph made_from_it) const {
    const GraphExec exec = instantiate(made_from_it);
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

}  // namespace

GREENCTS_CASE(isolation, nodes_run_in_their_own_contexts, Promise::confinement,
              "Each kernel node of a graph runs in the context that it names, on whichever stream "
              "the graph is launched.",
              Feature::built_graphs) {
  const TwoNodes scene;
  scene.expect_own_contexts(scene.graph);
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
  EXPECT_THAT(forks.on_plain.mps(), Inside{forks.a.mps});
}
