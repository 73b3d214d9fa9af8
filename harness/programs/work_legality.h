// The part of legality that is about work and graphs.
#pragma once

#include "programs/state.h"

namespace greencts::programs {

// Throws Illegal. It has rules only for the actions from `submit` on.
void check_work_action(const State& state, const Call& call);

}  // namespace greencts::programs
