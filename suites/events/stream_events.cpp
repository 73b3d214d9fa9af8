#include "held.h"

GREENCTS_CASE(events, stream_events_on_green_streams, Promise::ordering,
              "Stream events order a green stream after one of another context.", Level::observe) {
  auto [producer, consumer] = device().disjoint_contexts<2>();
  gcts_stream first = producer.stream();
  gcts_stream second = consumer.stream();
  const Event event = new_event();
  const Gate gate{first};
  const Result recorded = api::event_record(event, first);
  note_whether("accepted", recorded.ok());
  ASSERT_THAT(recorded, Succeeds());
  ASSERT_THAT(api::stream_wait_event(second, event), Succeeds());
  expect_held_by(gate, Marker{second});
}

GREENCTS_CASE(events, context_waits_for_a_plain_stream, Promise::ordering,
              "A context can wait for an event that was recorded on a plain stream.",
              Feature::stream_events) {
  Green green = device().context();
  const Stream plain = plain_stream();
  const Gate gate{plain};
  ASSERT_THAT(api::green_wait_event(green, record_on(plain)), Succeeds());
  expect_held_by(gate, Marker{green.stream()});
}

GREENCTS_CASE(events, stream_waits_for_a_context, Promise::ordering,
              "A plain or a green stream can wait for another context's event, which holds every "
              "kind of later work.",
              Feature::stream_events) {
  {
    auto [producer, consumer] = device().disjoint_contexts<2>();
    const Stream plain = plain_stream();
    for (gcts_stream stream : {plain.get(), consumer.stream()}) {
      const Point point{stream == plain ? "plain stream" : "green stream"};
      const HeldEvent held{producer};
      ASSERT_THAT(api::stream_wait_event(stream, held.event), Succeeds());
      expect_held_by(held.gate, Marker{stream});
    }
  }
  cross_scenes(order_axes(kOfStream | kWait, contexts()), expect_held_back);
}

GREENCTS_CASE(
    events, stream_record_covers_its_work, Promise::ordering,
    "An event recorded on a green stream covers that stream's earlier work of every kind.",
    Feature::stream_events) {
  cross_scenes(order_axes(kOfStream | kRecord), expect_covered);
}

GREENCTS_CASE(events, stream_event_covers_one_stream, Promise::latency,
              "An event recorded on a green stream does not cover its context's other streams.",
              Feature::stream_events) {
  Green green = device().context();
  gcts_stream held = green.stream();
  gcts_stream free = green.stream();
  const Gate gate{held};
  EXPECT_OF("the idle stream's record", record_on(free), Completes());
  expect_held_by(gate, record_on(held));
}
