#include "scenarios/histogram.h"

#include <gtest/gtest.h>

#include <cmath>

namespace greencts {
namespace {

TEST(Histogram, AgreesWithTheSamplesWithinABucket) {
  Histogram histogram;
  Samples samples;
  for (int i = 0; i < 20'000; ++i) {
    histogram.add(samples.emplace_back(30 * std::exp(i * 7919 % 20'000 / 4000.0)));
  }
  for (const double fraction : {0.5, 0.99, 0.999}) {
    const Estimate exact = quantile(samples, fraction);
    const Estimate binned = histogram.quantile(fraction);
    EXPECT_NEAR(binned.value / exact.value, 1, 0.006);
    EXPECT_NEAR(binned.low / exact.low, 1, 0.006);
    EXPECT_NEAR(binned.high / exact.high, 1, 0.006);
  }
}

TEST(Histogram, ItsBarsHoldEverySampleFromNanosecondsToDays) {
  Histogram histogram;
  for (const double each : {0.0, 0.001, 31.0, 31.0, 1e11}) histogram.add(each);
  const auto bars = histogram.bars(60);
  std::uint64_t total = 0;
  for (const auto& [middle, count] : bars) total += count;
  EXPECT_EQ(total, 5);
  EXPECT_LE(bars.size(), 60);
  EXPECT_EQ(histogram.largest(), 1e11);
}

TEST(Histogram, AHigherPercentileNeedsMoreSamples) {
  EXPECT_EQ(samples_needed(0.5), 8);
  EXPECT_EQ(samples_needed(0.99), 563);
  EXPECT_GT(interval_ranks(562, 0.99).high, 562);
}

}  // namespace
}  // namespace greencts
