// One recorded call, and what is done with a list of them.
#pragma once

#include <span>

#include "driver/trace.h"

namespace greencts::trace {

// How many elements of an array are kept. A Resources has room for them, whatever count is given.
constexpr std::size_t kShownElements = 3;

// Where a call wrote a resource.
struct Origin {
  std::uint64_t serial = 0;  // 0 if none did.
  table::EntryPoint entry_point{};
  std::uint8_t parameter = 0;
  std::uint32_t element = 0;
};

struct ResourceSeen {
  std::size_t parameter;
  Origin origin;
  std::int32_t type;
  std::uint32_t mp_count;
};

// Of fixed size, since a record that grew would look like a leak.
struct Call {
  std::uint64_t serial;  // From 1, in the order of entry.
  table::EntryPoint entry_point;
  std::uint32_t thread;  // 1 for the first to make a call.
  std::uint32_t repeats;
  bool returned;
  Result result;
  Words arguments;
  Words before;  // What each pointer to a number or handle pointed to, if it is an input.
  Words after;   // The same for outputs, once the call has succeeded.
  gcts_launch launch;
  std::array<std::uint32_t, kShownElements> numbers;  // Of an array of them.
  std::array<std::uint64_t, kShownElements> nodes;    // The same.
  std::size_t resource_count;
  std::array<ResourceSeen, 2 * kShownElements> resources;
  std::array<gcts_group, kShownElements> groups_before;
  std::array<gcts_group, kShownElements> groups_after;

  std::span<const table::Parameter> parameters() const {
    return table::row(entry_point).parameters();
  }
  std::span<const ResourceSeen> resources_seen() const {
    return {resources.data(), resource_count};
  }
  bool succeeded() const { return returned && result.ok(); }
  // The elements of a parameter, as the call was given them or as it left them. 1 for no array.
  std::size_t length(const table::Parameter& parameter, bool afterwards) const;
};

// `calls` are in order of entry.
std::vector<std::string> describe_what_matters(const std::vector<const Call*>& calls);

}  // namespace greencts::trace
