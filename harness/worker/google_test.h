// The cases as GoogleTest tests.
#pragma once

#include <functional>

#include "judging/execute.h"

namespace greencts {

// Takes GoogleTest's flags out of the arguments.
void register_with_google_test(int& argc, char** argv);

// Runs what --gtest_filter selects, with GoogleTest's own output. Returns the exit status.
int run_by_hand();

using ResultSink = std::function<void(const Case&, const Execution&)>;

// From here on results go to `sink`, and nothing is printed.
void listen_for_results(ResultSink sink);
void run_one(const Case& chosen);

}  // namespace greencts
