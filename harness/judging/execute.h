// Runs one case and decides its status.
#pragma once

#include "judging/case_state.h"
#include "judging/outcome.h"
#include "judging/session.h"

namespace greencts {

struct Execution {
  Outcome outcome;
  Health health = Health::sound;
};

Execution execute(const Case& chosen, Scope scope = {});

// "point: subject: expected …; observed …"
std::string describe(const Failure& failure);

}  // namespace greencts
