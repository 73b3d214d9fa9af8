#include "workloads.h"

namespace {

struct EmptyLaunches {
  Samples green;
  Samples plain;
};

EmptyLaunches time_empty_launches() {
  Green green = device().context();
  gcts_stream stream = green.stream();
  const Stream plain = plain_stream();
  const gcts_launch empty = spin_kernel(1, 0us);
  EmptyLaunches times;
  // In turns, so that a change in the host's speed falls on both.
  times.green = sample(500, [&] {
    times.plain.push_back(latency_of(empty, plain));
    return latency_of(empty, stream);
  });
  times.plain.erase(times.plain.begin());
  return times;
}

}  // namespace

GREENCTS_CASE(
    qos, launch_overhead, Promise::latency,
    "An empty kernel takes at most half as long again on a green stream as on a plain one.",
    Trait::timed) {
  const EmptyLaunches times = time_empty_launches();
  const Estimate plain = measure("plain stream", times.plain, Better::neither);
  EXPECT_OF("a green launch's time, as a multiple of a plain one's",
            ratio("green / plain", measure("green stream", times.green, Better::neither) / plain),
            AtMost(1.5));
}

GREENCTS_CASE(
    qos, idle_launches_are_steady, Promise::latency,
    "On an idle device, a green stream's p90 latency is at most four times a plain one's.",
    Trait::timed) {
  const EmptyLaunches times = time_empty_launches();
  EXPECT_OF("the 90th percentile of green launches' time, as a multiple of plain ones'",
            ratio("p90, green / plain", quantile(times.green, 0.9) / quantile(times.plain, 0.9)),
            AtMost(4));
}

// In a new process, where the first contexts really are the first.
GREENCTS_CASE(
    qos, create_and_destroy_cost, Promise::lifecycle,
    "Creating a context costs at most three times as much after a hundred cycles as at first.",
    Trait::timed, Trait::own_process) {
  gcts_desc desc = descriptor(device().small_group());
  std::map<std::string, Samples> times;
  Samples& creates = times["create context"];
  for (std::size_t cycle = 0; cycle < 100 + kFewSamples; ++cycle) {
    Green green;
    Stream stream;
    creates.push_back(microseconds_taken([&] { set_up(try_create(green, desc)); }));
    times["create stream"].push_back(microseconds_taken([&] { set_up(green.try_stream(stream)); }));
    times["destroy stream"].push_back(microseconds_taken([&] { set_up(stream.destroy()); }));
    times["destroy context"].push_back(microseconds_taken([&] { set_up(green.destroy()); }));
    canary_between_samples();
  }
  // These follow the host's load more than the driver, so no gate watches them.
  for (const auto& [name, samples] : times) measure(name, samples, Better::neither);
  const Estimate first = median({creates.begin(), creates.begin() + kFewSamples});
  const Estimate last = median({creates.end() - kFewSamples, creates.end()});
  EXPECT_OF("the time of the last creates, as a multiple of the first ones'",
            ratio("last / first creates", last / first), AtMost(3));
}
