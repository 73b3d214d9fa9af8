// The cases as GoogleTest tests, for running the worker by hand.
#pragma once

namespace greencts {

// Takes GoogleTest's flags out of the arguments.
void take_google_test_options(int& argc, char** argv);

// Runs what --gtest_filter selects, with GoogleTest's own output. Returns the exit status.
int run_by_hand();

}  // namespace greencts
