#include "workloads.h"

GREENCTS_CASE(
    qos, launch_overhead,
    "An empty kernel takes at most half as long again on a green stream as on a plain one.",
    doc::overview, should(everyone), Trait::timed) {
  Green green = device().context();
  gcts_stream stream = green.stream();
  const Stream plain = plain_stream();
  const gcts_launch empty = spin_kernel(1, 0us);
  // In turns, so that a change in the host's speed falls on both.
  Samples on_plain;
  const Samples on_green = sample(200, [&] {
    on_plain.push_back(latency_of(empty, plain));
    return latency_of(empty, stream);
  });
  on_plain.erase(on_plain.begin());
  const Estimate baseline = measure("plain stream", on_plain, Better::neither);
  EXPECT_THAT(ratio("green / plain", measure("green stream", on_green, Better::neither) / baseline),
              AtMost(1.5));
}

GREENCTS_CASE(qos, create_and_destroy_cost,
              "What it costs to create a context and a stream, and to destroy them.", doc::create,
              observe(everyone), Trait::timed) {
  gcts_desc desc = descriptor(device().small_group());
  std::map<std::string, Samples> times;
  for (int cycle = 0; cycle < 30; ++cycle) {
    Green green;
    Stream stream;
    times["create context"].push_back(microseconds_taken([&] { set_up(try_create(green, desc)); }));
    times["create stream"].push_back(microseconds_taken([&] { set_up(green.try_stream(stream)); }));
    times["destroy stream"].push_back(microseconds_taken([&] { set_up(stream.destroy()); }));
    times["destroy context"].push_back(microseconds_taken([&] { set_up(green.destroy()); }));
  }
  // These follow the host's load more than the driver, so no gate watches them.
  for (const auto& [name, samples] : times) measure(name, samples, Better::neither);
}
