#include "fixtures/capture_conflict.h"
#include "held.h"

namespace {

// One of the context's streams begins a capture, and then joins one that a plain stream began.
void expect_conflicts_on_each_stream(Tags ordering) {
  cross_scenes({streams().without(kDefault), orderings().with(kOfContext | ordering)},
               [](const Scene& scene) {
                 const Event event = scene.site.green.record();
                 const auto call = scene.cell.detail<Ordering>("ordering");
                 {
                   const Capture capture{scene.stream.handle};
                   expect_conflict(call(scene, event), {&capture, 1});
                 }
                 if (!is_met(Feature::stream_events)) return;
                 const Point point{"joined"};
                 const Capture capture{scene.plain};
                 set_up(api::stream_wait_event(scene.stream.handle, record_on(scene.plain)));
                 expect_conflict(call(scene, event), {&capture, 1});
               });
}

}  // namespace

GREENCTS_CASE(
    events, record_during_capture, Promise::errors,
    "A context's record is refused while its streams capture, and breaks every such capture.",
    Level::observe, Feature::graphs) {
  {
    Green green = device().context();
    green.stream();
    const Event event = green.record();
    const std::array captures{Capture{green.stream()}, Capture{green.stream()}};
    expect_conflict(api::green_record_event(green, event), captures);
  }
  expect_conflicts_on_each_stream(kRecord);
}

GREENCTS_CASE(
    events, wait_during_capture, Promise::errors,
    "A context's wait is refused while its streams capture, and breaks every such capture.",
    Level::observe, Feature::graphs) {
  {
    Green green = device().context();
    green.stream();
    const Event event = green.record();
    green.wait(event);
    const std::array captures{Capture{green.stream()}, Capture{green.stream()}};
    expect_conflict(api::green_wait_event(green, event), captures);
  }
  expect_conflicts_on_each_stream(kWait);
}

GREENCTS_CASE(
    events, wait_for_a_captured_event, Promise::errors,
    "A context's wait refuses an event that is part of a capture, and breaks that capture.",
    Level::observe, Feature::graphs, Feature::stream_events) {
  const Green green = device().context();
  const Stream plain = plain_stream();
  green.wait(record_on(plain));
  const Capture capture{plain};
  launch(spin_kernel(1, 1us), plain);
  expect_conflict(api::green_wait_event(green, record_on(plain)), {&capture, 1});
}

GREENCTS_CASE(events, capture_elsewhere_is_no_conflict, Promise::ordering,
              "A context's record and wait leave another context's capture alone.",
              Feature::graphs) {
  auto [green, neighbour] = device().disjoint_contexts<2>();
  green.stream();
  const Event event = new_event();
  const Capture capture{neighbour.stream()};
  EXPECT_THAT(api::green_record_event(green, event), Succeeds());
  EXPECT_THAT(api::green_wait_event(green, event), Succeeds());
  EXPECT_OF("the capture's status, as a number", capture.status(), Is(GCTS_CAPTURE_ACTIVE));
}

GREENCTS_CASE(events, context_recovers_from_a_conflict, Promise::errors,
              "Once a broken capture is ended, the context records and its stream runs again.",
              Feature::graphs) {
  Green green = device().context();
  gcts_stream stream = green.stream();
  const Event event = new_event();
  {
    const Capture capture{stream};
    api::green_record_event(green, event);
  }
  EXPECT_THAT(api::green_record_event(green, event), Succeeds());
  EXPECT_THAT(stream, Works());
}
