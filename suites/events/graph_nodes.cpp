#include "driver/transcript.h"
#include "fixtures/graphs.h"
#include "suite.h"

namespace {

void add_one(void* word) { ++*static_cast<std::uint32_t*>(word); }

}  // namespace

GREENCTS_CASE(events, nodes_keep_order_across_contexts, Promise::ordering,
              "Kernel, fill, copy and host nodes that alternate between two contexts run in their "
              "graph's order, on whichever stream it is launched.",
              Feature::built_graphs) {
  auto [a, b] = device().disjoint_contexts<2>();
  const DeviceBuffer data{2 * sizeof(std::uint32_t)};
  const gcts_address word = data.address();
  const gcts_address copy = word + sizeof(std::uint32_t);
  const Pinned sum;
  const Pinned result;
  transcript::announce(add_one, sum.data(), {sum.data(), sum.data(), 1, 1});
  // Each node needs what the one before it wrote, and the first is slow, so any lost edge shows.
  const Graph graph = new_graph();
  Chain chain{graph, a};
  chain.kernel(spin_kernel(1, a_while(2ms))).kernel(marker_kernel(0, word, 0x1122'3344));
  chain = chain.branch(b).fill(word, 0x55, 1);
  chain = chain.branch(a).copy(copy, word, sizeof(std::uint32_t));
  chain = chain.branch(b).kernel(marker_kernel(copy, sum.address(), 1)).host(add_one, sum.data());
  chain.branch(a).kernel(marker_kernel(sum.address(), result.address(), 1));
  const GraphExec exec = instantiate(graph);

  const Stream plain = plain_stream();
  for (const auto& [name, stream] : {std::pair{"a plain stream", plain.get()},
                                     {"the first node's stream", a.stream()},
                                     {"the other context's stream", b.stream()}}) {
    const Point point{fmt::format("launched on {}", name)};
    set_up(api::memory_fill(word, 0, 2, stream));
    synchronize(stream);
    sum.store(0);
    result.store(0);
    set_up(api::graph_launch(exec, stream));
    synchronize(stream);
    EXPECT_OF("the last node's result", result.load(), Is(0x1122'3355 + 3));
  }
}

GREENCTS_CASE(events, condition_decides_whether_a_body_runs, Promise::ordering,
              "A conditional node in a green context runs its body once if its condition is true, "
              "and not at all if it is false; the next node runs either way.",
              Feature::built_graphs, Feature::conditional_nodes) {
  Green green = device().context();
  gcts_stream stream = green.stream();
  for (const bool condition : {true, false}) {
    const Point point{condition ? "true" : "false"};
    const Pinned body_runs;
    const Pinned next_runs;
    const Graph graph = new_graph();
    Chain chain{graph, green};
    chain.conditional(condition).kernel(marker_kernel(body_runs.address(), body_runs.address(), 1));
    chain.kernel(marker_kernel(next_runs.address(), next_runs.address(), 1));
    const GraphExec exec = instantiate(graph);
    set_up(api::graph_launch(exec, stream));
    synchronize(stream);
    EXPECT_OF("the runs of the conditional body", body_runs.load(), Is(condition ? 1 : 0));
    EXPECT_OF("the runs of the next node", next_runs.load(), Is(1));
  }
}
