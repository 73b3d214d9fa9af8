#include "scenarios/background.h"

#include <algorithm>
#include <cmath>

namespace greencts {
namespace {

// A marker's few microseconds then cost the background under 1%.
constexpr double kGroupMicroseconds = 500;
// Well short of the length at which a driver's launch call blocks.
constexpr std::uint32_t kMostLaunches = 256;

std::uint32_t how_many(double whole, double each) {
  return static_cast<std::uint32_t>(std::ceil(whole / each));
}

}  // namespace

Background::Background(SizedKernel& kernel, gcts_stream stream, double cover_microseconds)
    : kernel_{kernel},
      stream_{stream},
      group_size_{how_many(kGroupMicroseconds, kernel.microseconds().value)},
      most_groups_{
          std::clamp(2 * how_many(cover_microseconds, group_size_ * kernel.microseconds().value),
                     3U, std::max(3U, kMostLaunches / (group_size_ + 1)))} {
  while (groups_ < most_groups_) feed();
}

bool Background::feed() {
  if (queued_groups() >= most_groups_) return false;
  if (in_group_ < group_size_) {
    kernel_.launch_on(stream_);
    ++in_group_;
  } else {
    launch(marker_kernel(0, finished_groups_.address(), ++groups_), stream_);
    in_group_ = 0;
  }
  return true;
}

double Background::finish() {
  synchronize(stream_);
  const double kernels = static_cast<double>(groups_) * group_size_ + in_group_;
  return kernels * kernel_.microseconds().value / microseconds(now() - start_);
}

}  // namespace greencts
