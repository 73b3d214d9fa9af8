#include "messages.h"

#include <fmt/core.h>

#include <csignal>

#include "cell_messages.h"
#include "device_description.h"
#include "driver/clock.h"
#include "figure_messages.h"
#include "fixtures/device.h"
#include "fixtures/waits.h"
#include "judging/contract_file.h"

namespace greencts::messages {
namespace {

Json text_or_null(const char* text) {
  return text != nullptr && *text != '\0' ? Json(text) : Json();
}
const char* text_or_empty(const char* text) { return text != nullptr ? text : ""; }

Json clause_as_json(const Clause& clause) {
  Json json{{"level", level_name(clause.level)}, {"source", clause.source}};
  if (clause.level == Level::must) json["basis"] = clause.basis;
  return json;
}

// What the runner needs of the contract, which an adapter may have brought.
Json contract_in_use() {
  Json json{{"definition", Json::parse("[" + contract().definition + "]")},
            {"levels", Json::object()}};
  for (const auto& [key, value] : contract().record) json["record"][key] = Json::parse(value);
  for (const Case* each : all_cases()) {
    if (const auto held = contract().clause(*each))
      json["levels"][each->id()] = clause_as_json(*held);
  }
  return json;
}

Json assumptions() {
  Json all = Json::array();
  for (const auto& [name, statement, remedy, cases, mentions] : contract().assumptions) {
    all.push_back({{"name", name},
                   {"statement", statement},
                   {"remedy", remedy},
                   {"cases", cases},
                   {"mentions", mentions}});
  }
  return all;
}

Json properties_of(const Device& described) {
  Json properties = Json::object();
  for (const auto& [name, value] : property_list(described.properties())) properties[name] = value;
  return properties;
}

Json implementation() {
  Json expectations = Json::array();
  for (const Expectation& each : contract().expectations) {
    expectations.push_back({{"topic", each.topic},
                            {"value", each.value},
                            {"basis", each.basis},
                            {"case", each.case_id},
                            {"observation", each.observation}});
  }
  return {{"adapter", driver().adapter_name},
          {"contract", contract().name},
          {"contract_published", contract().published},
          {"device", device().properties().name},
          {"driver_version", text_or_empty(driver().version)},
          {"driver_library", text_or_empty(driver().library)},
          {"mp_count", device().mp_count()},
          {"emulated", emulated()},
          {"profile", text_or_null(driver().profile)},
          {"defect", text_or_null(options().defect.c_str())},
          {"device_index", device().index()},
          {"bus_id", device().properties().bus_id},
          {"notices", notices()},
          {"missing_functions", missing_functions()},
          {"properties", properties_of(device())},
          {"assumptions", assumptions()},
          {"expectations", expectations}};
}

}  // namespace

std::string catalogue(const std::string& chosen) {
  Json listing;
  std::vector<Contract> contracts;
  for (const std::string& each : chosen.empty() ? published_contracts() : std::vector{chosen}) {
    listing["contracts"].push_back(contracts.emplace_back(load_contract(each)).name);
  }
  for (const Case* each : all_cases()) {
    Json levels = Json::object();
    for (const Contract& under : contracts) {
      if (const auto held = under.clause(*each)) levels[under.name] = clause_as_json(*held);
    }
    Json prerequisites = Json::array();
    for (const Prerequisite need : each->needs) prerequisites.push_back(need_name(need));
    listing["cases"].push_back({{"id", each->id()},
                                {"suite", each->suite},
                                {"requirement", each->sentence},
                                {"promise", promise_name(each->promise)},
                                {"file", each->file},
                                {"prerequisites", prerequisites},
                                {"own_process", each->is(Trait::own_process)},
                                {"before_init", each->is(Trait::before_init)},
                                {"confinement", each->is(Trait::confinement)},
                                {"timed", each->is(Trait::timed)},
                                {"racy", each->is(Trait::racy)},
                                {"stale_handle", each->is(Trait::stale_handle)},
                                {"version_sensitive", each->is(Trait::version_sensitive)},
                                {"levels", levels}});
  }
  return as_line(listing);
}

std::string ready() {
  return as_line({{"event", "ready"},
                  {"contract", contract().name},
                  {"assumptions", assumptions()},
                  {"newer_than_contract", driver().newer_than_contract != 0}});
}

std::string unavailable(const Unavailable& why) {
  static constexpr std::array kEvents{"absent", "refused", "unusable", "bad_driver"};
  return as_line({{"event", kEvents.at(static_cast<std::size_t>(why.why))},
                  {"reason", why.reason},
                  {"notices", adapter_notices()},
                  {"assumptions", assumptions()}});
}

std::string attached() { return as_line({{"event", "attached"}}); }

std::string described() {
  Json devices = Json::array();
  for (std::int32_t index = 0, count = device_count(); index < count; ++index) {
    const Device each{index};
    devices.push_back({{"index", index},
                       {"name", each.properties().name},
                       {"bus_id", each.properties().bus_id},
                       {"properties", properties_of(each)}});
  }
  return as_line({{"event", "described"},
                  {"implementation", implementation()},
                  {"contract", contract_in_use()},
                  {"devices", devices},
                  {"slowness", slowness()},
                  {"allows_spares", allows_spare_workers()}});
}

std::string result(const Case& chosen, const Execution& execution, bool retire) {
  static constexpr std::array kStatuses{"pass", "fail", "unsupported", "inconclusive"};
  const Outcome& found = execution.outcome;
  Json message{{"event", "result"},
               {"id", chosen.id()},
               {"level", level_name(found.clause.level)},
               {"source", found.clause.source},
               {"status", kStatuses.at(static_cast<std::size_t>(found.status))},
               {"reason", found.reason},
               {"misfit", found.status == Status::unsupported && !found.misfit.empty()},
               {"failures", Json::array()},
               {"calls", found.calls},
               {"observed", found.observed},
               {"measurements", Json::object()},
               {"figures", Json::array()},
               {"healthy", execution.health != Health::lost},
               {"retire", retire}};
  for (const Failure& failure : found.failures) {
    const std::string where =
        failure.file.empty() ? "" : fmt::format("{}:{}", failure.file, failure.line);
    message["failures"].push_back({{"where", where},
                                   {"point", failure.point},
                                   {"shared", failure.shared},
                                   {"subject", failure.subject},
                                   {"expected", failure.mismatch.expected},
                                   {"observed", failure.mismatch.observed}});
  }
  if (!found.points.empty()) message["points"] = found.points;
  if (!found.crossing.cells.empty()) message["cells"] = cells_as_json(found.crossing);
  for (const auto& [name, each] : found.measurements)
    message["measurements"][name] = measurement_as_json(each);
  for (const Figure& figure : found.figures) {
    message["figures"].push_back(figure_as_json(figure));
  }
  return as_line(message);
}

std::string progress(const std::string& text) {
  return as_line({{"event", "progress"}, {"text", text}});
}

std::string dying(int signal) {
  Json message{{"event", "dying"}, {"calls", trace::lines()}};
  // A hang is cut short wherever it polls, and a stale handle lets the driver corrupt the heap.
  const Case* running = case_state().running;
  message["in_own_code"] = signal != SIGTERM && trace::thread_runs_own_code() &&
                           !(running != nullptr && running->is(Trait::stale_handle));
  if (!case_state().cell.empty()) {
    message["cell"] = case_state().cell;
    // A batch of programs names the one that runs, but cannot go on after it.
    if (!outcome().crossing.axes.empty()) message["progress"] = progress_as_json(outcome());
  }
  return as_line(message);
}

Command parse_command(const std::string& text) try {
  const Json json = Json::parse(text);
  Command command{json.contains("attach"),
                  json.contains("describe"),
                  json.value("run", ""),
                  {json.value("point", "")}};
  command.transcript = json.value("transcript", "");
  if (json.contains("sample")) command.scope.sample = json.at("sample").get<std::string>();
  if (json.contains("progress")) command.scope.resumption = resumption_from(json.at("progress"));
  return command;
} catch (const Json::exception&) {
  return {};
}

}  // namespace greencts::messages
