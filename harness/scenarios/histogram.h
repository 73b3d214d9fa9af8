// Any number of latencies in a few kilobytes: each is counted in a bucket 1% wide.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "judging/statistics.h"

namespace greencts {

class Histogram {
 public:
  void add(double microseconds);

  std::uint64_t count() const { return count_; }
  double largest() const { return largest_; }
  // As quantile() of the samples themselves, within a bucket. It must not be empty.
  Estimate quantile(double fraction) const;
  // Buckets merged into at most `most`, from the smallest sample to the largest: middle and count.
  std::vector<std::pair<double, std::uint64_t>> bars(std::size_t most) const;

 private:
  double at_rank(double rank) const;

  std::vector<std::uint64_t> buckets_;
  std::uint64_t count_ = 0;
  double smallest_ = 0;
  double largest_ = 0;
};

}  // namespace greencts
