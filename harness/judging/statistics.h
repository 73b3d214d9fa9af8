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
