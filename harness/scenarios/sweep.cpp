#include "scenarios/sweep.h"

#include <fmt/core.h>

#include <algorithm>

#include "fixtures/device.h"

namespace greencts {
namespace {

// Long enough to rank the splits by throughput.
double glimpse_seconds(const Scenario& scenario) {
  return std::min(scenario.seconds, std::max(0.2, 20 / scenario.arrivals_per_second));
}

// Throughputs within 1% are a tie, which the smaller critical partition wins. A memory-bound
// background does as well on many splits, and noise would name another in each run.
std::vector<const Tried*> by_throughput(const std::vector<Tried>& glimpses) {
  std::vector<const Tried*> ranked;
  ranked.reserve(glimpses.size());
  for (const Tried& glimpse : glimpses) ranked.push_back(&glimpse);
  const auto throughput = [](const Tried* each) { return each->trial.throughput; };
  for (auto place = ranked.begin(); place != ranked.end(); ++place) {
    const double most = throughput(*std::ranges::max_element(place, ranked.end(), {}, throughput));
    const auto next = std::find_if(
        place, ranked.end(), [&](const Tried* each) { return throughput(each) >= 0.99 * most; });
    std::rotate(place, next, next + 1);
  }
  return ranked;
}

}  // namespace

std::vector<Split> splits_for(const Scenario& scenario) {
  std::vector<Split> splits;
  std::uint32_t largest = 0;
  for (const std::uint32_t size : device().group_sizes()) {
    const Split made =
        split(device().resource(), size, {.at_most = device().groups_before_rest(size)});
    if (made.remainder.mp_count() == 0) continue;
    largest = size;
    if (size < scenario.partition) continue;
    splits.push_back(made);
    if (scenario.partition != 0) break;
  }
  if (!splits.empty()) return splits;
  if (largest == 0) throw Undecided{"no split of this device leaves any MP for the background"};
  throw Undecided{
      fmt::format("the largest partition that leaves the background any MP has {}", largest)};
}

Sweep sweep_splits(const Scenario& scenario, Kernels& kernels, const std::vector<Split>& splits) {
  const auto whole_run = [&](const Split& split, OnAMiss on_a_miss) {
    return Tried{split, run_trial(scenario, kernels, split, scenario.seconds, on_a_miss)};
  };
  if (splits.size() == 1) return {{}, whole_run(splits[0], OnAMiss::go_on)};

  std::vector<Tried> glimpses;
  glimpses.reserve(splits.size());
  for (const Split& split : splits) {
    glimpses.push_back(
        {split, run_trial(scenario, kernels, split, glimpse_seconds(scenario), OnAMiss::go_on)});
  }
  const std::vector<const Tried*> ranked = by_throughput(glimpses);
  const Tried* quickest = std::ranges::min(
      ranked, {}, [](const Tried* each) { return each->trial.latencies.quantile(0.5).value; });

  // A run ends as soon as it is sure to miss. The quickest split's does not, so that a failure has
  // a whole run to show.
  const double count = arrivals_in(scenario, scenario.seconds);
  std::optional<Tried> best;
  for (const Tried* glimpse : ranked) {
    const bool is_quickest = glimpse == quickest;
    if (!is_quickest && glimpse->trial.standing(scenario, count) == Standing::misses) continue;
    const Tried run = whole_run(glimpse->split, is_quickest ? OnAMiss::go_on : OnAMiss::stop);
    const Standing standing = run.trial.standing(scenario, count);
    if (standing == Standing::meets) return {glimpses, run};
    if (standing == Standing::unclear || (is_quickest && !best)) best = run;
  }
  return {glimpses, best.value()};
}

}  // namespace greencts
