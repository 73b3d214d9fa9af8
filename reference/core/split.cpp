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

MpSet structured_group(const Topology& topology, const MpSet& input, const Group& request) {
  std::vector<Unit> units = units_of(topology, input, request.coscheduled);
  // Small clusters go first, which leaves the large ones for groups that need them.
  std::stable_sort(units.begin(), units.end(), [](const Unit& left, const Unit& right) {
    return left.cluster_size < right.cluster_size;
  });
  const bool backfills = (request.flags & kGroupBackfill) != 0;
  const size_t largest = backfills ? input.count() : units.size() * request.coscheduled;
  const size_t size = request.mp_count != 0 ? request.mp_count : largest;
  const size_t taken = std::min(units.size(), size / request.coscheduled);
  if (taken == 0 || size > largest) return {};

  MpSet group;
  for (size_t i = 0; i < taken; ++i) group |= units[i].mps;
  MpSet spare = input & ~group;
  backfill(group, size, spare);
  return group;
}

}  // namespace greencts::reference
