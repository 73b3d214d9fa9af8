#include "scenarios/histogram.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace greencts {
namespace {

constexpr double kGrowth = 1.01;
constexpr double kFloor = 0.1;

std::size_t bucket_of(double microseconds) {
  return static_cast<std::size_t>(std::log(std::max(microseconds / kFloor, 1.0)) /
                                  std::log(kGrowth));
}

double middle_of(std::size_t first, std::size_t buckets = 1) {
  return kFloor * std::pow(kGrowth, static_cast<double>(2 * first + buckets) / 2);
}

}  // namespace

void Histogram::add(double microseconds) {
  const std::size_t bucket = bucket_of(microseconds);
  buckets_.resize(std::max(buckets_.size(), bucket + 1));
  ++buckets_[bucket];
  smallest_ = count_++ == 0 ? microseconds : std::min(smallest_, microseconds);
  largest_ = std::max(largest_, microseconds);
}

double Histogram::at_rank(double rank) const {
  std::uint64_t seen = 0;
  for (std::size_t bucket = 0; bucket < buckets_.size(); ++bucket) {
    seen += buckets_[bucket];
    if (static_cast<double>(seen) >= rank)
      return std::clamp(middle_of(bucket), smallest_, largest_);
  }
  return largest_;
}

Estimate Histogram::quantile(double fraction) const {
  const auto count = static_cast<double>(count_);
  const auto [low, high] = interval_ranks(count, fraction);
  return {at_rank(count * fraction), at_rank(low), at_rank(high), count_};
}

std::vector<std::pair<double, std::uint64_t>> Histogram::bars(std::size_t most) const {
  std::vector<std::pair<double, std::uint64_t>> bars;
  const std::size_t first = bucket_of(smallest_);
  const std::size_t width = (buckets_.size() - first) / most + 1;
  for (std::size_t from = first; from < buckets_.size(); from += width) {
    const std::uint64_t* start = &buckets_[from];
    const std::size_t merged = std::min(width, buckets_.size() - from);
    bars.emplace_back(middle_of(from, width), std::reduce(start, start + merged));
  }
  return bars;
}

}  // namespace greencts
