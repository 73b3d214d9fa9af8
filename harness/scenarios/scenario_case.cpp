#include "scenarios/scenario_case.h"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "fixtures/device.h"
#include "judging/case.h"
#include "judging/case_state.h"
#include "scenarios/figures.h"
#include "scenarios/sweep.h"

namespace greencts {
namespace {

// A longer run is made once: a case in a process of its own is never tried again.
constexpr double kLongestRepeatedSeconds = 30;

struct Declared {
  Scenario scenario;
  std::string sentence;
};

std::map<std::string, Declared> by_case_name;

double most_samples_needed(const Scenario& scenario) {
  double most = 0;
  for (const LatencyTarget& target : scenario.targets) {
    most = std::max(most, samples_needed(target.fraction()));
  }
  return most;
}

std::string in_words(const KernelRequest& kernel) {
  return fmt::format("{:g} us {} kernel{}", kernel.microseconds, kernel.kind,
                     kernel.blocks != 0 ? fmt::format(" of {} blocks", kernel.blocks) : "");
}

// It holds every value, so that a gate can tell a scenario that was edited.
std::string sentence_of(const Scenario& scenario) {
  std::vector<std::string> targets;
  targets.reserve(scenario.targets.size());
  for (const auto& [percent, microseconds] : scenario.targets) {
    targets.push_back(fmt::format("a p{:g} latency of at most {:g} us", percent, microseconds));
  }
  return fmt::format(
      "{}, a {} that arrives {:g} times a second for {:g} s has {}, beside a {} that never stops.",
      scenario.partition != 0 ? fmt::format("On {} MPs", scenario.partition) : "On some split",
      in_words(scenario.critical), scenario.arrivals_per_second, scenario.seconds,
      fmt::join(targets, " and "), in_words(scenario.background));
}

void require_enough_samples(const Scenario& scenario) {
  const double needed = most_samples_needed(scenario);
  const double count = arrivals_in(scenario, scenario.seconds);
  if (count >= needed) return;
  throw Undecided{fmt::format(
      "{:.0f} samples are too few for the interval of its percentile, which takes {:.0f}: give "
      "it `seconds: {:g}` or more",
      count, needed, std::ceil(10 * needed / scenario.arrivals_per_second) / 10)};
}

void judge_targets(const Scenario& scenario, const Trial& trial) {
  const auto count = static_cast<double>(trial.latencies.count());
  std::string unclear;
  for (std::size_t index = 0; index < scenario.targets.size(); ++index) {
    const LatencyTarget& target = scenario.targets[index];
    const Estimate found = trial.latencies.quantile(target.fraction());
    const std::string subject = fmt::format("the p{:g} latency in microseconds{}", target.percent,
                                            scenario.partition != 0 ? "" : ", on the best split");
    const Mismatch mismatch{
        fmt::format("at most {:g}", target.microseconds),
        fmt::format("{:.1f} (95% interval {:.1f} to {:.1f})", found.value, found.low, found.high)};
    const Standing standing = trial.standing(scenario, index, count);
    if (standing == Standing::unclear) {
      unclear = fmt::format("too close to tell whether {}, {}, is {}", subject, mismatch.observed,
                            mismatch.expected);
    } else {
      judge({subject.c_str()}, standing == Standing::misses ? Finding{mismatch} : Finding{}, "", 0);
    }
  }
  if (!unclear.empty() && outcome().failures.empty()) throw Disturbed{unclear};
}

void run_scenario() {
  const Scenario& scenario = by_case_name.at(case_state().running->name).scenario;
  require_enough_samples(scenario);
  const std::vector<Split> splits = splits_for(scenario);
  Kernels kernels{{scenario.critical, "critical"}, {scenario.background, "background"}};
  measure("critical kernel alone", kernels.critical.microseconds(), "us", Better::neither);
  measure("background kernel alone", kernels.background.microseconds(), "us", Better::neither);
  const Sweep sweep = sweep_splits(scenario, kernels, splits);
  report_sweep(scenario, sweep);
  judge_targets(scenario, sweep.chosen.trial);
}

}  // namespace

void declare_scenario(Scenario scenario) {
  if (scenario.arrivals_per_second == 0) {
    // A kernel that meets its target has then long ended when the next is due.
    scenario.arrivals_per_second = 1e6 / (2 * scenario.targets.back().microseconds);
  }
  if (scenario.seconds == 0) {
    scenario.seconds =
        std::max(2.0, std::ceil(2 * most_samples_needed(scenario) / scenario.arrivals_per_second));
  }
  const auto& [name, declared] =
      *by_case_name.emplace("scenario_" + scenario.name, Declared{scenario, sentence_of(scenario)})
           .first;
  Case& made = new_case("qos", name.c_str(), declared.sentence.c_str(), "the scenario file",
                        static_cast<int>(by_case_name.size()), run_scenario);
  declare(made, Promise::latency, Trait::timed);
  if (scenario.seconds > kLongestRepeatedSeconds) made.add(Trait::own_process);
}

}  // namespace greencts
