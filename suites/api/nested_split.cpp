#include "suite.h"

namespace {

void expect_splits(const Resources& input) {
  const Split made = try_split(input, kFewestMps);
  ASSERT_THAT(made.result, Succeeds());
  EXPECT_OF("the number of groups", made.count, AtLeast(1));
  EXPECT_OF("the MPs in the groups and the remainder together", made.total_mps(),
            Is(input.mp_count()));
}

// The rules that bear on a nested split's sizes, for every minimum and flag.
void expect_every_request(const Resources& outer) {
  const Green parent{outer};
  const Resources input = parent.resource();
  for (const std::uint32_t flags : split_flag_sets()) {
    for (std::uint32_t minimum = kFewestMps; minimum <= outer.mp_count(); minimum += 2) {
      const Split made = try_split(input, minimum, {flags});
      if (!made.result.ok()) continue;
      const Point point{fmt::format("inner flags={}, minimum={}", flags, minimum)};
      if (!EXPECT_OF("the MPs in a group", made.group_size(), AtLeast(minimum)) ||
          !EXPECT_OF("the MPs in the last group", made.groups.mp_count(made.count - 1),
                     Is(made.group_size())) ||
          !EXPECT_OF("the MPs in the groups and the remainder together", made.total_mps(),
                     Is(outer.mp_count()))) {
        return;
      }
    }
  }
}

void for_each_outer_split(const std::function<void(const Split&)>& check) {
  for (const std::uint32_t flags : split_flag_sets()) {
    for (const std::uint32_t size : device().group_sizes(flags)) {
      const Point point{fmt::format("flags={}, size={}", flags, size)};
      check(split(device().resource(), size, {flags, 1}));
    }
  }
}

}  // namespace

GREENCTS_CASE(api, group_splits_through_its_context, Promise::splitting,
              "A group can be split again through the resource of a context made from it, and each "
              "such split that the driver accepts gives groups that meet the minimum and add up.") {
  // Half of the device is tried even where it holds only one of the smallest groups.
  const std::uint32_t least = std::min(2 * device().smallest_group(), device().most_mps() / 4 * 2);
  for (const std::uint32_t size : device().group_sizes()) {
    if (size < least) continue;
    const Point point{"size", size};
    const Green parent{split(device().resource(), size, {.at_most = 1}).groups};
    expect_splits(parent.resource());
  }
  for_each_outer_split([](const Split& made) { expect_every_request(made.groups); });
}

GREENCTS_CASE(
    api, remainder_splits_through_its_context, Promise::splitting,
    "A remainder can be split again through the resource of a context made from it, and each such "
    "split that the driver accepts gives groups that meet the minimum and add up.") {
  // A remainder is sure to hold a group only if the device has a second one.
  if (split(device().resource(), device().small_count()).count > 1) {
    const Green parent{device().small_and_rest().remainder};
    expect_splits(parent.resource());
  }
  for_each_outer_split([](const Split& made) {
    const std::uint32_t left = made.remainder.mp_count();
    if (left != 0 && left <= device().most_mps()) expect_every_request(made.remainder);
  });
}

GREENCTS_CASE(api, stream_resource_splits, Promise::splitting,
              "The resource that a plain or a green stream reports can be split.",
              Feature::stream_resource) {
  Green green = device().context();
  const Stream plain = plain_stream();
  for (gcts_stream stream : {plain.get(), green.stream()}) {
    const Point point{stream == plain ? "plain stream" : "green stream"};
    Resources own;
    set_up(api::stream_resource(stream, own.get(), GCTS_RESOURCE_MP));
    expect_splits(own);
  }
}

GREENCTS_CASE(api, context_resource_splits, Promise::splitting,
              "The resource of the primary or of a converted context can be split.") {
  const Green green = device().context();
  for (gcts_context context : {current_context(), green.as_context()}) {
    const Point point{context == current_context() ? "primary" : "converted"};
    Resources own;
    set_up(api::context_resource(context, own.get(), GCTS_RESOURCE_MP));
    expect_splits(own);
  }
}
