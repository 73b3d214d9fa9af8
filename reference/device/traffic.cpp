#include "device/traffic.h"

#include <algorithm>

#include "device/probes.h"
#include "device/real.h"

namespace greencts::reference {

Traffic::Traffic(const Profile& profile) : profile_(profile), blocks_(profile.mp_count) {}

Route Traffic::route_of(const Job& job, size_t mps) const {
  const Launch& launch = job.launch;
  if (traffic_per_block(launch) == 0) return Route::kNowhere;
  if (job.uses_host_memory) return Route::kHost;
  if (launch.probe != kMemory || launch.value < 2) return Route::kDevice;
  // Between two reads of one byte come the rest of the data, and as much for each MP that streams.
  const double own_mps = real(std::min<size_t>(mps, launch.blocks));
  const double between_reads = real(launch.count) * (1 + mps_on(Route::kDevice) / own_mps);
  // Each half of an H100's cache keeps its own copy.
  return between_reads <= real(profile_.l2_bytes) / 2 ? Route::kL2 : Route::kDevice;
}

void Traffic::add(Route route, std::span<const std::uint16_t> mps, int blocks) {
  if (route == Route::kNowhere) return;
  const auto index = static_cast<size_t>(route);
  for (const size_t mp : mps) {
    int& resident = blocks_[mp][index];
    if (resident == 0 || resident + blocks == 0) mps_[index] += blocks;
    resident += blocks;
  }
}

double Traffic::link_backlog_ns() const {
  return mps_on(Route::kHost) * real(profile_.mp_host_bytes) / real(profile_.host_link_gb_per_s);
}

double Traffic::bytes_per_ns(Route route) const {
  if (route == Route::kNowhere) return 0;
  if (route == Route::kHost) return real(profile_.host_link_gb_per_s) / mps_on(route);
  // All of it passes through the cache, which is never the slower of the two.
  double through_l2 =
      std::min(real(std::max(profile_.mp_l2_gb_per_s, profile_.mp_memory_gb_per_s)),
               real(std::max(profile_.l2_gb_per_s, profile_.memory_gb_per_s)) /
                   std::min(mps_on(Route::kL2) + mps_on(Route::kDevice), real(profile_.mp_count)));
  // Writes to the host wait in the cache's queues, and every load waits behind them.
  if (const double backlog = link_backlog_ns(); backlog > 0) {
    through_l2 = std::min(through_l2, real(profile_.mp_load_bytes) / backlog);
  }
  if (route == Route::kL2) return through_l2;
  return std::min({through_l2, real(profile_.mp_memory_gb_per_s),
                   real(profile_.memory_gb_per_s) / mps_on(route)});
}

Nanos Traffic::launch_delay(bool has_just_left_host) const {
  const bool memory_is_saturated =
      mps_on(Route::kDevice) * real(profile_.mp_memory_gb_per_s) >= real(profile_.memory_gb_per_s);
  return static_cast<Nanos>(link_backlog_ns()) * (has_just_left_host ? 2 : 1) +
         (memory_is_saturated ? profile_.busy_memory_ns : 0);
}

}  // namespace greencts::reference
