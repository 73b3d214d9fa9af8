// A probe kernel whose work is adjusted until it takes as long as a scenario asks.
#pragma once

#include <optional>

#include "fixtures/kernels.h"
#include "fixtures/pinned.h"
#include "scenarios/scenario.h"

namespace greencts {

class SizedKernel {
 public:
  // Times it on a plain stream, so no context may own any MP. `role` names it in a refusal.
  SizedKernel(const KernelRequest& request, const char* role);

  // Alone on the whole device, beyond what an empty kernel takes.
  const Estimate& microseconds() const { return microseconds_; }
  void launch_on(gcts_stream stream);

 private:
  // Nanoseconds of a block, steps of a thread, or bytes of the grid.
  void set_work(double amount);
  Estimate time_on(gcts_stream stream, double launch_time);

  std::optional<DeviceBuffer> data_;
  std::size_t bytes_ = 0;
  gcts_launch kernel_{};
  bool avoids_l2_ = false;
  std::uint64_t launches_ = 0;
  Estimate microseconds_{};
};

}  // namespace greencts
