#include "held.h"

namespace {

void expect_waits_for_each_stream(Green& green, const std::function<Result()>& synchronize_all) {
  const std::array streams{green.stream(), green.stream(), green.stream()};
  for (std::size_t busy = 0; busy < streams.size(); ++busy) {
    const Point point{"busy stream", static_cast<long long>(busy)};
    launch(spin_kernel(1, 3ms), streams[busy]);
    const Marker marker{streams[busy]};
    ASSERT_THAT(synchronize_all(), Succeeds());
    EXPECT_THAT(marker, WasWaitedFor());
  }
}

}  // namespace

GREENCTS_CASE(events, synchronize_waits_for_every_stream, Promise::ordering,
              "Synchronising a green context waits for all of its streams.",
              Needs::green_synchronize) {
  Green green = device().context();
  expect_waits_for_each_stream(green, [&] { return green.synchronize(); });
}

GREENCTS_CASE(events, synchronize_ignores_neighbours, Promise::latency,
              "Synchronising a green context does not wait for another.",
              Needs::green_synchronize) {
  auto contexts = device().disjoint_contexts<2>();
  gcts_stream stream = contexts[0].stream();
  const Gate neighbour{contexts[1].stream()};
  const Marker marker{stream};
  EXPECT_THAT(neighbour.blocks([&] { set_up(contexts[0].synchronize()); }), Is(false));
}

GREENCTS_CASE(events, device_synchronize_covers_green_contexts, Promise::ordering,
              "Synchronising the primary context waits for the green contexts too.",
              Level::observe) {
  Green green = device().context();
  expect_waits_for_each_stream(green, [] { return api::context_synchronize(); });
}
