#include "core/split.h"

#include <algorithm>

namespace greencts::reference {
namespace {

struct Unit {
  MpSet mps;
  size_t place;         // Among the units of its cluster.
  size_t cluster_size;  // Counting only the input's MPs.
};

std::vector<Unit> units_of(const Topology& topology, const MpSet& input, size_t size) {
  std::vector<Unit> units;
  for (std::vector<size_t> cluster : topology.clusters()) {
    std::erase_if(cluster, [&](size_t mp) { return !input[mp]; });
    for (size_t place = 0; place < cluster.size() / size; ++place) {
      units.push_back({{}, place, cluster.size()});
      for (size_t i = 0; i < size; ++i) units.back().mps.set(cluster[place * size + i]);
    }
  }
  return units;
}

// From the far end, where the loose MPs are.
void backfill(MpSet& group, size_t size, MpSet& spare) {
  size_t count = group.count();
  for (size_t mp = spare.size(); mp-- > 0 && count < size;) {
    if (!spare[mp]) continue;
    spare.reset(mp);
    group.set(mp);
    ++count;
  }
}

}  // namespace

std::vector<MpSet> equal_groups(const Topology& topology, const MpSet& input, size_t size,
                                size_t alignment, size_t most, bool keep_clusters_whole) {
  if (size == input.count()) return {input};
  std::vector<Unit> units = units_of(topology, input, alignment);
  std::stable_sort(units.begin(), units.end(), [&](const Unit& left, const Unit& right) {
    return keep_clusters_whole ? left.cluster_size > right.cluster_size : left.place < right.place;
  });
  MpSet spare = input;
  for (const Unit& unit : units) spare &= ~unit.mps;

  std::vector<MpSet> groups(std::min({most, input.count() / size, units.size()}));
  size_t dealt = 0;
  size_t groups_left = groups.size();
  for (MpSet& group : groups) {
    const size_t end = std::min(dealt + size / alignment, units.size() - --groups_left);
    while (dealt < end) group |= units[dealt++].mps;
    backfill(group, size, spare);
  }
  return groups;
}

Sources sources_of(const Topology& topology, const MpSet& input, uint32_t flags, uint32_t domain,
                   const Rules& rules) {
  if ((flags & kGroupInDomain) == 0) return {input, {}};
  // Without the flag that reaches them, supplemental MPs count as in no domain.
  const bool knows_supplemental = (rules.known_group_flags & kGroupSupplemental) != 0;
  MpSet home, in_others;
  for (size_t id = 0; id < topology.domains().size(); ++id) {
    const auto& [regular, supplemental] = topology.domains()[id];
    if (id == domain || (domain == kAnyDomain && rules.knows_any_domain)) {
      home |= (flags & kGroupSupplemental) != 0 ? regular | supplemental : regular;
    } else {
      in_others |= knows_supplemental ? regular | supplemental : regular;
    }
  }
  if ((flags & kGroupBackfill) == 0) return {input & home, {}};
  return {input & home, {input & ~home & ~in_others, input & in_others}};
}

MpSet structured_group(const Topology& topology, const Sources& sources, size_t size, size_t unit,
                       bool fills) {
  std::vector<Unit> units = units_of(topology, sources.home, unit);
  // Small clusters go first, which leaves the large ones for groups that need them.
  std::stable_sort(units.begin(), units.end(), [](const Unit& left, const Unit& right) {
    return left.cluster_size < right.cluster_size;
  });
  size_t largest = fills ? sources.home.count() : units.size() * unit;
  for (const MpSet& further : sources.further) largest += further.count();
  if (size == 0) size = largest;
  if (sources.home.none() || size > largest) return {};

  MpSet group;
  for (size_t i = 0; i < std::min(units.size(), size / unit); ++i) group |= units[i].mps;
  MpSet spare = sources.home & ~group;
  backfill(group, size, spare);
  for (MpSet further : sources.further) backfill(group, size, further);
  return group;
}

bool is_all_units(const Topology& topology, const MpSet& mps, size_t unit) {
  return units_of(topology, mps, unit).size() * unit == mps.count();
}

}  // namespace greencts::reference
