// Streams share a few hardware queues, and a kernel that waits at the head of one holds the rest.
#include "partition.h"

namespace {

// Holds a kernel on each stream, with another queued behind it.
std::list<Gate> hold_with_a_queue(const std::vector<gcts_stream>& streams) {
  std::list<Gate> gates;
  for (gcts_stream stream : streams) {
    gates.emplace_back(stream, GateOptions{.await_start = false});
    const Marker queued{stream};
  }
  return gates;
}

struct Progressing {
  std::size_t running;
  std::size_t contexts;
};

// Where a stall is expected, it is not worth the full patience.
Duration brief() { return a_while(40ms); }

Progressing contexts_that_progress(Duration bound) {
  constexpr std::uint32_t kMostContexts = 15;
  const Split made = split(device().resource(), kFewestMps, {.at_most = kMostContexts});
  std::list<Green> contexts;
  std::vector<gcts_stream> streams;
  for (std::uint32_t i = 0; i < made.count; ++i)
    streams.push_back(contexts.emplace_back(made.groups[i]).stream());
  const std::list<Gate> gates = hold_with_a_queue(streams);
  const auto running = [&] {
    return static_cast<std::size_t>(
        std::count_if(gates.begin(), gates.end(), std::mem_fn(&Gate::holding)));
  };
  eventually([&] { return running() == gates.size(); }, bound);
  note("contexts that run", fmt::format("{} of {}", running(), gates.size()));
  return {running(), gates.size()};
}

bool escapes_a_crowded_neighbour(std::uint32_t scope) {
  const Split made = device().small_groups(2);
  Green crowded{made.groups[0] + queue_config(4, scope)};
  Green quiet{made.groups[1] + queue_config(4, scope)};
  std::vector<gcts_stream> streams(16);
  for (gcts_stream& stream : streams) stream = crowded.stream();
  gcts_stream stream = quiet.stream();
  const std::list<Gate> gates = hold_with_a_queue(streams);
  const Marker marker{stream};
  return eventually([&] { return marker.done(); },
                    scope == GCTS_QUEUES_BALANCED ? patience() : brief());
}

}  // namespace

GREENCTS_CASE(isolation, queue_aliasing, Promise::latency,
              "How many contexts progress when each has a kernel queued behind a held one.",
              Level::observe) {
  const auto [running, contexts] = contexts_that_progress(brief());
  if (running < contexts) note_hazard("Busy contexts stall each other on shared hardware queues.");
}

GREENCTS_CASE(isolation, queue_aliasing_with_one_connection, Promise::latency,
              "How many such contexts progress with one connection to the device.", Level::observe,
              Needs::queue_count_variable, Trait::before_init) {
  start_with(contract().queue_count_variable.c_str(), "1");
  contexts_that_progress(brief());
}

GREENCTS_CASE(isolation, enough_connections_avoid_aliasing, Promise::latency,
              "With 32 connections to the device, all such contexts progress.",
              Needs::queue_count_variable, Trait::before_init) {
  start_with(contract().queue_count_variable.c_str(), "32");
  const auto [running, contexts] = contexts_that_progress(patience());
  EXPECT_OF("the contexts that make progress", running, Is(contexts));
}

GREENCTS_CASE(isolation, balanced_queues_avoid_aliasing, Promise::latency,
              "With balanced work queues, a neighbour's many held streams do not stall a context.",
              Feature::work_queues) {
  set_up(device().resource(GCTS_RESOURCE_QUEUE_CONFIG).info().queue_limit >= 8,
         "the device has too few queues for two contexts of 4");
  note_whether("progress with shared queues", escapes_a_crowded_neighbour(GCTS_QUEUES_SHARED));
  EXPECT_OF("whether a kernel ran beside a crowded neighbour",
            escapes_a_crowded_neighbour(GCTS_QUEUES_BALANCED), Is(true));
}
