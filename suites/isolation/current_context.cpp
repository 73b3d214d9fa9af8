#include "partition.h"

namespace {

// Whether or not plain streams keep off a partition, they reach everything outside it.
void expect_unconfined(gcts_stream stream, const Partition& partition) {
  EXPECT_THAT(mps_of(stream) | partition.mps, NoFewerMpsThan{device().mp_count()});
}

void expect_refused_or_confined(const Partition& partition) {
  const Current current{partition.green};
  const Survey survey;
  const Result launched = api::launch(&survey.kernel, per_thread_stream());
  ASSERT_THAT(launched, Returns(Codes{GCTS_SUCCESS, GCTS_INVALID_HANDLE}));
  if (!launched.ok()) return;
  synchronize(per_thread_stream());
  EXPECT_THAT(survey.mps(), SameMpsAs{partition.mps});
}

}  // namespace

GREENCTS_CASE(isolation, default_streams_are_confined, Promise::confinement,
              "Under a green context, the null and legacy streams are confined to it.",
              Feature::current_context) {
  const Split made = device().small_groups(2);
  const std::array partitions{Partition{made.groups[0]}, Partition{made.groups[1]}};
  for (const auto& [name, stream] : default_streams()) {
    const Point point{name};
    for (const Partition& partition : partitions) {
      const Current current{partition.green};
      EXPECT_THAT(mps_of(stream), SameMpsAs{partition.mps});
    }
  }
}

GREENCTS_CASE(isolation, default_streams_are_freed_by_pop, Promise::confinement,
              "Once a green context is popped, the null and legacy streams are no longer confined.",
              Feature::current_context) {
  const Partition partition;
  for (const auto& [name, stream] : default_streams()) {
    const Point point{name};
    {
      const Current current{partition.green};
      mps_of(stream);
    }
    expect_unconfined(stream, partition);
  }
}

GREENCTS_CASE(
    isolation, stream_made_under_a_context_is_confined, Promise::confinement,
    "A stream created while a green context is current stays confined after it is popped.",
    Feature::current_context) {
  const Partition partition;
  for (const std::uint32_t flags : {0U, std::uint32_t{GCTS_STREAM_NON_BLOCKING}}) {
    const Point point{"stream flags", flags};
    const Stream stream = (Current{partition.green}, plain_stream(0, flags));
    EXPECT_THAT(mps_of(stream), SameMpsAs{partition.mps});
  }
}

GREENCTS_CASE(isolation, plain_stream_under_a_green_context, Promise::confinement,
              "An older plain stream is not confined by the green context that is current.",
              Feature::current_context) {
  const Stream plain = plain_stream();
  const Partition partition;
  const Current current{partition.green};
  expect_unconfined(plain, partition);
}

GREENCTS_CASE(
    isolation, per_thread_stream_does_not_escape, Promise::confinement,
    "Under a green context, the per-thread stream is refused as an invalid handle, or confined.",
    Feature::current_context) {
  device().require_plain_mps_beside(2);
  const Split made = device().small_groups(2);
  const std::array partitions{Partition{made.groups[0]}, Partition{made.groups[1]}};
  mps_of(per_thread_stream());
  const auto launch_under_each = [&] {
    for (const Partition& partition : partitions) expect_refused_or_confined(partition);
  };
  launch_under_each();
  on_new_thread(launch_under_each);
  const MpSet reached = mps_of(per_thread_stream()) | partitions[0].mps | partitions[1].mps;
  EXPECT_THAT(reached, NoFewerMpsThan{device().mp_count()});
}

GREENCTS_CASE(isolation, context_made_under_another_has_its_own_mps, Promise::confinement,
              "While a green context is current, a split of the device still covers all its MPs, "
              "and a new context runs on its own MPs.",
              Feature::current_context) {
  const Split made = device().small_groups(2);
  const MpSet usual = mps_of(made.groups[1]);
  const Green other{made.groups[0]};
  Green green;
  {
    const Current current{other};
    const Split again = try_split(device().resource(), device().small_count());
    ASSERT_THAT(again.result, Succeeds());
    ASSERT_OF("the MPs in the groups and the remainder together", again.total_mps(),
              Is(device().mp_count()));
    ASSERT_THAT(try_create(green, made.groups[1]), Succeeds());
  }
  EXPECT_THAT(mps_of(green.stream()), SameMpsAs{usual});
}
