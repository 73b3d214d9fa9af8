#include "scenarios/figures.h"

#include <fmt/core.h>

namespace greencts {
namespace {

Series over_time(const Scenario& scenario, const Tried& run) {
  Series series{"Latency over time, on " + run.split.name(),
                {"Time", "s"},
                {"Latency", "us", true},
                {run.trial.largest, run.trial.medians}};
  for (const auto& [percent, microseconds] : scenario.targets) {
    series.lines.push_back({fmt::format("p{:g} target", percent),
                            {{0, microseconds}, {scenario.seconds, microseconds}}});
  }
  return series;
}

Series histogram(const Tried& run) {
  Series::Line line{"arrivals in each range of latency"};
  for (const auto& [middle, count] : run.trial.latencies.bars(60)) {
    if (count != 0) line.points.push_back({middle, static_cast<double>(count)});
  }
  return {"Latency histogram, on " + run.split.name(),
          {"Latency", "us", true},
          {"Arrivals", "", true},
          {line}};
}

Series trade(const Scenario& scenario, const std::vector<Tried>& glimpses) {
  const LatencyTarget& target = scenario.targets.back();
  Series::Line line{"median latency in a short run, by the critical partition's MPs"};
  for (const auto& [split, trial] : glimpses) {
    line.points.push_back({100 * trial.throughput, trial.latencies.quantile(0.5).value,
                           std::to_string(split.group_size())});
  }
  return {"Latency against throughput, for each split",
          {"Background throughput", "% of the whole device"},
          {"Critical latency", "us", true},
          {line,
           {fmt::format("p{:g} target", target.percent),
            {{0, target.microseconds}, {100, target.microseconds}}}}};
}

}  // namespace

void report_sweep(const Scenario& scenario, const Sweep& sweep) {
  const auto& [split, trial] = sweep.chosen;
  const std::size_t count = trial.latencies.count();
  const bool meets = trial.standing(scenario, static_cast<double>(count)) == Standing::meets;
  note(meets ? "split" : "nearest split", split.name());
  // Another run may choose another split, so a gate compares only what has the same name. The tail
  // is held to its target instead.
  const std::string place = " on " + split.name();
  measure("p50 latency" + place, trial.latencies.quantile(0.5), "us",
          meets ? Better::lower : Better::neither);
  for (const LatencyTarget& target : scenario.targets) {
    if (target.percent == 50) continue;
    measure(fmt::format("p{:g} latency{}", target.percent, place),
            trial.latencies.quantile(target.fraction()), "us", Better::neither);
  }
  const auto exactly = [&](double value) { return Estimate{value, value, value, count}; };
  measure("largest latency" + place, exactly(trial.latencies.largest()), "us", Better::neither);
  measure("background throughput", exactly(100 * trial.throughput), "%",
          meets ? Better::higher : Better::neither);
  draw(over_time(scenario, sweep.chosen));
  draw(histogram(sweep.chosen));
  if (!sweep.glimpses.empty()) draw(trade(scenario, sweep.glimpses));
}

}  // namespace greencts
