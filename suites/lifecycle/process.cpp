#include "suite.h"

namespace {

bool primary_is_active() {
  std::int32_t active = -1;
  set_up(api::primary_active(device().index(), &active));
  return active != 0;
}

}  // namespace

GREENCTS_CASE(
    lifecycle, context_retains_the_primary, Promise::lifecycle,
    "A green context keeps the primary context active, from its creation to its destruction.",
    Trait::before_init) {
  set_up(api::init());
  set_up(!primary_is_active(), "the primary context is active in a new process");
  auto [first, second] = device().disjoint_contexts<2>();
  EXPECT_OF("whether the primary context is active", primary_is_active(), Is(true));
  first.as_context();
  second.stream();
  Stream orphan = contract().destroys_orphans ? first.new_stream() : Stream{};
  Green refused;
  api::green_create(refused.out(), descriptor(device().small_group()), device().index(), ~0U);
  if (refused.get() != nullptr) refused.destroy();
  set_up(first.destroy());
  EXPECT_OF("whether the primary context is active", primary_is_active(), Is(true));
  orphan = {};
  set_up(second.destroy());
  const Point point{"after a refused create, and the destroy of every context"};
  EXPECT_OF("whether the primary context is active", primary_is_active(), Is(false));
}

GREENCTS_CASE(lifecycle, destroy_releases_only_its_own_reference, Promise::lifecycle,
              "Destroying green contexts leaves the primary context to a caller that retained it.",
              Feature::current_context) {
  for (int cycle = 0; cycle < 4; ++cycle) {
    set_up(device().context().destroy());
    ASSERT_OF("whether the primary context is active", primary_is_active(), Is(true));
  }
}

GREENCTS_CASE(lifecycle, first_context_of_a_process, Promise::lifecycle,
              "A green context can be the first context of a process, and then runs work.",
              Trait::before_init) {
  set_up(api::init());
  Green green;
  ASSERT_THAT(try_create(green, device().small_group()), Succeeds());
  // Only an API with current contexts says what a stream needs of a thread that has not attached.
  gcts_stream stream = is_met(Feature::current_context) ? green.stream() : nullptr;
  set_up(api::attach(device().index()));
  if (stream == nullptr) stream = green.stream();
  EXPECT_THAT(stream, Works());
}

GREENCTS_CASE(lifecycle, exit_with_live_contexts, Promise::lifecycle,
              "A process that exits with a live, busy context exits cleanly.") {
  const std::string fate = fate_of_child([] {
    Green green = device().context();
    launch(spin_kernel(1, a_while(20ms)), green.new_stream().release());
    green.release();
  });
  EXPECT_OF("how the process ended", fate, Is(std::string{"exit status 0"}));
}

GREENCTS_CASE(lifecycle, context_moves_between_threads, Promise::lifecycle,
              "A context can be created, used and destroyed on different threads in turn.") {
  Green green;
  on_new_thread([&] { set_up(try_create(green, device().small_group())); });
  on_new_thread([&] {
    set_up(api::attach(device().index()));
    Stream stream;
    ASSERT_THAT(green.try_stream(stream), Succeeds());
    EXPECT_THAT(stream, Works());
  });
  for (int thread = 0; thread < 2 && is_met(Feature::current_context); ++thread) {
    const Point point{"left current by a thread that ends"};
    on_new_thread([&] { EXPECT_THAT(api::context_set_current(green.as_context()), Succeeds()); });
  }
  on_new_thread([&] { EXPECT_THAT(green.destroy(), Succeeds()); });
}

GREENCTS_CASE(lifecycle, threads_cycle_their_own_contexts, Promise::lifecycle,
              "Threads can create, use and destroy contexts of their own at the same time.") {
  const Split made = device().small_groups(4);
  on_threads(4, [&](std::size_t index) {
    set_up(api::attach(device().index()));
    for (int cycle = 0; cycle < 8; ++cycle) {
      Green green;
      ASSERT_THAT(try_create(green, made.groups[index]), Succeeds());
      EXPECT_OF("the MPs that the context reports", green.resource().mp_count(),
                Is(made.group_size()));
      gcts_stream stream = green.stream();
      const Marker marker{stream};
      synchronize(stream);
      EXPECT_OF("the context's kernel", marker, WasWaitedFor());
      EXPECT_THAT(green.destroy(), Succeeds());
    }
  });
}

GREENCTS_CASE(
    lifecycle, destroy_releases_its_own_device, Promise::lifecycle,
    "Destroying another device's context leaves the current device's primary context active.",
    Feature::current_context, Needs::two_devices) {
  for (int cycle = 0; cycle < 4; ++cycle) {
    Green elsewhere = OnOtherDevice{}.context();
    set_up(elsewhere.destroy());
    ASSERT_OF("whether the primary context is active", primary_is_active(), Is(true));
  }
}
