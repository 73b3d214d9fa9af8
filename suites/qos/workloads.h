// What the QoS cases share.
#pragma once

#include "suite.h"

// Arithmetic that fills `mps` MPs `waves` times over. A wave takes an H100 about 35 us.
inline gcts_launch compute_waves(std::uint32_t mps, std::uint32_t waves) {
  return compute_kernel(blocks_filling(mps) * waves, 4000);
}

inline Samples run_times(const gcts_launch& what, gcts_stream stream,
                         std::size_t count = kFewSamples) {
  return sample(count, [&] { return latency_of(what, stream); });
}

inline Samples latencies_in(Arrangement arrangement, Duration background_block,
                            std::size_t count = kFewSamples) {
  return latencies(Arranged{arrangement}, standard_workload(background_block), count);
}

// Ratios are judged by the case; a release gate watches the times behind them.
inline Estimate ratio(std::string name, const Estimate& value) {
  return measure(std::move(name), value, "x", Better::neither);
}
