#include "driver/call_history.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

namespace greencts::trace {
namespace {

using table::Role;
using table::Type;

constexpr std::size_t kLatestCalls = 16;

struct Object {
  std::size_t number = 0;
  std::optional<std::size_t> made_by;
  std::optional<std::size_t> ended_by;
};

class Objects {
 public:
  void follow(Step& step, std::size_t index, std::size_t parameter) {
    const Call& call = *step.call;
    const Role role = call.parameters()[parameter].role;
    const std::uint64_t handle = handle_at(call, parameter);
    Object& object = by_handle_[{call.parameters()[parameter].type, handle}];
    if (role == Role::out) object = {++count_, index};
    if (object.number == 0) object.number = ++count_;
    step.uses[parameter] = {object.number, object.ended_by.has_value()};
    for (const auto& earlier : {object.made_by, object.ended_by}) {
      if (earlier && *earlier != index) step.needs.push_back(*earlier);
    }
    // Without its creation on record, a later use may be of a new object with the same handle.
    if (role == Role::ends && call.succeeded() && object.made_by) object.ended_by = index;
  }

 private:
  std::map<std::pair<Type, std::uint64_t>, Object> by_handle_;
  std::size_t count_ = 0;
};

bool is_about_green_context(const Call& call) {
  return std::ranges::count(call.parameters(), Type::green, &table::Parameter::type) != 0;
}

// What a step needs comes before it, so one pass from the end finds all.
void mark_what_matters(std::vector<Step>& steps) {
  std::set<table::EntryPoint> later_kinds;
  for (std::size_t index = steps.size(); index-- > 0;) {
    Step& step = steps[index];
    const bool last_of_kind = later_kinds.insert(step.call->entry_point).second;
    step.matters |= steps.size() - index <= kLatestCalls || !step.call->returned ||
                    (last_of_kind && is_about_green_context(*step.call));
    if (!step.matters) continue;
    for (const std::size_t needed : step.needs) steps[needed].matters = true;
  }
}

}  // namespace

std::uint64_t handle_at(const Call& call, std::size_t parameter) {
  const table::Parameter& which = call.parameters()[parameter];
  if (!which.is_handle() || which.length >= 0) return 0;
  return which.is_output() ? call.after[parameter] : call.arguments[parameter];
}

std::vector<Step> history_of(const std::vector<const Call*>& calls) {
  std::vector<Step> steps(calls.size());
  Objects objects;
  for (std::size_t index = 0; index < calls.size(); ++index) {
    Step& step = steps[index];
    step.call = calls[index];
    for (std::size_t parameter = 0; parameter < step.call->parameters().size(); ++parameter) {
      if (handle_at(*step.call, parameter) != 0) objects.follow(step, index, parameter);
    }
    for (const ResourceSeen& seen : step.call->resources_seen()) {
      const auto maker = std::ranges::lower_bound(calls, seen.origin.serial, {}, &Call::serial);
      if (maker != calls.end() && (*maker)->serial == seen.origin.serial) {
        step.needs.push_back(maker - calls.begin());
      }
    }
  }
  mark_what_matters(steps);
  return steps;
}

}  // namespace greencts::trace
