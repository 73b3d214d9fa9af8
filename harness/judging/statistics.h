// Estimates with intervals that assume nothing about the shape of a distribution.
#pragma once

#include <vector>

namespace greencts {

using Samples = std::vector<double>;

// A value with its 95% confidence interval.
struct Estimate {
  double value;
  double low;
  double high;
  std::size_t count;
};

// Interpolates between ranks. `samples` must not be empty.
double percentile(Samples samples, double fraction);

// The ranks, from 1, of the samples that bound a quantile's 95% interval. They lie outside 1 to
// `count` if that is too few.
struct Ranks {
  double low;
  double high;
};
Ranks interval_ranks(double count, double fraction);
// The fewest samples that hold both ranks.
double samples_needed(double fraction);

// The interval is a pair of order statistics, or the extremes where the samples are too few.
Estimate quantile(Samples samples, double fraction);
inline Estimate median(const Samples& samples) { return quantile(samples, 0.5); }

// The interval spans every quotient of the two intervals.
Estimate operator/(const Estimate& numerator, const Estimate& denominator);
Estimate operator*(const Estimate& estimate, double factor);

// The median step between evenly spaced values, so that a single jump, such as a pool that grows
// once, is not taken for a trend.
double slope(const Samples& values);

}  // namespace greencts
