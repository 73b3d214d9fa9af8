// A trait is something that a program does, such as "ordering=primary record". Most are kinds of
// the axes. Traits give a departure its level and source, and tell one finding from another.
#pragma once

#include <set>

#include "programs/state.h"

namespace greencts::programs {

using Traits = std::set<std::string>;

// Of a call that has yet to be applied.
Traits traits_of(const State& state, const Call& call);

// Leaves out those that are only the simplest way to do something, and so say nothing of a fault.
Traits telling(const Traits& traits);

}  // namespace greencts::programs
