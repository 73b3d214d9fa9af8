#include "google_test.h"

#include <gtest/gtest.h>

#include <cstdio>

#include "judging/execute.h"

namespace greencts {
namespace {

bool any_inconclusive = false;

void print_details(const Outcome& found) {
  for (const auto& [name, value] : found.observed) {
    std::printf("  observed %s: %s\n", name.c_str(), value.c_str());
  }
  for (const auto& [name, each] : found.measurements) {
    std::printf("  measured %s: %.4g %s (%.4g to %.4g)\n", name.c_str(), each.estimate.value,
                each.unit.c_str(), each.estimate.low, each.estimate.high);
  }
  for (const std::string& call : found.calls) std::printf("    %s\n", call.c_str());
}

class CaseTest : public testing::Test {
 public:
  explicit CaseTest(const Case& chosen) : case_{chosen} {}

  void TestBody() override {
    const Outcome found = execute(case_).outcome;
    print_details(found);
    for (const Failure& failure : found.failures) {
      ADD_FAILURE_AT(failure.file.c_str(), failure.line) << describe(failure);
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

}  // namespace

void take_google_test_options(int& argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  // An exception that the harness does not know must end the worker, not pass for a result.
  testing::GTEST_FLAG(catch_exceptions) = false;
}

int run_by_hand() {
  for (const Case* each : all_cases()) {
    testing::RegisterTest(each->suite, each->name, nullptr, nullptr, each->file, each->line,
                          [each]() -> testing::Test* { return new CaseTest{*each}; });
  }
  if (RUN_ALL_TESTS() != 0) return 1;
  const bool ran_nothing = testing::UnitTest::GetInstance()->test_to_run_count() == 0;
  return any_inconclusive || ran_nothing ? 3 : 0;
}

}  // namespace greencts
