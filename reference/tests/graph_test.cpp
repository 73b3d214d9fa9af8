// Graphs built by hand, and what editing does to them.
#include <gtest/gtest.h>

#include "tests/rig.h"

namespace greencts::reference {
namespace {

struct Graphs : testing::Test {
  Graph new_graph() {
    Graph graph{};
    must(rig->graph_create(&graph));
    return graph;
  }

  Node add_survey(Graph graph, Green green) {
    Node node{};
    must(rig->graph_add_kernel(&node, graph, nullptr, 0, &survey, green));
    return node;
  }

  GraphExec instantiate(Graph graph) {
    GraphExec exec{};
    must(rig->graph_instantiate(&exec, graph));
    return exec;
  }

  std::set<uint32_t> run(GraphExec exec) {
    std::fill_n(records, kMaxMps, BlockRecord{});
    must(rig->graph_launch(exec, plain));
    must(rig->stream_synchronize(plain));
    return Rig::mps_in({records, kMaxMps});
  }

  Rig rig{"h100"};
  Split split = rig.split(16);
  Green a = rig.green(split.groups[0]);
  Green b = rig.green(split.groups[1]);
  Stream plain = rig.stream();
  std::set<uint32_t> in_a = rig.mps_of(rig.stream(a));
  std::set<uint32_t> in_b = rig.mps_of(rig.stream(b));
  BlockRecord* records = rig.pinned<BlockRecord>(kMaxMps);
  Launch survey{.probe = kMpId, .blocks = kMaxMps, .threads = 1, .output = address_of(records)};
};

TEST_F(Graphs, ClonesAndChildrenAreCopies) {
  const Graph graph = new_graph();
  Node node = add_survey(graph, a);
  Graph clone{};
  must(rig->graph_clone(&clone, graph));
  const Graph parent = new_graph();
  Node holder{};
  must(rig->graph_add_child(&holder, parent, nullptr, 0, graph));
  const GraphExec before = instantiate(graph);
  must(rig->kernel_node_set(node, &survey, b));
  EXPECT_EQ(run(instantiate(graph)), in_b);
  must(rig->graph_destroy(graph));
  EXPECT_EQ(rig->kernel_node_write_back(node), kInvalidValue);
  EXPECT_EQ(run(before), in_a);
  EXPECT_EQ(run(instantiate(clone)), in_a);
  EXPECT_EQ(run(instantiate(parent)), in_a);
}

TEST_F(Graphs, WritingANodeBackGivesItTheCurrentContext) {
  const Graph graph = new_graph();
  must(rig->kernel_node_write_back(add_survey(graph, a)));
  EXPECT_EQ(run(instantiate(graph)).size(), 132U);
}

TEST_F(Graphs, AnUpdateKeepsTheContextsAndTheShape) {
  const Graph first = new_graph();
  const Graph second = new_graph();
  add_survey(first, a);
  Node node = add_survey(second, b);
  const GraphExec exec = instantiate(first);
  EXPECT_EQ(rig->graph_exec_update(exec, second), kGraphUpdateFailed);
  EXPECT_EQ(rig->graph_exec_update(exec, new_graph()), kGraphUpdateFailed);
  EXPECT_EQ(run(exec), in_a);
  survey.blocks = 1;
  must(rig->kernel_node_set(node, &survey, a));
  must(rig->graph_exec_update(exec, second));
  EXPECT_EQ(run(exec).size(), 1U);
}

TEST_F(Graphs, AConditionalBodyRunsInItsNodesContextOrNotAtAll) {
  const auto conditional = [&](uint32_t condition, Green of_body) {
    const Graph graph = new_graph();
    Node node{};
    Graph body{};
    must(rig->graph_add_conditional(&node, graph, nullptr, 0, condition, &body, a));
    add_survey(body, of_body);
    EXPECT_EQ(rig->graph_destroy(body), kInvalidValue);
    return graph;
  };
  EXPECT_EQ(run(instantiate(conditional(1, a))), in_a);
  EXPECT_TRUE(run(instantiate(conditional(0, a))).empty());
  GraphExec exec{};
  EXPECT_EQ(rig->graph_instantiate(&exec, conditional(1, b)), kInvalidValue);
  Graph clone{};
  EXPECT_EQ(rig->graph_clone(&clone, conditional(1, a)), kNotSupported);
}

TEST_F(Graphs, NodesFollowTheWholeOfAChildGraph) {
  auto* bytes = rig.pinned<unsigned char>(16);
  const Graph child = new_graph();
  const Graph parent = new_graph();
  Node node{};
  const Launch slow{.probe = kSpin, .blocks = 1, .threads = 1, .nanoseconds = kMillisecond};
  must(rig->graph_add_kernel(&node, child, nullptr, 0, &slow, a));
  must(rig->graph_add_fill(&node, child, &node, 1, address_of(bytes), 7, 3, b));
  must(rig->graph_add_child(&node, parent, nullptr, 0, child));
  must(
      rig->graph_add_copy(&node, parent, &node, 1, address_of(bytes + 8), address_of(bytes), 4, a));
  EXPECT_EQ(rig->graph_add_fill(&node, child, &node, 1, address_of(bytes), 7, 3, b), kInvalidValue);
  run(instantiate(parent));
  EXPECT_EQ(std::vector(bytes + 8, bytes + 12), (std::vector<unsigned char>{7, 7, 7, 0}));
}

TEST_F(Graphs, OnlyAGreenContextsLegacyStreamIsCaptured) {
  EXPECT_EQ(rig->capture_begin(nullptr), kCaptureUnsupported);
  Context converted{};
  must(rig->context_from_green(&converted, a));
  must(rig->context_push(converted));
  must(rig->capture_begin(nullptr));
  rig.launch(nullptr, survey);
  Graph graph{};
  must(rig->capture_end(nullptr, &graph));
  EXPECT_EQ(run(instantiate(graph)), in_a);
}

TEST(HostNodes, NameAContextFromCuda134) {
  for (const auto& [contract, expected] :
       {std::pair{"cuda-13.3", kInvalidValue}, {"cuda-13.4", kSuccess}}) {
    const Rig rig{under(contract)};
    Graph graph{};
    Node node{};
    must(rig->graph_create(&graph));
    const Green green = rig.green(rig.split(16).groups[0]);
    EXPECT_EQ(rig->graph_add_host(
                  &node, graph, nullptr, 0, [](void*) {}, nullptr, green),
              expected);
  }
}

}  // namespace
}  // namespace greencts::reference
