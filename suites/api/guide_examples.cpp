// The examples of a vendor's guide. Where it differs from programs that are known to work, the
// working way sets a case up, and the guide's way has a case of its own.
#include "suite.h"

namespace {

void expect_group_of(std::uint32_t minimum) {
  const Split made = try_split(device().resource(), minimum, {.at_most = 1});
  ASSERT_THAT(made.result, Succeeds());
  Green green;
  ASSERT_THAT(try_create(green, made.groups), Succeeds());
  EXPECT_OF("the MPs that the context reports", green.resource().mp_count(), AtLeast(minimum));
  EXPECT_THAT(green.stream(), Works());
}

// A count at or below `wanted` that every contract accepts as a minimum.
std::uint32_t legal(std::uint32_t wanted) {
  return std::max(kFewestMps, std::min(wanted, device().most_mps()) / 2 * 2);
}

// Or less, if no context could hold a quarter of the device.
std::uint32_t quarter() {
  if (device().mp_count() < 4 * device().smallest_group()) throw Misfit{"a device with 4 groups"};
  return std::min(device().mp_count() / 8 * 2, device().most_mps());
}

}  // namespace

GREENCTS_CASE(api, quick_start, Promise::ordering,
              "A context of 16 MPs doubles a million floats, and is taken down again.") {
  constexpr std::size_t kCount = 1U << 20U;
  Green green;
  ASSERT_THAT(try_create(green, split(device().resource(), legal(16)).groups[0]), Succeeds());
  Stream stream = green.new_stream();
  DeviceBuffer data{kCount * sizeof(float)};
  data.write(ramp(kCount), stream);

  const gcts_launch doubling = multiply_kernel(data, 2);
  ASSERT_THAT(api::launch(&doubling, stream), Succeeds());
  ASSERT_THAT(api::stream_synchronize(stream), Succeeds());
  EXPECT_THAT(data.read(stream), IsRampTimes{2});

  EXPECT_THAT(data.destroy(), Succeeds());
  EXPECT_THAT(stream.destroy(), Succeeds());
  EXPECT_THAT(green.destroy(), Succeeds());
}

GREENCTS_CASE(api, two_contexts_compute_side_by_side, Promise::ordering,
              "Two contexts with kernels in flight together each compute their own result.") {
  constexpr std::size_t kCount = 1U << 16U;
  auto contexts = device().disjoint_contexts<2>();
  const std::array streams{contexts[0].stream(), contexts[1].stream()};
  const std::array data{DeviceBuffer{kCount * sizeof(float)}, DeviceBuffer{kCount * sizeof(float)}};
  const std::array factors{2.0F, 3.0F};
  for (const int i : {0, 1}) data[i].write(ramp(kCount), streams[i]);
  const std::array gates{Gate{streams[0]}, Gate{streams[1], {.await_start = false}}};
  for (const int i : {0, 1}) launch(multiply_kernel(data[i], factors[i]), streams[i]);
  set_up(eventually([&] { return gates[0].holding() && gates[1].holding(); }, patience()),
         "the two contexts did not have kernels running at once");
  open_all_gates();
  for (const int i : {0, 1}) EXPECT_THAT(data[i].read(streams[i]), IsRampTimes{factors[i]});
}

GREENCTS_CASE(api, large_contexts_that_leave_a_reserve, Promise::splitting,
              "A context can take all but an eighth of the device, or all but 8 MPs.") {
  const std::uint32_t total = device().mp_count();
  for (const std::uint32_t reserve : {total / 8, std::min(total, 8U)}) {
    const Point point{"reserve", reserve};
    expect_group_of(legal(total - reserve));
  }
}

GREENCTS_CASE(api, zero_minimum_divides_equally, Promise::splitting,
              "A minimum of 0 divides the device equally into the number of groups asked for.",
              Level::observe) {
  const std::uint32_t expected = quarter();
  const Split made = try_split(device().resource(), 0, {.at_most = 4});
  ASSERT_THAT(made.result, Succeeds());
  EXPECT_OF("the number of groups", made.count, Is(4));
  EXPECT_OF("the MPs in a group", made.group_size(), Is(expected));
}

GREENCTS_CASE(api, unset_group_count, Promise::splitting,
              "A split works when the group count holds garbage, as it does in the guide.",
              Level::observe) {
  Resources groups{device().mp_count()};
  Resources remainder;
  std::uint32_t count = 0xA5A5A5A5;
  ASSERT_THAT(api::split_by_count(groups.get(), &count, device().resource().get(), remainder.get(),
                                  0, device().small_count()),
              Succeeds());
  EXPECT_OF("the number of groups", count, Between{1, static_cast<double>(groups.size())});
}

GREENCTS_CASE(api, zero_create_flags, Promise::lifecycle, "A context can be created with flags 0.",
              Trait::version_sensitive) {
  Green green;
  const Result created =
      api::green_create(green.out(), descriptor(device().small_group()), device().index(), 0);
  note_whether("accepted", created.ok());
  ASSERT_THAT(created, Succeeds());
  EXPECT_THAT(green.stream(), Works());
}

GREENCTS_CASE(api, zero_stream_flags, Promise::lifecycle,
              "A green stream can be created with flags 0.", Level::observe,
              Needs::green_stream_create) {
  const Green green = device().context();
  Stream stream;
  const Result created = api::green_stream_create(stream.out(), green, 0, 0);
  note_whether("accepted", created.ok());
  ASSERT_THAT(created, Succeeds());
  EXPECT_THAT(stream, Works());
  std::uint32_t flags = 0;
  if (!api::stream_flags(stream, &flags).ok()) return;
  note_whether("non-blocking", flags == GCTS_STREAM_NON_BLOCKING);
  if (outcome().clause.level == Level::must)
    EXPECT_OF("the stream's flags", flags, Is(GCTS_STREAM_NON_BLOCKING));
}

GREENCTS_CASE(api, four_equal_quarters, Promise::splitting,
              "A minimum of a quarter of the device gives four groups.") {
  const std::uint32_t groups = split(device().resource(), quarter()).count;
  EXPECT_OF("the number of groups", groups, AtLeast(4));
}
