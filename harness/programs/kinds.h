// Names what a call is about in the words of the axes, so that programs and cases share cells.
#pragma once

#include "programs/state.h"

namespace greencts::programs {

constexpr int kLargeBytes = 4096;
constexpr std::size_t kDeepStack = 64;
constexpr int kWideGraph = 9;

// Each is of a call that has yet to be applied.
std::string group_kind(const State& state, const Call& split);
std::string context_kind(const State& state, const Call& create);
std::string stream_kind(const State& state, const Call& create);
std::string work_kind(const State& state, const Call& submit);
// That of a graph whose capture ends.
std::string captured_kind(const State& state);
std::string launched_kind(const State& state, const Call& launch);
// Empty for a call that only asks about an event.
std::string ordering_kind(const State& state, const Call& call);

}  // namespace greencts::programs
