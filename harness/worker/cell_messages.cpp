#include "cell_messages.h"

#include <algorithm>
#include <array>

namespace greencts::messages {
namespace {

constexpr std::array<std::string_view, 8> kCellStatuses{
    "pass", "differs", "unsupported", "inconclusive", "not-run", "fail", "crash", "timeout"};
static_assert(kCellStatuses.size() == static_cast<std::size_t>(CellStatus::timeout) + 1);

std::string status_name(CellStatus status) {
  return std::string{kCellStatuses.at(static_cast<std::size_t>(status))};
}

}  // namespace

Json cells_as_json(const Crossing& crossing) {
  Json axes = Json::array();
  for (const Axis& axis : crossing.axes) {
    Json kinds = Json::array();
    for (const Kind& kind : axis.kinds) kinds.push_back(kind.name);
    axes.push_back({{"name", axis.name}, {"kinds", kinds}});
  }
  std::map<std::string, std::string> by_status;
  for (const CellResult& cell : crossing.cells) {
    std::string& list = by_status[status_name(cell.status)];
    for (std::size_t axis = 0; axis < cell.choice.size(); ++axis) {
      list += (axis != 0 ? "." : list.empty() ? "" : " ") + std::to_string(cell.choice[axis]);
    }
  }
  return {{"axes", axes}, {"by_status", by_status}};
}

Json progress_as_json(const Outcome& outcome) {
  Json cells = Json::array();
  for (const auto& [choice, status, failure] : outcome.crossing.cells) {
    cells.push_back(status == CellStatus::pass ? Json{}
                                               : Json{{"status", status_name(status)},
                                                      {"file", failure.file},
                                                      {"line", failure.line},
                                                      {"point", failure.point},
                                                      {"subject", failure.subject},
                                                      {"expected", failure.mismatch.expected},
                                                      {"observed", failure.mismatch.observed}});
  }
  return {{"cells", cells}, {"observed", outcome.observed}};
}

Resumption resumption_from(const Json& progress) {
  Resumption earlier{.observed = progress.at("observed"), .gives_up = progress.at("gives_up")};
  for (const Json& cell : progress.at("cells")) {
    CellResult& result = earlier.cells.emplace_back();
    if (cell.is_null()) continue;
    const std::string status = cell.at("status");
    result.status =
        static_cast<CellStatus>(std::ranges::find(kCellStatuses, status) - kCellStatuses.begin());
    result.failure = {.file = cell.value("file", ""),
                      .line = cell.value("line", 0),
                      .point = cell.at("point"),
                      .subject = cell.value("subject", ""),
                      .mismatch = {cell.at("expected"), cell.at("observed")}};
  }
  return earlier;
}

}  // namespace greencts::messages
