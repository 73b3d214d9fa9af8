#include "fixtures/graphs.h"
#include "suite.h"

namespace {

std::string described(const gcts_launch& work) {
  return fmt::format("{} blocks of {} threads, {} shared bytes, {} ns, value {}", work.blocks,
                     work.threads, work.shared_bytes, work.nanoseconds, work.value);
}

void expect_to_read(gcts_node node, const gcts_launch& given) {
  gcts_launch read{};
  ASSERT_THAT(api::kernel_node_get(node, &read), Succeeds());
  EXPECT_OF("the node's parameters", described(read), Is(described(given)));
}

}  // namespace

GREENCTS_CASE(api, green_node_reports_its_parameters, Promise::queries,
              "A kernel node in a green context reports the sizes and arguments that it was last "
              "given.",
              Feature::built_graphs, Feature::graph_editing, Feature::node_queries) {
  const Green green = device().context();
  const gcts_launch first = spin_kernel(3, 5us);
  const Graph graph = new_graph();
  gcts_node node = Chain{graph, green}.kernel(first).last();
  expect_to_read(node, first);

  gcts_launch second = spin_kernel(7, 11us);
  second.threads /= 2;
  second.shared_bytes = 256;
  second.value = 13;
  set_up(api::kernel_node_set(node, &second, green));
  expect_to_read(node, second);
}
