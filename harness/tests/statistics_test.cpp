#include <gtest/gtest.h>

#include <random>

#include "judging/statistics.h"

namespace greencts {
namespace {

TEST(Statistics, PercentilesInterpolate) {
  EXPECT_DOUBLE_EQ(percentile({40, 10, 30, 20}, 0.5), 25);
  EXPECT_DOUBLE_EQ(percentile({40, 10, 30, 20}, 0), 10);
  EXPECT_DOUBLE_EQ(percentile({40, 10, 30, 20}, 1), 40);
  EXPECT_DOUBLE_EQ(percentile({7}, 0.99), 7);
}

TEST(Statistics, TheIntervalHoldsTheTrueMedianNineteenTimesInTwenty) {
  std::mt19937 random{1};
  std::lognormal_distribution<double> skewed{0, 1};
  for (const std::size_t count : {9, 15, 100}) {
    int covered = 0;
    for (int trial = 0; trial < 2000; ++trial) {
      Samples samples(count);
      for (double& each : samples) each = skewed(random);
      const Estimate estimate = median(samples);
      covered += static_cast<int>(estimate.low <= 1 && 1 <= estimate.high);
    }
    EXPECT_GE(covered, 1900) << count;
    EXPECT_LT(covered, 2000) << count;
  }
}

TEST(Statistics, AnOutlierDoesNotWidenTheInterval) {
  Samples samples(15, 30);
  samples[4] = 9000;
  EXPECT_DOUBLE_EQ(median(samples).high, 30);
}

TEST(Statistics, ARatioSpansBothIntervals) {
  const Estimate ratio = Estimate{100, 90, 120, 15} / Estimate{10, 8, 15, 9};
  EXPECT_DOUBLE_EQ(ratio.value, 10);
  EXPECT_DOUBLE_EQ(ratio.low, 6);
  EXPECT_DOUBLE_EQ(ratio.high, 15);
  EXPECT_EQ(ratio.count, 9);
}

TEST(Statistics, OneJumpIsNoSlope) {
  EXPECT_DOUBLE_EQ(slope({0, 0, 512, 512, 512, 512}), 0);
  EXPECT_DOUBLE_EQ(slope({0, 4, 8, 12}), 4);
}

}  // namespace
}  // namespace greencts
