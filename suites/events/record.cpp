#include <cmath>

#include "held.h"

GREENCTS_CASE(events, record_covers_every_stream, Promise::ordering,
              "A context's record covers the work on each of its streams.") {
  by_each_handle([](Handle by) {
    Green green = device().context();
    const auto streams = many_streams(green);
    for (std::size_t held = 0; held < streams.size(); ++held) {
      const Point point{"held stream", static_cast<long long>(held)};
      const Gate gate{streams[held]};
      expect_held_by(gate, by.record(green));
    }
  });
}

GREENCTS_CASE(events, record_covers_queued_work, Promise::ordering,
              "A context's record covers its earlier work of every kind, also work that has not "
              "started yet.") {
  {
    Green green = device().context();
    gcts_stream stream = green.stream();
    const Gate running{stream};
    const Gate queued{stream, {.await_start = false}};
    const Event event = green.record();
    running.open();
    expect_held_by(queued, event);
  }
  cross_scenes(order_axes(kOfContext | kRecord), expect_covered);
}

GREENCTS_CASE(events, record_covers_borrowed_work, Promise::ordering,
              "A context's record and synchronise cover what its streams were given from "
              "elsewhere: another context's graph, or a wait for its work.",
              Feature::stream_events) {
  cross_scenes({streams(), works().with(kBorrowed), orderings().with(kOfContext).without(kWait)},
               expect_covered);
}

GREENCTS_CASE(events, record_ignores_later_work, Promise::latency,
              "Work submitted after a context's record does not hold its event.") {
  by_each_handle([](Handle by) {
    Green green = device().context();
    gcts_stream stream = green.stream();
    const Gate earlier{stream};
    const Event event = by.record(green);
    const Gate later{stream, {.await_start = false}};
    expect_held_by(earlier, event);
  });
}

GREENCTS_CASE(events, record_of_an_idle_context, Promise::ordering,
              "The record of a context with no work, or no streams, completes.") {
  by_each_handle([](Handle by) {
    Green green = device().context();
    EXPECT_OF("the context's record", by.record(green), Completes());
    green.stream();
    EXPECT_OF("the context's record", by.record(green), Completes());
  });
}

GREENCTS_CASE(events, record_ignores_neighbours, Promise::latency,
              "A context's record does not cover another context's work, of any kind.") {
  require_progress_beside_held_work();
  cross_scenes(independence_axes(orderings().with(kOfContext | kRecord)), expect_own_work_alone);
}

GREENCTS_CASE(events, record_ignores_plain_streams, Promise::latency,
              "A context's record does not cover work on plain streams.") {
  by_each_handle([](Handle by) {
    require_progress_beside_held_work();
    Green green = device().context();
    gcts_stream stream = green.stream();
    const Stream plain = plain_stream();
    const Gate gate{plain};
    const Marker marker{stream};
    EXPECT_OF("the context's record", by.record(green), Completes());
    expect_held_by(gate, plain);
  });
}

GREENCTS_CASE(events, record_does_not_block_the_host, Promise::latency,
              "A context's record returns while the work that it covers still runs.") {
  by_each_handle([](Handle by) {
    Green green = device().context();
    const Event event = new_event();
    const Gate gate{green.stream()};
    EXPECT_OF("whether the record blocked the host", gate.blocks([&] { by.record(green, event); }),
              Is(false));
  });
}

GREENCTS_CASE(events, record_does_not_join_the_streams, Promise::latency,
              "After a context's record, its streams still run independently.") {
  by_each_handle([](Handle by) {
    Green green = device().context();
    gcts_stream other = green.stream();
    const Gate gate{green.stream()};
    const Event event = by.record(green);
    const Marker marker{other};
    EXPECT_OF("a kernel on the context's other stream", marker, Completes());
    expect_held_by(gate, event);
  });
}

GREENCTS_CASE(events, second_record_replaces_the_first, Promise::ordering,
              "Recording an event again makes it cover the newer work alone.") {
  by_each_handle([](Handle by) {
    auto [first, second] = device().disjoint_contexts<2>();
    gcts_stream stream = second.stream();
    const Event event = by.record(second);
    set_up(api::event_synchronize(event));
    const Gate newer{stream};
    by.record(second, event);
    EXPECT_OF("the event that was recorded twice", event, StaysPending());

    by.record(first, event);
    EXPECT_OF("the event that was recorded twice", event, Completes());
  });
}

GREENCTS_CASE(
    events, record_covers_current_context_streams, Promise::ordering,
    "A context's record covers its null and legacy streams, and streams made while it was current.",
    Feature::current_context) {
  const Green green = device().context();
  const Current current{green};
  const Stream made = plain_stream();
  auto streams = default_streams();
  streams.push_back({"stream made under the context", made});
  for (const auto& [name, stream] : streams) {
    const Point point{name};
    const Gate gate{stream};
    expect_held_by(gate, green.record());
  }
}

GREENCTS_CASE(events, record_covers_destroyed_streams, Promise::ordering,
              "A context's record covers work whose stream has been destroyed.") {
  by_each_handle([](Handle by) {
    const Green green = device().context();
    Stream stream = green.new_stream();
    launch(spin_kernel(1, a_while(20ms)), stream);
    const Marker marker{stream};
    set_up(stream.destroy());
    if (marker.done()) throw Disturbed{"the work was over once its stream was destroyed"};
    set_up(api::event_synchronize(by.record(green)));
    EXPECT_OF("the destroyed stream's kernel", marker, WasWaitedFor());
  });
}

GREENCTS_CASE(events, record_covers_copies, Promise::ordering,
              "A context's record covers copies as well as kernels.") {
  constexpr std::size_t kWords = 1U << 22U;
  Green green = device().context();
  gcts_stream stream = green.stream();
  const DeviceBuffer data{kWords * sizeof(std::uint32_t)};
  const Pinned received{data.bytes()};
  for (std::uint32_t round = 1; round <= 4; ++round) {
    set_up(api::memory_fill(data.address(), round, kWords, stream));
    set_up(api::copy_to_host(received.data(), data.address(), data.bytes(), stream));
    set_up(api::event_synchronize(green.record()));
    EXPECT_OF("the last word of the copy, once the record completed", received.load(kWords - 1),
              Is(round));
  }
}

GREENCTS_CASE(
    events, host_waits_for_a_record, Promise::ordering,
    "Synchronising a context's event returns once the recorded work is done, timed or not.") {
  by_each_handle([](Handle by) {
    Green green = device().context();
    gcts_stream stream = green.stream();
    for (const std::uint32_t flags : {0U, std::uint32_t{GCTS_EVENT_NO_TIMING}}) {
      const Point point{"event flags", flags};
      const Event event = new_event(flags);
      launch(spin_kernel(1, a_while(3ms)), stream);
      const Marker marker{stream};
      by.record(green, event);
      ASSERT_THAT(api::event_synchronize(event), Succeeds());
      EXPECT_OF("the context's kernel", marker, WasWaitedFor());
    }
  });
}

GREENCTS_CASE(events, records_measure_time, Promise::queries,
              "Whether two records of a context time the work between them.", Level::observe) {
  Green green = device().context();
  gcts_stream stream = green.stream();
  const Event start = new_event(0);
  const Event end = new_event(0);
  set_up(api::green_record_event(green, start));
  launch(spin_kernel(1, 4ms), stream);
  set_up(api::green_record_event(green, end));
  set_up(api::event_synchronize(end));
  float milliseconds = 0;
  note_code(api::event_elapsed(&milliseconds, start, end));
  note_whether("covers the work", from_device_time(std::llround(milliseconds * 1e6)) >= 2ms);
}
