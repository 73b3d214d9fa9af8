#include "held.h"

GREENCTS_CASE(events, synchronize_waits_for_every_stream, Promise::ordering,
              "Synchronising a green context waits for every kind of work, on all of its streams.",
              Needs::green_synchronize) {
  {
    Green green = device().context();
    for (gcts_stream busy : many_streams(green)) {
      launch(spin_kernel(1, a_while(1ms)), busy);
      const Marker marker{busy};
      ASSERT_THAT(green.synchronize(), Succeeds());
      ASSERT_OF("the context's kernel", marker, WasWaitedFor());
    }
  }
  cross_scenes(order_axes(kOfContext | kSynchronize), expect_covered);
}

GREENCTS_CASE(events, synchronize_ignores_neighbours, Promise::latency,
              "Synchronising a green context does not wait for another's work, of any kind.",
              Needs::green_synchronize) {
  cross_scenes(independence_axes(orderings().with(kOfContext | kSynchronize)),
               expect_own_work_alone);
}

GREENCTS_CASE(events, device_synchronize_covers_green_contexts, Promise::ordering,
              "Synchronising the primary context waits for every kind of work, its green "
              "contexts' too.",
              Level::observe, Feature::device_synchronize) {
  cross_scenes(order_axes(kOfDevice | kSynchronize, contexts()), expect_covered);
}

GREENCTS_CASE(events, null_handle_synchronizes_the_current_context, Promise::ordering,
              "Synchronising a null handle waits for the current green context's work.",
              Feature::named_synchronize, Feature::current_context) {
  Green green = device().context();
  gcts_stream stream = green.stream();
  const Current current{green};
  launch(spin_kernel(1, a_while(1ms)), stream);
  const Marker marker{stream};
  ASSERT_THAT(api::context_synchronize_named(nullptr), Succeeds());
  EXPECT_OF("the context's kernel", marker, WasWaitedFor());
}
