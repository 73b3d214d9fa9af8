#include "judging/case.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <list>
#include <tuple>

namespace greencts {
namespace {

std::list<Case>& declared() {
  static std::list<Case> cases;
  return cases;
}

const char* section_in(const Section& section, Contracts id) {
  if (id == core) return section.core;
  if (id == musa) return section.musa;
  if (id == cuda_12_4 && section.cuda_12_4 != nullptr) return section.cuda_12_4;
  return id == runtime ? section.runtime : section.cuda;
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

void Case::add(const Clause& clause) { clauses.push_back(clause); }
void Case::add(Needs need) { needs.push_back(need); }

void Case::add(Trait trait) {
  traits.push_back(trait);
  if (trait == Trait::before_init) traits.push_back(Trait::own_process);
}

std::string Case::id() const { return fmt::format("{}.{}", suite, name); }

bool Case::is(Trait trait) const { return std::count(traits.begin(), traits.end(), trait) != 0; }

std::optional<Requirement> Case::requirement(const Contract& under) const {
  for (const Clause& clause : clauses) {
    if ((clause.contracts & under.id) == 0) continue;
    const char* where = clause.section != nullptr ? clause.section : section_in(section, under.id);
    if (clause.level == Level::must && where != nullptr) {
      return Requirement{clause.level, fmt::format("{}, {}", under.document, where)};
    }
    const char* silence = clause.level == Level::must ? "No section given" : "Not promised";
    return Requirement{clause.level,
                       where == nullptr || under.id == core
                           ? fmt::format("{} in {}", silence, under.document)
                           : fmt::format("{}; see {}, {}", silence, under.document, where)};
  }
  return std::nullopt;
}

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

}  // namespace greencts
