#include "gate_kernel.h"
#include "replay.h"

namespace {

// Makes a graph of two kernels with no edge between them, the first in A and the second in B.
using MakeGraph = std::function<Graph(const gcts_launch& first, const gcts_launch& second)>;

void expect_handshakes(const MakeGraph& make, gcts_stream stream) {
  for (const bool consumer_first : {true, false}) {
    const Point point{consumer_first ? "consumer first" : "producer first"};
    const GateKernel consumer{1, patience()};
    const gcts_launch producer = marker_kernel(0, consumer.key.address(), 1);
    const GraphExec exec = instantiate(consumer_first ? make(consumer.kernel, producer)
                                                      : make(producer, consumer.kernel));
    for (int round = 0; round < 5; ++round) {
      consumer.key.store(0);
      run_to_end(exec, stream);
      const bool consumer_saw_the_producer = consumer.blocks_in(GCTS_GATE_RELEASED) == 1;
      if (!EXPECT_OF("whether the consumer saw the producer's signal", consumer_saw_the_producer,
                     Is(true)))
        break;
    }
  }
}

}  // namespace

GREENCTS_CASE(isolation, handshake_in_a_captured_graph, Promise::latency,
              "In a capture that forks over two contexts, a kernel in one can wait for a kernel in "
              "the other.",
              Feature::graphs, Feature::stream_events) {
  const TwoPartitions two;
  const auto capture = [&](const gcts_launch& first, const gcts_launch& second) {
    return captured(two.a.stream, [&] {
      set_up(api::stream_wait_event(two.b.stream, record_on(two.a.stream)));
      launch(first, two.a.stream);
      launch(second, two.b.stream);
      set_up(api::stream_wait_event(two.a.stream, record_on(two.b.stream)));
    });
  };
  expect_handshakes(capture, two.a.stream);
}

GREENCTS_CASE(isolation, handshake_in_a_built_graph, Promise::latency,
              "In a graph built by hand, a kernel in one context can wait for a kernel in another.",
              Feature::built_graphs) {
  const TwoPartitions two;
  const auto build = [&](const gcts_launch& first, const gcts_launch& second) {
    Graph graph = graph_of(first, two.a.green);
    Chain{graph, two.b.green}.kernel(second);
    return graph;
  };
  expect_handshakes(build, two.a.stream);
}
