#include "judging/case.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <list>
#include <stdexcept>
#include <tuple>

namespace greencts {
namespace {

std::list<Case>& declared() {
  static std::list<Case> cases;
  return cases;
}

auto position(const Case* of) {
  static constexpr std::array<std::string_view, 6> kSuites{"api",    "errors",    "lifecycle",
                                                           "events", "isolation", "qos"};
  return std::tuple{std::find(kSuites.begin(), kSuites.end(), of->suite),
                    std::string_view{of->file}, of->line};
}

}  // namespace

const char* level_name(Level level) {
  return level == Level::must ? "must" : level == Level::should ? "should" : "observe";
}

const char* promise_name(Promise promise) {
  static constexpr std::array kNames{"splitting", "confinement", "ordering", "latency",
                                     "lifecycle", "queries",     "errors"};
  static_assert(kNames.size() == static_cast<std::size_t>(Promise::errors) + 1);
  return kNames.at(static_cast<std::size_t>(promise));
}

void Case::add(Prerequisite need) { needs.push_back(need); }

void Case::add(Trait trait) {
  traits.push_back(trait);
  if (trait == Trait::before_init || trait == Trait::racy) traits.push_back(Trait::own_process);
}

std::string Case::id() const { return fmt::format("{}.{}", suite, name); }

bool Case::is(Trait trait) const { return std::count(traits.begin(), traits.end(), trait) != 0; }

Case& new_case(const char* suite, const char* name, const char* sentence, const char* file,
               int line, void (*body)()) {
  return declared().emplace_back(Case{suite, name, sentence, file, line, body});
}

std::vector<const Case*> all_cases() {
  std::vector<const Case*> cases;
  for (const Case& each : declared()) cases.push_back(&each);
  std::sort(cases.begin(), cases.end(),
            [](const Case* left, const Case* right) { return position(left) < position(right); });
  return cases;
}

const Case& case_named(std::string_view id) {
  for (const Case& each : declared()) {
    if (id.ends_with(each.name) && each.id() == id) return each;
  }
  throw std::out_of_range{fmt::format("no such case: {}", id)};
}

}  // namespace greencts
