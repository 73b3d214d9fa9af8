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

// A group of `request.mp_count` MPs in units of `request.coscheduled`, or for a count of 0 the
// largest such group. Empty if there is none.
MpSet structured_group(const Topology& topology, const MpSet& input, const Group& request);

}  // namespace greencts::reference
