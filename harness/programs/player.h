// Runs a legal program on the driver, with the model beside it.
#pragma once

#include "programs/checker.h"
#include "programs/legality.h"

namespace greencts::programs {

// A file's programs are numbered from 0, and each `finish` ends one.
struct Tally {
  std::size_t judged = 0;
  std::size_t disturbed = 0;  // A gate expired, so they show nothing.
  std::size_t contexts = 0;
  Reached reached;
  // Of a departure, which is also among the running case's failures.
  std::string symptom;
  int line = 0;
  std::size_t program = 0;
  bool left_objects = false;  // The process is not fit for another program.
};

// Part of a case's body. Returns whether the driver did as the model says. Throws Blocked if the
// program does not fit the device, and Disturbed if no program could be judged.
bool play(const Program& program, Pace pace, Tally& tally);

}  // namespace greencts::programs
