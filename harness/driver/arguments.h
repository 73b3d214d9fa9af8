// The options that choose an adapter and a device, for the worker and the benchmarks.
#pragma once

#include "driver/adapter_loader.h"

namespace greencts {

struct Arguments {
  Options options;
  bool list = false;
  std::vector<std::string> scenarios;  // Each is JSON.
  int command_fd = -1;
  int result_fd = -1;
};

// Throws Unavailable on bad usage.
Arguments parse_arguments(int argc, char** argv);

// Prints why, and returns the exit status for it.
int complain(const Unavailable& unavailable);

}  // namespace greencts
