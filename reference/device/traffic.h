// What one device's partitions share: the L2 cache, the memory behind it, and the link to the host.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "device/job.h"

namespace greencts::reference {

// Where a block's loads and stores end.
enum class Route : std::uint8_t { kNowhere, kL2, kDevice, kHost };

class Traffic {
 public:
  explicit Traffic(const Profile& profile);

  // For blocks that start now, of a kernel that may use that many MPs.
  [[nodiscard]] Route route_of(const Job& job, size_t mps) const;
  // `mps` has an entry for each block. `blocks` is 1 as they start, and -1 as they end.
  void add(Route route, std::span<const std::uint16_t> mps, int blocks);

  // For one MP. The MPs on a route share it equally, whichever partitions they are in.
  [[nodiscard]] double bytes_per_ns(Route route) const;
  // How much later a kernel starts, since its commands and code come the same way.
  [[nodiscard]] Nanos launch_delay(bool has_just_left_host) const;

 private:
  [[nodiscard]] double mps_on(Route route) const { return mps_[static_cast<size_t>(route)]; }
  [[nodiscard]] double link_backlog_ns() const;

  const Profile& profile_;
  std::vector<std::array<int, 4>> blocks_;  // By MP, then by route.
  std::array<int, 4> mps_{};                // By route.
};

}  // namespace greencts::reference
