// A user's workload and latency target. The runner has checked each value; docs/scenarios.md gives
// the file that they come from.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace greencts {

struct KernelRequest {
  std::string kind;      // spin, compute, memory, l2 or host_memory.
  double microseconds;   // Its time alone, on the whole device.
  std::uint32_t blocks;  // 0 for the kind's usual grid.
};

struct LatencyTarget {
  double percent;
  double microseconds;

  double fraction() const { return percent / 100; }
};

struct Scenario {
  std::string name;
  KernelRequest critical;
  KernelRequest background;
  std::vector<LatencyTarget> targets;  // By percentile, the highest last.
  std::uint32_t partition;             // The critical kernel's MPs; 0 to try each split.
  double arrivals_per_second;
  double seconds;
};

}  // namespace greencts
