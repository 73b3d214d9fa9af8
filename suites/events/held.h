// What the event cases share.
#pragma once

#include "fixtures/axes/independence.h"
#include "suite.h"

// More than the usual number of hardware queues, of two priorities.
inline std::vector<gcts_stream> many_streams(Green& green) {
  std::vector<gcts_stream> streams(10);
  for (std::size_t i = 0; i < streams.size(); ++i)
    streams[i] = green.stream(i % 2 == 0 ? 0 : priority_range().greatest);
  return streams;
}

// A green context's record and wait, through one of its two handles.
struct Handle {
  bool is_converted;

  void record(const Green& green, gcts_event event) const {
    ASSERT_THAT(is_converted ? api::context_record_event(green.as_context(), event)
                             : api::green_record_event(green, event),
                Succeeds());
  }
  Event record(const Green& green) const {
    Event event = new_event();
    record(green, event);
    return event;
  }
  void wait(const Green& green, gcts_event event) const {
    ASSERT_THAT(is_converted ? api::context_wait_event(green.as_context(), event)
                             : api::green_wait_event(green, event),
                Succeeds());
  }
};

inline void by_each_handle(void (*body)(Handle)) {
  body({false});
  if (!is_met(Feature::context_events) ||
      !is_promised_by("events.primary_record_covers_green_contexts")) {
    return;
  }
  const Point point{"converted"};
  body({true});
}

// An event that stays pending until its gate is opened.
struct HeldEvent {
  explicit HeldEvent(Green& producer) : gate{producer.stream()}, event{producer.record()} {}

  Gate gate;
  Event event;
};

// A driver may put all of its streams in one hardware queue. Nothing then passes a held kernel,
// and a stall says nothing about what a call covers.
inline void require_progress_beside_held_work() {
  const Stream held = plain_stream();
  const Stream other = plain_stream();
  const Gate gate{held};
  const Marker marker{other};
  set_up(eventually([&] { return marker.done(); }, patience()),
         "even a plain stream makes no progress beside another's held kernel");
}

// The second half is the control: it shows that only the gate held the work.
inline void expect_held_by(const Gate& gate, const Progress& work) {
  EXPECT_OF("the work that had to wait", work, StaysPending());
  gate.open();
  EXPECT_OF("the work that had to wait", work, Completes());
}

// A driver may read a small source at once, if it takes the stream to be idle.
inline void expect_copies_to_read_late(const Scene& scene) {
  for (const std::uint32_t bytes : {4U, 4U << 10U, 256U << 10U}) {
    const Pinned source{bytes};
    const Pinned copied;
    const gcts_address between = scene.scratch.take(bytes);
    const Gate gate{scene.beside};
    store(source.address(), bytes, scene.beside);
    order(scene, scene.site.neighbour.record());
    scene.step([&] {
      set_up(api::copy_to_device(between, source.data(), bytes, scene.stream.handle));
      set_up(api::copy_to_host(copied.data(), between, sizeof bytes, scene.stream.handle));
    });
    gate.open();
    scene.drain();
    ASSERT_OF("the word that the copy carried, which the awaited work wrote", copied.load(),
              Is(bytes));
  }
}

// The cell's record or synchronise ends once its own context's work has. The control is a stream's.
inline void expect_own_work_alone(const Scene& scene) {
  const Event event = new_event();
  expect_independent(scene, [&](const Place& place) -> Step {
    return [&, place] {
      launch(spin_kernel(1, 0us), place.stream);
      if (place.green == nullptr) return synchronize(place.stream);
      order(scene, event);
      set_up(api::event_synchronize(event));
    };
  });
}
