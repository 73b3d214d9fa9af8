#include "programs/player.h"
#include "suite.h"

namespace {

// The graph's launches are still queued when the other stream is made, and its kernel starts.
constexpr const char* kProgram = R"(version 1
{}
own = stream_create
graph = graph_create
body = graph_add_conditional graph if=0
graph_add_kernel body
runnable = graph_instantiate graph
graph_launch runnable own times=140
other = {}
launch other probe=slow
stream_synchronize other
)";

// The round that fails differs from run to run, so rounds are not points.
bool survives(int rounds, const std::string& text) {
  const programs::Program program = programs::read_program(text);
  for (int round = 0; round < rounds; ++round) {
    programs::Tally tally;
    if (!programs::play(program, programs::Pace::quick(), tally)) return false;
  }
  return true;
}

}  // namespace

GREENCTS_CASE(isolation, kernel_starts_beside_a_conditional_graph, Promise::ordering,
              "A kernel on a new stream, plain or green, runs without an error while a graph with "
              "a false condition is launched again and again.",
              Feature::built_graphs, Feature::conditional_nodes, Needs::green_stream_create,
              Trait::racy) {
  if (!survives(16, fmt::format(kProgram, "", "stream_create"))) return;
  const std::string context =
      fmt::format("parts = split_by_count device min={} groups={}\ngreen = green_create parts.0",
                  device().small_count(), device().surely_has_groups(2) ? 2 : 1);
  survives(4, fmt::format(kProgram, context, "green_stream_create green"));
}
