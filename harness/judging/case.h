// Declares a case: one requirement, beside the body that checks it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judging/contract.h"
#include "judging/sections.h"

namespace greencts {

enum class Level { must, should, observe };

const char* level_name(Level level);

// A level for some contracts. The first clause that names a contract holds for it. `section`
// replaces the case's Section.
struct Clause {
  Level level;
  Contracts contracts;
  const char* section;
};

constexpr Clause must(Contracts in, const char* section = nullptr) {
  return {Level::must, in, section};
}
constexpr Clause should(Contracts in, const char* section = nullptr) {
  return {Level::should, in, section};
}
constexpr Clause observe(Contracts in, const char* section = nullptr) {
  return {Level::observe, in, section};
}

// What some contracts leave optional, or only some devices have.
enum class Needs {
  two_devices,
  four_partitions,
  whole_device_context,
  current_context,
  explicit_queries,
  green_synchronize,
  stream_events,
  stream_queries,
  stream_owner,
  stream_resource,
  host_functions,
  stream_ordered_memory,
  graphs,
  cooperative_launch,
  clusters,
  global_timer,
  runtime_launch,
};

// Whether the contract promises it or the driver offers it.
bool is_met(Needs need);

enum class Trait {
  own_process,        // It is undefined, exhausts something or sets the environment.
  stale_handle,       // Unless it is a `must`, it is undefined and ends its process.
  before_init,        // It initialises the driver itself, in a process of its own.
  confinement,        // A run is incomplete unless one such case was judged.
  timed,              // Canaries around and within it show that nobody else uses the device.
  version_sensitive,  // Only observed on a driver newer than its contract.
};

struct Requirement {
  Level level;
  std::string source;
};

struct Case {
  const char* suite;
  const char* name;
  const char* sentence;
  const char* file;
  int line;
  void (*body)();
  Section section{};
  std::vector<Clause> clauses;
  std::vector<Needs> needs;
  std::vector<Trait> traits;

  void add(const Section& added) { section = added; }
  void add(const Clause& clause);
  void add(Needs need);
  void add(Trait trait);

  std::string id() const;
  bool is(Trait trait) const;
  // Nothing, where `under` does not hold the case.
  std::optional<Requirement> requirement(const Contract& under) const;
};

Case& new_case(const char* suite, const char* name, const char* sentence, const char* file,
               int line, void (*body)());

// By suite, then in the order of their files and lines.
std::vector<const Case*> all_cases();

template <class... Parts>
bool declare(Case& declared, const Parts&... parts) {
  (declared.add(parts), ...);
  return true;
}

}  // namespace greencts

// After the sentence come, in any order: a doc:: section, clauses, Needs and Traits.
#define GREENCTS_CASE(suite, name, sentence, ...)                                        \
  static void suite##_##name();                                                          \
  [[maybe_unused]] static const bool suite##_##name##_declared = ::greencts::declare(    \
      ::greencts::new_case(#suite, #name, sentence, __FILE__, __LINE__, suite##_##name), \
      __VA_ARGS__);                                                                      \
  static void suite##_##name()
