// One run of a scenario on one split: critical kernels arrive on a schedule beside the background.
#pragma once

#include "judging/figures.h"
#include "scenarios/histogram.h"
#include "scenarios/sized_kernel.h"

namespace greencts {

struct Kernels {
  SizedKernel critical;
  SizedKernel background;
};

// Whether a percentile's 95% interval is at or under its target, over it, or on both sides.
enum class Standing { misses, unclear, meets };

struct Trial {
  Histogram latencies;              // Each from when its kernel was due.
  std::vector<std::uint64_t> late;  // For each target, the exact count of latencies over it.
  Series::Line medians{"median"};   // For each stretch of the run, by seconds from its start.
  Series::Line largest{"largest"};
  double throughput = 0;  // The background's, as a share of what the whole device would give it.

  // Of one target, or the worst of all; as if the run had `count` arrivals, and no more were late.
  Standing standing(const Scenario& scenario, std::size_t target, double count) const;
  Standing standing(const Scenario& scenario, double count) const;
};

enum class OnAMiss { stop, go_on };

double arrivals_in(const Scenario& scenario, double seconds);

Trial run_trial(const Scenario& scenario, Kernels& kernels, const Split& split, double seconds,
                OnAMiss on_a_miss);

}  // namespace greencts
