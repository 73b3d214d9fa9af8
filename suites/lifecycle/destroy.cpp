#include <algorithm>

#include "suite.h"

namespace {

// Long enough that destroy is called while it runs, and short enough for destroy to wait.
Marker busy_for_a_while(gcts_stream stream) {
  launch(spin_kernel(1, a_while(5ms)), stream);
  return Marker{stream};
}

struct Aftermath {
  Result destroyed;
  bool every_capture_is_broken;
};

// The captures begin on plain streams, which can still be asked about them and end them.
Aftermath destroy_during_capture() {
  Green green = device().context();
  std::vector<Stream> joining;
  joining.push_back(green.new_stream());
  if (is_met(Feature::current_context)) joining.push_back((Current{green}, plain_stream()));
  std::list<Stream> origins;
  std::list<Capture> captures;
  for (const Stream& joined : joining) {
    const Stream& origin = origins.emplace_back(plain_stream());
    const Capture& capture = captures.emplace_back(origin);
    set_up(api::stream_wait_event(joined, record_on(origin)));
    launch(spin_kernel(1, 1us), joined);
    set_up(capture.status() == GCTS_CAPTURE_ACTIVE, "the capture is not active");
  }
  const Result destroyed = green.destroy();
  const auto is_broken = [](const Capture& each) { return each.status() == GCTS_CAPTURE_BROKEN; };
  return {destroyed, std::ranges::all_of(captures, is_broken)};
}

}  // namespace

GREENCTS_CASE(lifecycle, streams_then_context, Promise::lifecycle,
              "Destroying a context's streams and then the context succeeds.") {
  Green green = device().context();
  std::array streams{green.new_stream(), green.new_stream()};
  launch(spin_kernel(1, 1us), streams[0]);
  synchronize(streams[0]);
  for (Stream& stream : streams) EXPECT_THAT(stream.destroy(), Succeeds());
  EXPECT_THAT(green.destroy(), Succeeds());
}

GREENCTS_CASE(lifecycle, every_order_of_destruction, Promise::lifecycle,
              "A context, its stream, an event and memory can be destroyed in any order that the "
              "contract allows.") {
  std::array<std::string_view, 4> order{"context", "event", "memory", "stream"};
  const auto place = [&](std::string_view name) {
    return std::find(order.begin(), order.end(), name);
  };
  do {
    if (!contract().destroys_orphans && place("context") < place("stream")) continue;
    const Point point{fmt::format("{}, {}, {}, {}", order[0], order[1], order[2], order[3])};
    Green green = device().context();
    Stream stream = green.new_stream();
    DeviceBuffer memory{4096};
    launch(multiply_kernel(memory, 2), stream);
    Event event = green.record();
    synchronize(stream);
    for (const std::string_view name : order) {
      const Result destroyed = name == "context"  ? green.destroy()
                               : name == "event"  ? event.destroy()
                               : name == "memory" ? memory.destroy()
                                                  : stream.destroy();
      EXPECT_THAT(destroyed, Succeeds());
    }
  } while (std::next_permutation(order.begin(), order.end()));
}

GREENCTS_CASE(
    lifecycle, memory_outlives_its_context, Promise::lifecycle,
    "Memory keeps its contents after the context that it was made and filled under is destroyed.") {
  constexpr std::size_t kCount = 4096;
  Green green = device().context();
  std::optional<DeviceBuffer> data;
  {
    std::optional<Current> current;
    if (is_met(Feature::current_context)) current.emplace(green);
    data.emplace(kCount * sizeof(float));
  }
  data->write(ramp(kCount), green.stream());
  set_up(green.destroy());

  const Stream plain = plain_stream();
  std::vector<float> values(kCount);
  ASSERT_THAT(api::copy_to_host(values.data(), data->address(), data->bytes(), plain), Succeeds());
  synchronize(plain);
  EXPECT_THAT(values, IsRampTimes{1});
  EXPECT_THAT(data->destroy(), Succeeds());
}

GREENCTS_CASE(lifecycle, event_outlives_its_context, Promise::lifecycle,
              "An event stays usable after the context that recorded it is destroyed.") {
  auto [recorder, other] = device().disjoint_contexts<2>();
  const Marker marker{recorder.stream()};
  const Event event = recorder.record();
  set_up(api::event_synchronize(event));
  set_up(recorder.destroy());
  EXPECT_THAT(api::event_query(event), Succeeds());
  EXPECT_THAT(api::green_wait_event(other, event), Succeeds());
  EXPECT_THAT(api::green_record_event(other, event), Succeeds());
}

GREENCTS_CASE(lifecycle, destroy_while_busy, Promise::lifecycle,
              "Work of any kind in flight completes when its stream and then its context are "
              "destroyed.") {
  {
    Green green = device().context();
    const Marker marker = busy_for_a_while(green.stream());
    ASSERT_THAT(green.destroy(), Succeeds());
    note_whether("destroy waits", marker.done());
  }
  cross_scenes({own_works()}, [](Scene& scene) {
    const Work work = scene.work();
    launch(spin_kernel(1, a_while(2ms)), scene.stream.handle);
    work.submit();
    ASSERT_THAT(scene.destroy_context(), Succeeds());
    eventually([&] { return !work.output.flaw(); }, patience());
    EXPECT_THAT(work.output, IsWhole{"though its context was destroyed"});
  });
}

GREENCTS_CASE(lifecycle, destroy_while_busy_context_first, Promise::lifecycle,
              "Work in flight completes when its context is destroyed before its stream.") {
  Green green = device().context();
  const Stream stream = green.new_stream();
  const Marker marker = busy_for_a_while(stream);
  EXPECT_THAT(green.destroy(), Succeeds());
  EXPECT_OF("the destroyed context's kernel", marker, Completes());
}

GREENCTS_CASE(lifecycle, stream_destroy_does_not_wait, Promise::latency,
              "Destroying a busy green stream returns at once, also if it is its context's last.") {
  for (const bool is_last : {false, true}) {
    const Point point{is_last ? "the last stream" : "one of two"};
    Green green = device().context();
    if (!is_last) green.stream();
    Stream stream = green.new_stream();
    const Gate gate{stream};
    EXPECT_OF("whether the destroy waited for the stream's work",
              gate.blocks([&] { set_up(stream.destroy()); }), Is(false));
  }
}

GREENCTS_CASE(lifecycle, destroy_spares_the_neighbour, Promise::lifecycle,
              "Destroying a busy context leaves another context's work and streams intact.") {
  auto [doomed, neighbour] = device().disjoint_contexts<2>();
  gcts_stream stream = neighbour.stream();
  busy_for_a_while(doomed.stream());
  const Marker marker = busy_for_a_while(stream);
  set_up(doomed.destroy());
  EXPECT_OF("the neighbour's kernel", marker, Completes());
  EXPECT_THAT(stream, Works());
}

GREENCTS_CASE(lifecycle, destroy_while_current, Promise::lifecycle,
              "A green context can be destroyed while it is current.", Feature::current_context,
              Trait::own_process, Trait::stale_handle) {
  Green green = device().context();
  gcts_context primary = current_context();
  set_up(api::context_push(green.as_context()));
  ASSERT_THAT(green.destroy(), Succeeds());
  gcts_context after = current_context();
  note("current", after == nullptr   ? "none"
                  : after == primary ? "the one before"
                                     : "the destroyed context");
}

GREENCTS_CASE(lifecycle, destroy_invalidates_captures, Promise::lifecycle,
              "Destroying a context invalidates each capture that one of its streams is in.",
              Trait::own_process) {
  const auto [destroyed, every_capture_is_broken] = destroy_during_capture();
  ASSERT_THAT(destroyed, Succeeds());
  EXPECT_OF("whether every capture in the context was broken", every_capture_is_broken, Is(true));
}

GREENCTS_CASE(
    lifecycle, destroy_during_capture_leaves_no_trace, Promise::lifecycle,
    "Once a capture whose context was destroyed is ended, the device can be synchronised.",
    Trait::own_process) {
  set_up(api::context_synchronize());
  set_up(destroy_during_capture().destroyed);
  EXPECT_THAT(api::context_synchronize(), Succeeds());
}

GREENCTS_CASE(
    lifecycle, destroy_spares_other_captures, Promise::lifecycle,
    "Destroying a context leaves the captures of other contexts and plain streams active.",
    Feature::graphs) {
  auto [doomed, neighbour] = device().disjoint_contexts<2>();
  doomed.stream();
  const Stream plain = plain_stream();
  const Capture on_neighbour{neighbour.stream()};
  const Capture on_plain{plain};
  set_up(doomed.destroy());
  EXPECT_OF("the status of the neighbour's capture, as a number", on_neighbour.status(),
            Is(GCTS_CAPTURE_ACTIVE));
  EXPECT_OF("the status of a plain stream's capture, as a number", on_plain.status(),
            Is(GCTS_CAPTURE_ACTIVE));
}

GREENCTS_CASE(
    lifecycle, nested_context_outlives_its_parent, Promise::lifecycle,
    "A context that was split from another's resource works after that one is destroyed.") {
  Green parent{device().small_and_rest().remainder};
  Green child{split(parent.resource(), kFewestMps).groups[0]};
  gcts_stream stream = child.stream();
  set_up(parent.destroy());
  Resources own;
  ASSERT_THAT(api::green_resource(child, own.get(), GCTS_RESOURCE_MP), Succeeds());
  EXPECT_THAT(stream, Works());
}
