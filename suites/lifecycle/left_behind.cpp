// Streams that are not a context's own, after that context has gone.
#include "suite.h"

GREENCTS_CASE(lifecycle, default_streams_work_after_a_destroy, Promise::lifecycle,
              "After a context is destroyed, the default streams work, on the whole device.") {
  Green green = device().context();
  mps_of(green.stream());
  if (is_met(Feature::current_context)) {
    const Current current{green};
    mps_of(gcts_stream{});
  }
  set_up(green.destroy());
  for (const auto& [name, stream] : default_streams()) {
    const Point point{name};
    ASSERT_THAT(stream, Works());
    EXPECT_THAT(mps_of(stream), NoFewerMpsThan{device().mp_count()});
  }
}

GREENCTS_CASE(lifecycle, destroy_invalidates_forked_captures, Promise::lifecycle,
              "Destroying the context in which a capture began ends or invalidates it on the "
              "streams that it forked to.",
              Feature::graphs, Feature::stream_events, Trait::own_process) {
  auto [doomed, neighbour] = device().disjoint_contexts<2>();
  // Such a capture can no longer be ended, so its streams are left to the end of the process.
  gcts_stream origin = doomed.new_stream().release();
  const std::array forks{std::pair{"a plain stream", plain_stream().release()},
                         std::pair{"another context's stream", neighbour.new_stream().release()}};
  const auto is_capturing = [](gcts_stream stream) {
    std::int32_t status = GCTS_CAPTURE_ACTIVE;
    set_up(api::capture_status(stream, &status));
    return status == GCTS_CAPTURE_ACTIVE;
  };
  set_up(api::capture_begin(origin));
  launch(spin_kernel(1, 1us), origin);
  for (const auto& [name, fork] : forks) {
    set_up(api::stream_wait_event(fork, record_on(origin)));
    set_up(is_capturing(fork), "a stream did not join the capture");
  }
  neighbour.release();
  ASSERT_THAT(doomed.destroy(), Succeeds());
  for (const auto& [name, fork] : forks) {
    const Point point{name};
    EXPECT_THAT(is_capturing(fork), Is(false));
  }
}
