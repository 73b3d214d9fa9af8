#include "google_test.h"

#include <gtest/gtest.h>

#include <cstdio>

namespace greencts {
namespace {

// A test hands its execution to the listener through this.
std::optional<Execution> last_execution;
bool any_inconclusive = false;

class CaseTest : public testing::Test {
 public:
  explicit CaseTest(const Case& chosen) : case_{chosen} {}

  void TestBody() override {
    const Outcome& found = last_execution.emplace(execute(case_)).outcome;
    for (const Failure& failure : found.failures) {
      ADD_FAILURE_AT(failure.file, failure.line) << describe(failure);
    }
    if (found.status == Status::inconclusive) any_inconclusive = true;
    if (found.status == Status::inconclusive || found.status == Status::unsupported) {
      GTEST_SKIP() << (found.status == Status::unsupported ? "unsupported: " : "inconclusive: ")
                   << found.reason;
    }
  }

 private:
  const Case& case_;
};

class ResultListener : public testing::EmptyTestEventListener {
 public:
  explicit ResultListener(ResultSink sink) : sink_{std::move(sink)} {}

  void OnTestEnd(const testing::TestInfo& /*test*/) override {
    if (last_execution) sink_(running_case(), *last_execution);
    last_execution.reset();
  }

 private:
  ResultSink sink_;
};

void print_details(const Case& /*chosen*/, const Execution& execution) {
  const Outcome& found = execution.outcome;
  for (const auto& [name, value] : found.observed) {
    std::printf("  observed %s: %s\n", name.c_str(), value.c_str());
  }
  for (const auto& [name, each] : found.measurements) {
    std::printf("  measured %s: %.4g %s (%.4g to %.4g)\n", name.c_str(), each.estimate.value,
                each.unit.c_str(), each.estimate.low, each.estimate.high);
  }
  for (const std::string& call : found.calls) std::printf("    %s\n", call.c_str());
}

}  // namespace

void register_with_google_test(int& argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  // An exception that the harness does not know must end the worker, not pass for a result.
  testing::GTEST_FLAG(catch_exceptions) = false;
  for (const Case* each : all_cases()) {
    testing::RegisterTest(each->suite, each->name, nullptr, nullptr, each->file, each->line,
                          [each]() -> testing::Test* { return new CaseTest{*each}; });
  }
}

int run_by_hand() {
  testing::UnitTest& tests = *testing::UnitTest::GetInstance();
  tests.listeners().Append(new ResultListener{print_details});
  if (RUN_ALL_TESTS() != 0) return 1;
  const bool ran_nothing = tests.test_to_run_count() == 0;
  return any_inconclusive || ran_nothing ? 3 : 0;
}

void listen_for_results(ResultSink sink) {
  testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  listeners.Append(new ResultListener{std::move(sink)});
}

void run_one(const Case& chosen) {
  testing::GTEST_FLAG(filter) = chosen.id();
  // The listener has the result; GoogleTest's own would call an inconclusive case a pass.
  [[maybe_unused]] const int ignored = RUN_ALL_TESTS();
}

}  // namespace greencts
