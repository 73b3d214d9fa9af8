#include "scenarios/trial.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "fixtures/latency.h"
#include "judging/case_state.h"
#include "scenarios/background.h"

namespace greencts {
namespace {

constexpr std::uint64_t kMostStretches = 200;
// A launch for the background takes the host well under this, and so delays no arrival.
constexpr Duration kTimeToFeed = 40us;

Duration from_seconds(double seconds) { return Duration{std::llround(seconds * 1e9)}; }

void wait_until(Duration due, Background& background) {
  for (Duration left = due - now(); left > 0us; left = due - now()) {
    if (left < kTimeToFeed || !background.feed()) pause(std::min<Duration>(left, 200us));
  }
  // However full the schedule is, the background must not stop.
  for (int fed = 0; fed < 64 && background.is_running_low(); ++fed) background.feed();
}

// Says how far the run has come, once a second of the host's own time.
class ProgressReporter {
 public:
  ProgressReporter(std::string split, double seconds)
      : split_{std::move(split)}, seconds_{seconds} {}

  void tell(double reached, const Histogram& latencies) {
    if (std::chrono::steady_clock::now() < next_) return;
    next_ = std::chrono::steady_clock::now() + 1s;
    case_state().on_progress(fmt::format("{:.0f} of {:g} s on {}; largest latency {:.0f} us",
                                         reached, seconds_, split_,
                                         latencies.largest() * time_scale()));
  }

 private:
  std::string split_;
  double seconds_;
  // Shared between trials, which may each be shorter than a second.
  static inline std::chrono::steady_clock::time_point next_;
};

}  // namespace

Standing Trial::standing(const Scenario& scenario, std::size_t target, double count) const {
  const auto [low, high] = interval_ranks(count, scenario.targets[target].fraction());
  const double in_time = count - static_cast<double>(late[target]);
  if (in_time >= high) return Standing::meets;
  return in_time < low ? Standing::misses : Standing::unclear;
}

Standing Trial::standing(const Scenario& scenario, double count) const {
  Standing worst = Standing::meets;
  for (std::size_t target = 0; target < late.size(); ++target) {
    worst = std::min(worst, standing(scenario, target, count));
  }
  return worst;
}

double arrivals_in(const Scenario& scenario, double seconds) {
  return std::max(1.0, std::round(seconds * scenario.arrivals_per_second));
}

Trial run_trial(const Scenario& scenario, Kernels& kernels, const Split& split, double seconds,
                OnAMiss on_a_miss) {
  const Arranged scene{Arrangement::partitioned, split};
  const auto run_critical = [&] {
    kernels.critical.launch_on(scene.critical());
    synchronize(scene.critical());
  };
  const double longest_target =
      std::ranges::max(scenario.targets, {}, &LatencyTarget::microseconds).microseconds;
  const double count = arrivals_in(scenario, seconds);
  const auto arrivals = static_cast<std::uint64_t>(count);
  const std::uint64_t in_stretch = std::max<std::uint64_t>(arrivals / kMostStretches + 1, 5);
  Trial trial{.late = std::vector<std::uint64_t>(scenario.targets.size())};
  ProgressReporter progress{split.name(), seconds};
  Histogram stretch;

  run_critical();
  Background background{kernels.background, scene.background(), std::max(5000.0, longest_target)};
  run_critical();
  const Duration start = now();
  // What is still not launched by then has missed every target, and counts with its wait so far.
  const Duration end = start + from_seconds(seconds + longest_target / 1e6) + 100ms;
  for (std::uint64_t arrival = 0; arrival < arrivals; ++arrival) {
    const double offset = static_cast<double>(arrival) / scenario.arrivals_per_second;
    const Duration due = start + from_seconds(offset);
    if (now() < end) {
      wait_until(due, background);
      run_critical();
    }
    const double latency = microseconds(now() - due);
    trial.latencies.add(latency);
    stretch.add(latency);
    for (std::size_t target = 0; target < trial.late.size(); ++target) {
      if (latency > scenario.targets[target].microseconds) ++trial.late[target];
    }
    if (stretch.count() == in_stretch || arrival + 1 == arrivals) {
      trial.medians.points.push_back({offset, stretch.quantile(0.5).value});
      trial.largest.points.push_back({offset, stretch.largest()});
      stretch = {};
    }
    progress.tell(offset, trial.latencies);
    if (on_a_miss == OnAMiss::stop && trial.standing(scenario, count) == Standing::misses) break;
  }
  trial.throughput = background.finish();
  canary_between_samples();
  return trial;
}

}  // namespace greencts
