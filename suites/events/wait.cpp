#include "held.h"

GREENCTS_CASE(events, wait_holds_every_stream, Promise::ordering,
              "A context's wait holds later work on each of its streams.") {
  by_each_handle([](Handle by) {
    auto [producer, consumer] = device().disjoint_contexts<2>();
    const auto streams = many_streams(consumer);
    // One stream at a time, since a stream that is held may hold others in its hardware queue.
    for (std::size_t index = 0; index < streams.size(); ++index) {
      const Point point{"stream", static_cast<long long>(index)};
      const HeldEvent held{producer};
      by.wait(consumer, held.event);
      expect_held_by(held.gate, Marker{streams[index]});
    }
  });
}

GREENCTS_CASE(events, wait_holds_streams_together, Promise::ordering,
              "One wait holds all of a context's streams at once.") {
  by_each_handle([](Handle by) {
    auto [producer, consumer] = device().disjoint_contexts<2>();
    const std::array streams{consumer.stream(), consumer.stream(), consumer.stream()};
    const HeldEvent held{producer};
    by.wait(consumer, held.event);
    const std::array markers{Marker{streams[0]}, Marker{streams[1]}, Marker{streams[2]}};
    for (const Marker& marker : markers)
      EXPECT_OF("a kernel behind the wait", marker, StaysPending());
    held.gate.open();
    for (const Marker& marker : markers) EXPECT_OF("a kernel behind the wait", marker, Completes());
  });
}

GREENCTS_CASE(events, wait_holds_later_streams, Promise::ordering,
              "A context's wait also holds work on streams created after the wait, in any way.") {
  cross_scenes(
      {streams().without(kDefault), orderings().with(kWait).without(kOfStream | kImplicit)},
      [](const Scene& scene) {
        const Gate gate{scene.beside};
        order(scene, scene.site.neighbour.record());
        const MadeStream later = scene.cell.detail<MakeStream>("stream")(scene.site);
        const Marker marker{later.handle};
        expect_held_by(gate, marker);
      });
}

GREENCTS_CASE(events, wait_spares_earlier_work, Promise::latency,
              "A context's wait does not hold work that was submitted before it.") {
  by_each_handle([](Handle by) {
    auto [producer, consumer] = device().disjoint_contexts<2>();
    gcts_stream stream = consumer.stream();
    const Gate own{stream};
    const Marker earlier{stream};
    const Gate held{producer.stream()};
    by.wait(consumer, producer.record());
    expect_held_by(own, earlier);
  });
}

GREENCTS_CASE(events, wait_does_not_block_the_host, Promise::latency,
              "A context's wait returns while its event is pending.") {
  by_each_handle([](Handle by) {
    auto contexts = device().disjoint_contexts<2>();
    contexts[1].stream();
    const HeldEvent held{contexts[0]};
    EXPECT_OF("whether the wait blocked the host",
              held.gate.blocks([&] { by.wait(contexts[1], held.event); }), Is(false));
  });
}

GREENCTS_CASE(events, wait_spares_other_contexts, Promise::latency,
              "A context's wait holds neither another context nor a plain stream.") {
  device().require_plain_mps_beside(3);
  by_each_handle([](Handle by) {
    auto [producer, consumer, bystander] = device().disjoint_contexts<3>();
    const Stream plain = plain_stream();
    const HeldEvent held{producer};
    by.wait(consumer, held.event);
    EXPECT_OF("another context's kernel", Marker{bystander.stream()}, Completes());
    EXPECT_OF("a plain stream's kernel", Marker{plain}, Completes());
    expect_held_by(held.gate, Marker{consumer.stream()});
  });
}

GREENCTS_CASE(events, wait_for_a_completed_event, Promise::latency,
              "A wait for a completed event holds nothing.") {
  by_each_handle([](Handle by) {
    auto [producer, consumer] = device().disjoint_contexts<2>();
    const Event event = producer.record();
    set_up(api::event_synchronize(event));
    const Gate unrelated{producer.stream()};
    by.wait(consumer, event);
    EXPECT_OF("the kernel behind the wait", Marker{consumer.stream()}, Completes());
  });
}

GREENCTS_CASE(events, wait_for_an_unrecorded_event, Promise::latency,
              "A wait for an event that was never recorded holds nothing.") {
  by_each_handle([](Handle by) {
    Green green = device().context();
    const Event event = new_event();
    by.wait(green, event);
    EXPECT_OF("the kernel behind the wait", Marker{green.stream()}, Completes());
  });
}

GREENCTS_CASE(events, wait_keeps_the_record_it_saw, Promise::ordering,
              "Recording an event again does not change an earlier wait for it.") {
  by_each_handle([](Handle by) {
    auto [producer, consumer, idle] = device().disjoint_contexts<3>();
    gcts_stream stream = consumer.stream();
    const HeldEvent held{producer};
    by.wait(consumer, held.event);
    set_up(api::green_record_event(idle, held.event));
    expect_held_by(held.gate, Marker{stream});
  });
}

GREENCTS_CASE(events, wait_outlives_its_event, Promise::ordering,
              "A wait still holds after its event is destroyed.") {
  by_each_handle([](Handle by) {
    auto [producer, consumer] = device().disjoint_contexts<2>();
    gcts_stream stream = consumer.stream();
    HeldEvent held{producer};
    by.wait(consumer, held.event);
    set_up(held.event.destroy());
    expect_held_by(held.gate, Marker{stream});
  });
}

GREENCTS_CASE(events, waits_add_up, Promise::ordering,
              "A context that waits for two events is held by each.") {
  by_each_handle([](Handle by) {
    auto [left, right, consumer] = device().disjoint_contexts<3>();
    gcts_stream stream = consumer.stream();
    for (const int last : {0, 1}) {
      const Point point{"opened last", last};
      const std::array held{HeldEvent{left}, HeldEvent{right}};
      for (const HeldEvent& each : held) by.wait(consumer, each.event);
      const Marker marker{stream};
      held[1 - last].gate.open();
      expect_held_by(held[last].gate, marker);
    }
  });
}

GREENCTS_CASE(events, wait_for_own_record, Promise::ordering,
              "A wait for a context's own record orders its streams after one another.") {
  by_each_handle([](Handle by) {
    Green green = device().context();
    gcts_stream other = green.stream();
    const HeldEvent held{green};
    by.wait(green, held.event);
    expect_held_by(held.gate, Marker{other});
  });
}

GREENCTS_CASE(events, wait_holds_fills_and_copies, Promise::ordering,
              "A context's wait holds every kind of later work: fills and copies as well as "
              "kernels.") {
  cross_scenes(
      order_axes(kOfContext | kWait, green_contexts(), own_works().without(kGraph).promised_here()),
      expect_held_back);
}

GREENCTS_CASE(events, copy_after_a_wait_reads_the_awaited_result, Promise::ordering,
              "A copy from pinned memory that follows a wait reads what the awaited work wrote "
              "there, whether it is small or large.") {
  cross_scenes({streams(), orderings().with(kWait).without(kImplicit)}, expect_copies_to_read_late);
}

GREENCTS_CASE(events, wait_holds_borrowed_work, Promise::ordering,
              "A context's wait holds another context's graph that is launched on its stream.",
              Feature::graphs) {
  cross_scenes({streams(), works().with(kBorrowed | kGraph), orderings().with(kOfContext | kWait)},
               expect_held_back);
}

GREENCTS_CASE(events, wait_holds_default_streams, Promise::ordering,
              "A context's wait holds its null and legacy streams.", Feature::current_context) {
  auto [producer, consumer] = device().disjoint_contexts<2>();
  for (const auto& [name, stream] : default_streams()) {
    const Point point{name};
    const HeldEvent held{producer};
    consumer.wait(held.event);
    const Current current{consumer};
    expect_held_by(held.gate, Marker{stream});
  }
}

GREENCTS_CASE(events, wait_holds_graphs, Promise::ordering,
              "A context's wait holds every kind of graph that is launched on its streams.",
              Feature::graphs) {
  cross_scenes(
      order_axes(kOfContext | kWait, green_contexts(), own_works().with(kGraph).promised_here()),
      expect_held_back);
}

GREENCTS_CASE(events, wait_for_another_device, Promise::ordering,
              "A context can wait for an event of another device.", Level::observe,
              Needs::two_devices) {
  by_each_handle([](Handle by) {
    Green consumer = device().context();
    gcts_stream stream = consumer.stream();
    const Pinned word;
    const OnOtherDevice other;
    Green producer = other.context();
    gcts_launch slow = spin_kernel(1, a_while(5ms));
    gcts_launch marker = marker_kernel(0, word.address(), 41);
    slow.device = marker.device = other.index();
    gcts_stream there = producer.stream();
    launch(slow, there);
    launch(marker, there);
    by.wait(consumer, producer.record());

    set_up(api::attach(device().index()));
    const Marker awaited_word_plus_one{stream, word.address()};
    synchronize(stream);
    EXPECT_OF("the awaited result, plus one", awaited_word_plus_one.value(), Is(42));
  });
}
