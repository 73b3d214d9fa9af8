// What a program may do. A legal program never waits for a gate that it has yet to open, has no
// data race, and makes no call whose outcome the contract leaves open.
#pragma once

#include "programs/clauses.h"

namespace greencts::programs {

// Throws Illegal. Otherwise gives the call's traits, all of which the contract holds.
Traits review(const State& state, const Call& call);

struct Program {
  std::vector<Call> calls;
  Traits traits;
};
// Throws Illegal, with the line. The device must have been started.
Program read_program(const std::string& text);

}  // namespace greencts::programs
