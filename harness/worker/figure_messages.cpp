#include "figure_messages.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "driver/clock.h"

namespace greencts::messages {
namespace {

// Reports stay small, and JSON has no infinity.
double rounded(double value) {
  return std::isfinite(value) ? std::stod(fmt::format("{:.6g}", value)) : 0;
}

// A report gives times as they were, and not as the stretched clock counted them.
double shown(double value, std::string_view unit) {
  return rounded(unit == "us" ? value * time_scale() : value);
}

Json as_json(const MpMap& map) {
  Json partitions = Json::array();
  for (const auto& [name, granted, mps, strays] : map.partitions) {
    partitions.push_back({{"name", name}, {"granted", granted}, {"mps", mps}, {"strays", strays}});
  }
  return {{"kind", "mp_map"}, {"title", map.title}, {"mps", map.mps}, {"partitions", partitions}};
}

Json as_json(const Timeline& timeline) {
  Json kernels = Json::array();
  for (const auto& kernel : timeline.kernels) {
    Json blocks = Json::array();
    for (const auto& [mp, start, end] : kernel.blocks) {
      blocks.push_back({mp, shown(start, "us"), shown(end, "us")});
    }
    kernels.push_back({{"name", kernel.name}, {"blocks", blocks}});
  }
  return {{"kind", "timeline"}, {"title", timeline.title}, {"unit", "us"}, {"kernels", kernels}};
}

Json as_json(const Series& series) {
  const auto axis = [](const Series::Axis& of) {
    return Json{{"label", of.label}, {"unit", of.unit}, {"log", of.log}};
  };
  Json lines = Json::array();
  for (const auto& each : series.lines) {
    Json points = Json::array();
    for (const auto& [x, y, label] : each.points) {
      points.push_back(
          {{"x", shown(x, series.x.unit)}, {"y", shown(y, series.y.unit)}, {"label", label}});
    }
    lines.push_back({{"name", each.name}, {"points", points}});
  }
  return {{"kind", "series"},
          {"title", series.title},
          {"x", axis(series.x)},
          {"y", axis(series.y)},
          {"lines", lines}};
}

Json as_json(const HeatMap& map) {
  Json cells = Json::array();
  for (const auto& [victim, neighbour, partitioned, plain, alone] : map.cells) {
    cells.push_back({{"victim", victim},
                     {"neighbour", neighbour},
                     {"partitioned", partitioned},
                     {"plain", plain},
                     {"alone", alone}});
  }
  return {{"kind", "interference"}, {"title", map.title}, {"cells", cells}};
}

}  // namespace

Json measurement_as_json(const Measurement& measurement) {
  static constexpr std::array kBetter{"lower", "higher", "neither"};
  const auto& [unit, estimate, better, samples, ceiling] = measurement;
  Json json{{"unit", unit},
            {"value", shown(estimate.value, unit)},
            {"interval", {shown(estimate.low, unit), shown(estimate.high, unit)}},
            {"count", estimate.count},
            {"better", kBetter.at(static_cast<std::size_t>(better))}};
  if (ceiling != 0) json["ceiling"] = ceiling;
  if (samples.empty()) return json;
  for (const int percent : {50, 95, 99}) {
    json["percentiles"][fmt::format("p{}", percent)] =
        shown(percentile(samples, percent / 100.0), unit);
  }
  for (const double each : samples) json["samples"].push_back(shown(each, unit));
  return json;
}

Json figure_as_json(const Figure& figure) {
  return std::visit([](const auto& kind) { return as_json(kind); }, figure);
}

}  // namespace greencts::messages
