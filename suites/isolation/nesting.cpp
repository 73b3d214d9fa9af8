// Where the parts of a split of a context's own resource run, over the two-level requests.
#include "partition.h"

namespace {

// The first and the last group and the remainder: a context for every part would take too long.
void expect_parts_inside(const Split& inner, const MpSet& parent) {
  std::vector<Resources> parts{inner.groups[0]};
  if (inner.count > 1) parts.push_back(inner.groups[inner.count - 1]);
  if (inner.remainder.mp_count() != 0) parts.push_back(inner.remainder);
  std::list<Partition> children;
  MpSet taken;
  for (const Resources& part : parts) {
    const MpSet used = children.emplace_back(part).mps;
    if (!EXPECT_THAT(used, Inside{parent}) || !EXPECT_THAT(used, ExactlyMps{part.mp_count()}) ||
        !EXPECT_THAT(used, DisjointFrom{taken})) {
      return;
    }
    taken = taken | used;
  }
}

// `sizes` are those of the groups to ask for.
void expect_splits_inside(const Resources& outer, const std::vector<std::uint32_t>& sizes,
                          std::uint32_t flags = 0) {
  Partition parent{outer};
  std::vector<std::pair<std::uint32_t, Split>> splits;
  for (const std::uint32_t size : sizes) {
    if (size > outer.mp_count()) break;
    Split inner = try_split(parent.green.resource(), size, {flags});
    // Not every size fits. api.group_splits_through_its_context requires that the smallest does.
    if (inner.result.ok() && inner.count != 0) splits.emplace_back(size, std::move(inner));
  }
  if (contract().exclusive_mps) set_up(parent.green.destroy());
  for (const auto& [size, inner] : splits) {
    const Point point{fmt::format("inner flags={}, inner size={}", flags, size)};
    expect_parts_inside(inner, parent.mps);
  }
}

void expect_structured_split_inside(const Resources& outer) {
  Partition parent{outer};
  std::vector<gcts_group> requests{{2, 2}, {2, 2}};
  const Split inner = try_structured_split(parent.green.resource(), requests);
  if (contract().exclusive_mps) set_up(parent.green.destroy());
  const Point point{"structured"};
  if (inner.result.ok()) expect_parts_inside(inner, parent.mps);
}

void for_each_outer_split(const std::function<Resources(const Split&)>& pick) {
  // Every size where there are few, as on a device with clusters, and otherwise up to 17.
  std::vector<std::uint32_t> sizes;
  const std::vector<std::uint32_t> all = device().group_sizes();
  for (std::size_t i = 0; i < all.size(); i += (all.size() + 16) / 17) sizes.push_back(all[i]);
  for (const std::uint32_t size : sizes) {
    const Resources outer = pick(split(device().resource(), size));
    if (outer.mp_count() == 0 || outer.mp_count() == device().mp_count()) continue;
    const Point point{"outer size", size};
    expect_splits_inside(outer, sizes);
  }
}

}  // namespace

GREENCTS_CASE(
    isolation, nested_split_stays_inside_its_parent, Promise::confinement,
    "The first and last groups and the remainder of a context's own split run inside that "
    "context's MPs, apart from each other, for many sizes and each kind of context.") {
  for_each_outer_split([](const Split& made) { return made.groups[made.count - 1]; });
  cross({green_contexts()}, [](const Cell& cell) {
    const Parts parts = cell.detail<MakeParts>("context")();
    for (const std::uint32_t flags : split_flag_sets()) {
      expect_splits_inside(parts.own.value(), {kFewestMps}, flags);
    }
    if (is_met(Feature::structured_split)) expect_structured_split_inside(parts.own.value());
  });
}

GREENCTS_CASE(isolation, nested_split_stays_inside_a_remainder, Promise::confinement,
              "The first and last groups and the remainder of a split of a remainder's context run "
              "inside that context's MPs, apart from each other, for many sizes.") {
  for_each_outer_split([](const Split& made) {
    const bool fits = made.group_size() + device().most_mps() >= device().mp_count();
    return fits ? split(device().resource(), made.group_size(), {.at_most = 1}).remainder
                : made.remainder;
  });
  device().require_room(outcome().judged != 0, "a split of a remainder");
}
