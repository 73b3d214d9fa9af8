#include "suite.h"

namespace {

void expect_context_of(const Resources& resources, std::uint32_t mps) {
  Green green;
  if (EXPECT_THAT(try_create(green, resources), Succeeds())) {
    EXPECT_OF("the MPs that the context reports", green.resource().mp_count(), Is(mps));
  }
}

}  // namespace

GREENCTS_CASE(api, remainder_makes_a_context, Promise::splitting,
              "The remainder of a split makes a context.") {
  const Resources rest = device().small_and_rest().remainder;
  expect_context_of(rest, rest.mp_count());
}

GREENCTS_CASE(api, unsplit_resource_makes_a_context, Promise::splitting,
              "The device's resource makes a context without being split.",
              Needs::whole_device_context) {
  expect_context_of(device().resource(), device().mp_count());
}

GREENCTS_CASE(api, descriptor_joins_groups, Promise::splitting,
              "A descriptor of several groups of one split makes a context of their sum.") {
  const Split made = device().small_groups(4);
  expect_context_of(made.groups[0] + made.groups[1], 2 * made.group_size());
  expect_context_of(made.groups[3] + made.groups[0] + made.groups[2], 3 * made.group_size());
}

GREENCTS_CASE(
    api, descriptor_joins_group_and_remainder, Promise::splitting,
    "A descriptor joins a group to its split's remainder, if their alignments may meet.") {
  // More groups keep the sum within what one context may hold.
  const std::uint32_t groups = is_met(Needs::whole_device_context)
                                   ? 1
                                   : 1 + device().groups_before_rest(device().small_count());
  for (const std::uint32_t flags : split_flag_sets()) {
    const Point point{"flags", flags};
    const Split made = split(device().resource(), device().small_count(), {flags, groups});
    device().require_room(made.remainder.mp_count() != 0, "a group and a remainder");
    const bool equal = made.groups.info().alignment == made.remainder.info().alignment;
    if (contract().equal_alignments && !equal) continue;
    expect_context_of(made.groups[0] + made.remainder,
                      made.group_size() + made.remainder.mp_count());
  }
}

GREENCTS_CASE(api, descriptor_keeps_its_own_copy, Promise::lifecycle,
              "A descriptor stays valid when its resources are overwritten and others are made.") {
  const Split made = device().small_and_rest();
  Resources group = made.groups[0];
  gcts_desc desc = nullptr;
  set_up(api::generate_desc(&desc, group.get(), 1));
  group.zero();
  descriptor(made.remainder);

  Green green;
  ASSERT_THAT(try_create(green, desc), Succeeds());
  EXPECT_OF("the MPs that the context reports", green.resource().mp_count(), Is(made.group_size()));
}
