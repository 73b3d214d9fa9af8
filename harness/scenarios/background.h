// Keeps a stream busy for any length of time, with a bounded queue and no thread of its own.
#pragma once

#include "scenarios/sized_kernel.h"

namespace greencts {

class Background {
 public:
  // It keeps enough work queued to outlast `cover`, for which its caller may be blocked.
  Background(SizedKernel& kernel, gcts_stream stream, double cover_microseconds);

  // Makes one more launch, or returns false if enough are queued.
  bool feed();
  bool is_running_low() const { return queued_groups() <= most_groups_ / 2; }
  // Waits for the queue, and returns the work done as a share of what the whole device would do.
  double finish();

 private:
  std::uint32_t queued_groups() const { return groups_ - finished_groups_.load(); }

  SizedKernel& kernel_;
  gcts_stream stream_;
  // A marker ends each group of kernels, so that progress is read with no call to the driver.
  Pinned finished_groups_;
  std::uint32_t group_size_;
  std::uint32_t most_groups_;
  std::uint32_t groups_ = 0;
  std::uint32_t in_group_ = 0;
  Duration start_ = now();
};

}  // namespace greencts
