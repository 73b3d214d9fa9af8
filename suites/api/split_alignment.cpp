#include "suite.h"

namespace {

void expect_alignment_carried(const char* name, const Resources& input) {
  const std::uint32_t alignment = input.info().alignment;
  set_up(alignment != 0, "the input states no alignment");
  for (std::uint32_t least = alignment; least <= input.mp_count() / 2; least *= 2) {
    const Point point{fmt::format("{}, minimum={}", name, least)};
    const Split made = split(input, least);
    for (std::uint32_t i = 0; i < made.count; ++i) {
      EXPECT_OF("a group's alignment", made.groups.info(i).alignment, Is(alignment));
    }
  }
}

}  // namespace

GREENCTS_CASE(api, split_carries_the_alignment, Promise::splitting,
              "The groups of a split by count state their input's alignment, in a nested split "
              "too.") {
  device().require_room(device().mp_count() >= 2 * device().resource().info().alignment,
                        "2 groups");
  expect_alignment_carried("the device", device().resource());
  const Green parent{split(device().resource(), device().most_mps() / 4 * 2).groups[0]};
  expect_alignment_carried("a context", parent.resource());
}
