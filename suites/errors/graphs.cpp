// No graph here is ever launched: one with an oversized cooperative grid would never end.
#include "fixtures/graphs.h"

#include "suite.h"

namespace {

// The first refusal on the way from a capture to an executable graph, or else success.
Result try_to_instantiate(const gcts_launch& work, gcts_stream stream) {
  Graph graph;
  GraphExec exec;
  set_up(api::capture_begin(stream));
  const Result launched = api::launch(&work, stream);
  const Result ended = api::capture_end(stream, graph.out());
  if (!launched.ok()) return launched;
  return ended.ok() ? api::graph_instantiate(exec.out(), graph) : ended;
}

// The same, for a conditional node with a kernel in its body.
Result try_to_instantiate(gcts_green of_node, gcts_green of_body) {
  const Graph graph = new_graph();
  GraphExec exec;
  const gcts_launch work = spin_kernel(1, 1us);
  gcts_node node = nullptr;
  gcts_graph body = nullptr;
  set_up(api::graph_add_conditional(&node, graph, nullptr, 0, 1, &body, of_node));
  const Result added = api::graph_add_kernel(&node, body, nullptr, 0, &work, of_body);
  return added.ok() ? api::graph_instantiate(exec.out(), graph) : added;
}

}  // namespace

GREENCTS_CASE(errors, captured_cooperative_grid_too_large, Promise::errors,
              "A captured cooperative grid of one block more than its partition holds is refused "
              "before its graph can be launched.",
              Feature::cooperative_launch, Feature::graphs) {
  Green green = device().context();
  gcts_launch work = spin_kernel(1, 1us);
  std::int32_t per_mp = 0;
  set_up(api::blocks_per_mp(&work, &per_mp));
  work.cooperative = 1;
  work.blocks = per_mp * green.granted();
  set_up(try_to_instantiate(work, green.stream()));
  ++work.blocks;
  EXPECT_THAT(try_to_instantiate(work, green.stream()), Fails());
}

GREENCTS_CASE(errors, conditional_body_in_another_context, Promise::errors,
              "A conditional node whose body is in another context is refused before its graph can "
              "be launched.",
              Feature::built_graphs, Feature::conditional_nodes) {
  const auto [green, other] = device().disjoint_contexts<2>();
  set_up(try_to_instantiate(green, green));
  EXPECT_THAT(try_to_instantiate(green, other), Fails());
}
