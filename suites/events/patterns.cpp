#include "held.h"

GREENCTS_CASE(events, data_crosses_an_event, Promise::ordering,
              "What one context wrote before its record, another reads after its wait.") {
  constexpr std::size_t kCount = 1U << 16U;
  auto [producer, consumer] = device().disjoint_contexts<2>();
  gcts_stream writing = producer.stream();
  gcts_stream reading = consumer.stream();
  const Pinned flag;
  const DeviceBuffer data{kCount * sizeof(float)};
  data.write(ramp(kCount), writing);

  launch(spin_kernel(1, a_while(3ms)), writing);
  launch(multiply_kernel(data, 2), writing);
  store(flag.address(), 41, writing);
  consumer.wait(producer.record());
  const Marker plus_one{reading, flag.address()};
  EXPECT_THAT(data.read(reading), IsRampTimes{2});
  EXPECT_OF("the awaited result, plus one", plus_one.value(), Is(42));
}

GREENCTS_CASE(events, chain, Promise::ordering, "Order passes along a chain of contexts.") {
  auto contexts = device().disjoint_contexts<4>();
  const Gate gate{contexts[0].stream()};
  std::vector<Marker> markers;
  for (std::size_t i = 1; i < contexts.size(); ++i) {
    contexts[i].wait(contexts[i - 1].record());
    markers.emplace_back(contexts[i].stream(), markers.empty() ? 0 : markers.back().address());
  }
  expect_held_by(gate, markers.back());
  EXPECT_OF("the count at the end of the chain", markers.back().value(), Is(3));
}

GREENCTS_CASE(events, chain_through_an_idle_context, Promise::ordering,
              "A context's record covers its earlier wait, even with no work between them.") {
  auto [first, relay, last] = device().disjoint_contexts<3>();
  relay.stream();
  const HeldEvent held{first};
  relay.wait(held.event);
  last.wait(relay.record());
  expect_held_by(held.gate, Marker{last.stream()});
}

GREENCTS_CASE(events, diamond, Promise::ordering,
              "Two contexts can wait for one event, and a fourth for both of them.") {
  auto [source, left, right, sink] = device().disjoint_contexts<4>();
  const HeldEvent start{source};
  left.wait(start.event);
  right.wait(start.event);
  const Marker on_left{left.stream()};
  gcts_stream slow = right.stream();
  const Marker on_right{slow};
  const Gate right_busy{slow, {.await_start = false}};
  sink.wait(right.record());
  sink.wait(left.record());
  const Marker joined{sink.stream()};

  EXPECT_OF("the kernel on the left branch", on_left, StaysPending());
  EXPECT_OF("the kernel on the right branch", on_right, StaysPending());
  start.gate.open();
  expect_held_by(right_busy, joined);
  EXPECT_OF("the kernel on the left branch", on_left, WasWaitedFor());
}

GREENCTS_CASE(
    events, ping_pong, Promise::ordering,
    "Two contexts take hundreds of turns in order, recording one event again and again.") {
  constexpr std::uint32_t kTurns = 300;
  auto contexts = device().disjoint_contexts<2>();
  const std::array streams{contexts[0].stream(), contexts[1].stream()};
  const Event baton = new_event();
  const Pinned words{(kTurns + 1) * sizeof(std::uint32_t)};
  for (std::uint32_t turn = 0; turn < kTurns; ++turn) {
    const std::uint32_t side = turn % 2;
    // Uneven, so that a turn that was not made to wait would overtake the one before it.
    if (turn % 3 == 0) launch(spin_kernel(1, a_moment() / 2), streams[side]);
    launch(marker_kernel(words.address(turn), words.address(turn + 1), 1), streams[side]);
    set_up(api::green_record_event(contexts[side], baton));
    contexts[1 - side].wait(baton);
  }
  for (gcts_stream stream : streams) synchronize(stream);
  EXPECT_OF("the turns that ran in order", words.load(kTurns), Is(kTurns));
}

GREENCTS_CASE(events, graph_keeps_order_across_contexts, Promise::ordering,
              "A graph that forks into another context and joins again keeps both edges.",
              Feature::graphs, Feature::stream_events) {
  auto contexts = device().disjoint_contexts<2>();
  const std::array streams{contexts[0].stream(), contexts[1].stream()};
  const Pinned words{4 * sizeof(std::uint32_t)};
  Capture capture{streams[0]};
  for (std::size_t step = 0; step < 3; ++step) {
    gcts_stream stream = streams[step % 2];
    if (step != 0) set_up(api::stream_wait_event(stream, record_on(streams[1 - step % 2])));
    // Ever shorter, so that a step that was not made to wait would overtake the one before it.
    launch(spin_kernel(1, a_while(1ms) * (2 - step)), stream);
    launch(marker_kernel(words.address(step), words.address(step + 1), 1), stream);
  }
  const GraphExec graph = capture.end();
  set_up(api::graph_launch(graph, streams[0]));
  synchronize(streams[0]);
  const std::uint32_t steps_in_order = words.load(3);
  EXPECT_OF("the steps that ran in order", steps_in_order, Is(3));
}
