// Runs one case and decides its status.
#pragma once

#include <greencts/outcome.h>

namespace greencts {

struct Execution {
  Outcome outcome;
  bool healthy = true;  // The device still launches kernels.
};

Execution execute(const Case& chosen);
const Case& running_case();

// "point: subject: expected …; observed …"
std::string describe(const Failure& failure);

}  // namespace greencts
