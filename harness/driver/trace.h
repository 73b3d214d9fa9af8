// The last driver calls, kept unformatted so that tracing adds little to a launch.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include "driver/result.h"

namespace greencts::trace {

enum class Kind : std::uint8_t {
  none,
  number,
  pointer,
  probe,
  address,
  desc,
  green,
  context,
  stream,
  event,
  graph,
  graph_exec
};

struct Value {
  Kind kind = Kind::none;
  std::uint64_t bits = 0;

  bool operator==(const Value&) const = default;
};

using Arguments = std::array<Value, 6>;

template <class T>
constexpr Kind kHandleKind = std::is_same_v<T, gcts_desc>         ? Kind::desc
                             : std::is_same_v<T, gcts_green>      ? Kind::green
                             : std::is_same_v<T, gcts_context>    ? Kind::context
                             : std::is_same_v<T, gcts_stream>     ? Kind::stream
                             : std::is_same_v<T, gcts_event>      ? Kind::event
                             : std::is_same_v<T, gcts_graph>      ? Kind::graph
                             : std::is_same_v<T, gcts_graph_exec> ? Kind::graph_exec
                                                                  : Kind::none;

template <class T>
Value value_of(T argument) {
  if constexpr (std::is_same_v<T, const gcts_launch*>) {
    return {Kind::probe, std::uint64_t{argument->blocks} << 32U | argument->threads << 8U |
                             static_cast<unsigned>(argument->probe)};
  } else if constexpr (std::is_pointer_v<T>) {
    return {kHandleKind<T> == Kind::none ? Kind::pointer : kHandleKind<T>,
            reinterpret_cast<std::uintptr_t>(argument)};
  } else {
    // Sizes share their type with device addresses, but are never this large.
    const bool address = std::is_same_v<T, gcts_address> && argument + 0ULL >= 1ULL << 36U;
    return {address ? Kind::address : Kind::number, static_cast<std::uint64_t>(argument)};
  }
}

// The handle that a successful call wrote through `argument`, if it is such an output.
template <class T>
void note_output(T argument, Value& output) {
  if constexpr (kHandleKind<std::remove_pointer_t<T>> != Kind::none) {
    if (argument != nullptr) output = value_of(*argument);
  }
}

// A call is entered before it is made, so that one that never returns is in the trace.
std::uint64_t enter(const char* function, const Arguments& arguments);
void leave(std::uint64_t ticket, const Result& result, Value output);

void clear();

// One line for each call, oldest first. Handles are numbered, so that the text is repeatable.
std::vector<std::string> lines();

}  // namespace greencts::trace
