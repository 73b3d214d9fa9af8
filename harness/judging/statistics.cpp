#include "judging/statistics.h"

#include <algorithm>
#include <cmath>

namespace greencts {

double percentile(Samples samples, double fraction) {
  std::sort(samples.begin(), samples.end());
  const double rank = fraction * static_cast<double>(samples.size() - 1);
  const auto below = static_cast<std::size_t>(rank);
  return std::lerp(samples.at(below), samples[std::min(below + 1, samples.size() - 1)],
                   rank - static_cast<double>(below));
}

Ranks interval_ranks(double count, double fraction) {
  // The number of samples below the true quantile is binomial; this is its normal approximation.
  const double spread = 1.96 * std::sqrt(count * fraction * (1 - fraction));
  return {std::floor(count * fraction - spread), std::ceil(count * fraction + spread + 1)};
}

double samples_needed(double fraction) {
  for (double count = 1;; ++count) {
    const auto [low, high] = interval_ranks(count, fraction);
    if (low >= 1 && high <= count) return count;
  }
}

Estimate quantile(Samples samples, double fraction) {
  std::sort(samples.begin(), samples.end());
  const auto count = static_cast<double>(samples.size());
  const auto [low, high] = interval_ranks(count, fraction);
  const auto at_rank = [&](double rank) {
    return samples.at(static_cast<std::size_t>(std::clamp(rank, 1.0, count)) - 1);
  };
  return {percentile(samples, fraction), at_rank(low), at_rank(high), samples.size()};
}

Estimate operator/(const Estimate& numerator, const Estimate& denominator) {
  return {numerator.value / denominator.value, numerator.low / denominator.high,
          numerator.high / denominator.low, std::min(numerator.count, denominator.count)};
}

Estimate operator*(const Estimate& estimate, double factor) {
  return {estimate.value * factor, estimate.low * factor, estimate.high * factor, estimate.count};
}

double slope(const Samples& values) {
  Samples steps;
  for (std::size_t i = 1; i < values.size(); ++i) steps.push_back(values[i] - values[i - 1]);
  return percentile(steps, 0.5);
}

}  // namespace greencts
