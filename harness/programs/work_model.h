// The part of the model that is about work and graphs.
#pragma once

#include "programs/state.h"

namespace greencts::programs {

// What a copy finds at its source, unless it names other work's output.
constexpr std::uint8_t kSourceByte = 0x3C;
constexpr int kSlowBlocks = 8;
// The multiply kernel doubles this many floats, each of them 1.
constexpr int kFloats = 1001;

// For the actions from `submit` on.
void apply_work(State& state, const Call& call);
// Puts work at the end of the call's stream, and returns its number.
int enqueue(State& state, const Call& call, WorkState work);
// The work that was given to the stream or context of a record, a synchronise or a poll.
Set given_directly(const State& state, const Call& call);

}  // namespace greencts::programs
