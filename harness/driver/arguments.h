// The options that choose an adapter and a device, for the worker and the benchmarks.
#pragma once

#include "judging/session.h"

namespace greencts {

struct Arguments {
  Options options;
  bool list = false;
  int command_fd = -1;
  int result_fd = -1;
};

// Throws Unavailable on bad usage.
Arguments parse_arguments(int argc, char** argv);

// Prints why, and returns the exit status for it.
int complain(const Unavailable& unavailable);

}  // namespace greencts
