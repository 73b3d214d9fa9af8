#include "device/mp_array.h"

#include <algorithm>

#include "device/real.h"
#include "device/timeline.h"

namespace greencts::reference {
namespace {

// A thread's multiply-adds depend on each other, so a nearly empty MP is no faster than this.
constexpr double kClocksPerDependentFma = 4;

Nanos whole(double nanoseconds) { return static_cast<Nanos>(std::min(nanoseconds, 1e18)); }

// A unit serves its blocks one after another, which keeps its throughput exact.
Nanos queue_behind(Nanos& free_at, Nanos now, double service) {
  free_at = later(std::max(free_at, now), whole(service));
  return free_at - now;
}

}  // namespace

MpArray::MpArray(const Profile& profile, const Topology& topology)
    : profile_(profile), topology_(topology), mps_(profile.mp_count, {Footprint::of_mp(profile)}) {}

MpList MpArray::place(const Launch& launch, uint32_t blocks, const MpList& allowed) {
  const Footprint block = Footprint::of_block(profile_, launch);
  if (launch.cooperative != 0) {
    std::int64_t room = 0;
    for (const size_t mp : allowed) room += mps_[mp].room.how_many(block);
    if (room < blocks) return {};
  }
  return launch.cluster_size > 1 ? gather(block, blocks, launch.cluster_size, allowed)
                                 : spread(block, blocks, allowed);
}

// One block to each MP in turn, going on from where the last grid stopped.
MpList MpArray::spread(const Footprint& block, uint32_t blocks, const MpList& allowed) {
  MpList placed;
  placed.reserve(std::min<size_t>(blocks, 2 * allowed.size()));
  auto next = std::lower_bound(allowed.begin(), allowed.end(), next_mp_);
  for (size_t misses = 0; misses < allowed.size() && placed.size() < blocks; ++next) {
    if (next == allowed.end()) next = allowed.begin();
    if (Footprint& room = mps_[*next].room; room.holds(block)) {
      room.add(block, -1);
      placed.push_back(*next);
      next_mp_ = *next + 1;
      misses = 0;
    } else {
      ++misses;
    }
  }
  return placed;
}

// Each `size` blocks start together, on as many MPs of one cluster.
MpList MpArray::gather(const Footprint& block, uint32_t blocks, uint32_t size,
                       const MpList& allowed) {
  MpList placed;
  for (bool progress = true; progress;) {
    progress = false;
    for (const auto& cluster : topology_.clusters()) {
      MpList open(std::lower_bound(allowed.begin(), allowed.end(), cluster.front()),
                  std::upper_bound(allowed.begin(), allowed.end(), cluster.back()));
      std::erase_if(open, [&](size_t mp) { return !mps_[mp].room.holds(block); });
      if (open.size() < size || placed.size() == blocks) continue;
      std::stable_sort(open.begin(), open.end(), [&](size_t left, size_t right) {
        return mps_[left].room.blocks > mps_[right].room.blocks;
      });
      open.resize(size);
      for (const size_t mp : open) mps_[mp].room.add(block, -1);
      placed.insert(placed.end(), open.begin(), open.end());
      progress = true;
    }
  }
  return placed;
}

void MpArray::vacate(const Launch& launch, const MpList& mps) {
  const Footprint block = Footprint::of_block(profile_, launch);
  for (const size_t mp : mps) mps_[mp].room.add(block, 1);
}

Nanos MpArray::book(const Launch& launch, size_t mp, Nanos now, double bytes_per_ns) {
  Nanos busy = 0;
  if (launch.probe == kSpin || launch.probe == kMpId || launch.probe == kGate) {
    busy = launch.nanoseconds;
  } else if (launch.probe == kCompute) {
    const double step = real(launch.count) * 1e6 / real(profile_.clock_khz);
    const double threads = real(Footprint::of_block(profile_, launch).threads);
    busy = std::max(whole(step * kClocksPerDependentFma),
                    queue_behind(mps_[mp].arithmetic_free_at, now,
                                 step * threads / real(profile_.fma_per_clock)));
  } else if (const double bytes = traffic_per_block(launch); bytes > 0) {
    busy = queue_behind(mps_[mp].loads_free_at, now, bytes / bytes_per_ns);
  }
  return later(busy, profile_.block_ns);
}

}  // namespace greencts::reference
