// What green streams might make dearer for the host. The device's time is not counted.
#include "fixtures/graphs.h"
#include "workloads.h"

namespace {

struct TwoStreams {
  gcts_stream first;
  gcts_stream second;
};

// Times the calls in turns, so that a change in the host's speed falls on both kinds of stream.
void compare(const std::string& name, TwoStreams green, TwoStreams plain,
             const std::function<void(TwoStreams)>& calls) {
  constexpr int kRepeats = 8;
  const auto cost_on = [&](TwoStreams streams) {
    const double taken = microseconds_taken([&] {
      for (int i = 0; i < kRepeats; ++i) calls(streams);
    });
    synchronize(streams.first);
    synchronize(streams.second);
    return taken / kRepeats;
  };
  Samples on_plain;
  const Samples on_green = sample(30, [&] {
    on_plain.push_back(cost_on(plain));
    return cost_on(green);
  });
  on_plain.erase(on_plain.begin());
  // The times follow the host's load, so a gate watches their ratio.
  const Estimate of_green = measure(name + ", green", on_green, Better::neither);
  const Estimate of_plain = measure(name + ", plain", on_plain, Better::neither);
  measure(name + ", green / plain", of_green / of_plain, "x", Better::lower);
}

}  // namespace

GREENCTS_CASE(qos, host_costs, Promise::latency,
              "What launches, events and graphs cost the host on the streams of two contexts, "
              "against two plain streams.",
              Level::observe, Trait::timed) {
  device().require_plain_mps_beside(2);
  auto [one, other] = device().disjoint_contexts<2>();
  const TwoStreams green{one.stream(), other.stream()};
  const std::array own{plain_stream(), plain_stream()};
  const TwoStreams plain{own[0], own[1]};
  const gcts_launch empty = spin_kernel(1, 0us);
  compare("two launches on one stream", green, plain, [&](TwoStreams streams) {
    launch(empty, streams.first);
    launch(empty, streams.first);
  });
  compare("two launches that alternate", green, plain, [&](TwoStreams streams) {
    launch(empty, streams.first);
    launch(empty, streams.second);
  });
  if (is_met(Feature::stream_events)) {
    const Event event = new_event();
    compare("a launch, a record and a wait", green, plain, [&](TwoStreams streams) {
      launch(empty, streams.first);
      set_up(api::event_record(event, streams.first));
      set_up(api::stream_wait_event(streams.second, event));
    });
  }
  if (is_met(Feature::graphs)) {
    std::map<gcts_stream, GraphExec> graphs;
    for (gcts_stream stream : {green.first, green.second, plain.first, plain.second}) {
      graphs[stream] = instantiate(captured(stream, empty));
    }
    compare("two graph launches that alternate", green, plain, [&](TwoStreams streams) {
      set_up(api::graph_launch(graphs[streams.first], streams.first));
      set_up(api::graph_launch(graphs[streams.second], streams.second));
    });
  }
}
