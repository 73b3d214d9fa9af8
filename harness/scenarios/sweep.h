// Finds the split that meets a scenario's target and leaves its background the most throughput.
#pragma once

#include "scenarios/trial.h"

namespace greencts {

struct Tried {
  Split split;
  Trial trial;
};

struct Sweep {
  std::vector<Tried> glimpses;  // A short run on each split, if there was a choice.
  Tried chosen;  // A whole run. If no split meets the target, it is that of the quickest.
};

// The scenario's own partition, or each size on offer. Throws Undecided if there is none.
std::vector<Split> splits_for(const Scenario& scenario);

Sweep sweep_splits(const Scenario& scenario, Kernels& kernels, const std::vector<Split>& splits);

}  // namespace greencts
