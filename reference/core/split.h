// Which MPs a split gives to each group. Both kinds deal out units: runs of co-scheduled MPs, of
// which each cluster yields as many whole ones as it holds.
#pragma once

#include <vector>

#include "device/topology.h"

namespace greencts::reference {

// Up to `most` groups of `size` MPs. Each has at least one unit of `alignment`, and MPs that are in
// no unit make up the rest.
std::vector<MpSet> equal_groups(const Topology& topology, const MpSet& input, size_t size,
                                size_t alignment, size_t most, bool keep_clusters_whole);

// Where a structured group's MPs may come from: `home`, and with backfill each of `further` in
// turn.
struct Sources {
  MpSet home;
  std::vector<MpSet> further;
};

Sources sources_of(const Topology& topology, const MpSet& input, uint32_t flags, uint32_t domain,
                   const Rules& rules);

// A group of `size` MPs, or for a size of 0 the largest one, with as many units of `unit` as it can
// hold. Other MPs make up the rest if `fills`. Empty if there is no such group.
MpSet structured_group(const Topology& topology, const Sources& sources, size_t size, size_t unit,
                       bool fills);

// Whether the MPs are whole units and nothing else.
bool is_all_units(const Topology& topology, const MpSet& mps, size_t unit);

}  // namespace greencts::reference
