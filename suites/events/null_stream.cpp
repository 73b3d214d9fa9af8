#include "held.h"

namespace {

void expect_independent_of_the_null_stream(gcts_stream stream) {
  for (const bool null_is_held : {true, false}) {
    const Point point{null_is_held ? "null stream held" : "green stream held"};
    const Gate gate{null_is_held ? nullptr : stream};
    EXPECT_OF("a kernel beside the held stream", Marker{null_is_held ? stream : nullptr},
              Completes());
    expect_held_by(gate, Marker{null_is_held ? nullptr : stream});
  }
}

}  // namespace

GREENCTS_CASE(
    events, green_stream_ignores_the_null_stream, Promise::latency,
    "A green stream does not wait for the primary context's null stream, nor that for it.") {
  require_progress_beside_held_work();
  expect_independent_of_the_null_stream(device().context().stream());
}

GREENCTS_CASE(events, green_stream_ignores_its_own_null_stream, Promise::latency,
              "A green stream does not wait for its own context's null stream, nor that for it.",
              Feature::current_context) {
  require_progress_beside_held_work();
  Green green = device().context();
  const Current current{green};
  expect_independent_of_the_null_stream(green.stream());
}

GREENCTS_CASE(events, null_and_blocking_streams_take_turns, Promise::ordering,
              "A context's null stream and its blocking streams each wait for the other's earlier "
              "work of every kind, in a green context as in the primary.",
              Feature::current_context, Feature::stream_events) {
  cross_scenes(order_axes(kImplicit, contexts()), [](const Scene& scene) {
    (scene.kind("ordering").is & kWait) != 0 ? expect_held_back(scene) : expect_covered(scene);
  });
}

GREENCTS_CASE(events, copy_after_an_implicit_wait_reads_the_awaited_result, Promise::ordering,
              "Where the primary context's null stream and a blocking stream wait for each other, "
              "a copy from pinned memory reads what the awaited work wrote there.",
              Feature::current_context, Feature::stream_events) {
  cross_scenes({contexts().with(kPrimary), streams(), orderings().with(kImplicit | kWait)},
               expect_copies_to_read_late);
}

GREENCTS_CASE(events, null_streams_of_two_contexts_are_apart, Promise::latency,
              "A green context's null stream does not wait for another's.",
              Feature::current_context) {
  require_progress_beside_held_work();
  const auto [one, other] = device().disjoint_contexts<2>();
  const Current current{one};
  const Gate gate{nullptr};
  EXPECT_OF("a kernel beside the held stream", (Current{other}, Marker{nullptr}), Completes());
  expect_held_by(gate, Marker{nullptr});
}
