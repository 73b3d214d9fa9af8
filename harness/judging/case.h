// Declares a case: one sentence, beside the body that checks it.
#pragma once

#include <string>
#include <vector>

#include "judging/prerequisites.h"

namespace greencts {

// A case is a `should` unless it says Level::observe. Only a contract makes it a `must`.
enum class Level { must, should, observe };

const char* level_name(Level level);

// What a user loses if the case fails.
enum class Promise {
  splitting,    // Resources divide and join as asked.
  confinement,  // Work runs on its partition's MPs, all of them and no others.
  ordering,     // Results are right, and come in the promised order.
  latency,      // Work progresses promptly, and waits for nothing that it need not.
  lifecycle,    // Contexts can be made and destroyed, and leak nothing.
  queries,      // The driver tells the truth about its objects.
  errors,       // A faulty call is refused, and does no harm.
};

const char* promise_name(Promise promise);

enum class Trait {
  own_process,        // It is undefined, exhausts something or sets the environment.
  stale_handle,       // Unless it is a `must`, it is undefined and ends its process.
  before_init,        // It initialises the driver itself, in a process of its own.
  confinement,        // A run is incomplete unless one such case was judged.
  timed,              // Canaries around and within it show that nobody else uses the device.
  racy,               // Its fault shows in only some processes, so the runner tries several.
  version_sensitive,  // Only observed on a driver newer than its contract.
};

struct Case {
  const char* suite;
  const char* name;
  const char* sentence;
  const char* file;
  int line;
  void (*body)();
  Promise promise{};
  Level level = Level::should;  // Under a contract that does not name the case.
  std::vector<Prerequisite> needs;
  std::vector<Trait> traits;

  void add(Promise added) { promise = added; }
  void add(Level added) { level = added; }
  void add(Prerequisite need);
  void add(Trait trait);

  std::string id() const;
  bool is(Trait trait) const;
};

Case& new_case(const char* suite, const char* name, const char* sentence, const char* file,
               int line, void (*body)());

// By suite, then in the order of their files and lines.
std::vector<const Case*> all_cases();
// Throws std::out_of_range for an id that no case has.
const Case& case_named(std::string_view id);

template <class... Parts>
bool declare(Case& declared, const Parts&... parts) {
  (declared.add(parts), ...);
  return true;
}

}  // namespace greencts

// After the sentence come, in any order: Level::observe, Features, Needs and Traits.
#define GREENCTS_CASE(suite, name, promise, sentence, ...)                               \
  static void suite##_##name();                                                          \
  [[maybe_unused]] static const bool suite##_##name##_declared = ::greencts::declare(    \
      ::greencts::new_case(#suite, #name, sentence, __FILE__, __LINE__, suite##_##name), \
      ::greencts::Promise{promise} __VA_OPT__(, ) __VA_ARGS__);                          \
  static void suite##_##name()
