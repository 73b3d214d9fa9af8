#include <gtest/gtest.h>

#include "fixtures/placement.h"
#include "judging/case.h"

namespace greencts {
namespace {

Case declared_with(std::initializer_list<Clause> clauses) {
  return {.suite = "api", .name = "x", .section = doc::split, .clauses = clauses};
}

TEST(Declaration, TheFirstClauseThatNamesAContractHolds) {
  const Case declared = declared_with({must(musa, "Limits"), observe(core), should(vendors)});
  const auto under = [&](const char* name) {
    return declared.requirement(*find_contract(name)).value_or(Requirement{Level::must, "none"});
  };
  EXPECT_EQ(under("musa-5.1").level, Level::must);
  EXPECT_EQ(under("musa-5.1").source, "MUSA Programming Guide 5.1, Green Context, Limits");
  EXPECT_EQ(under("core").level, Level::observe);
  EXPECT_EQ(under("cuda-13.0").level, Level::should);
  EXPECT_EQ(under("cuda-13.0").source,
            "Not promised; see cuda.h 13.0, cuDevSmResourceSplitByCount");
}

TEST(Declaration, AContractThatNoClauseNamesDoesNotHoldTheCase) {
  EXPECT_FALSE(declared_with({must(nvidia_since_13_1)}).requirement(*find_contract("cuda-13.0")));
}

TEST(Contracts, AMustAcceptsOnlyTheCodesThatTheDocumentsList) {
  const Contract& held = *find_contract("cuda-13.0");
  EXPECT_EQ(held.codes_for(Fault::bad_context, "green_destroy", true), Codes{GCTS_INVALID_CONTEXT});
  EXPECT_EQ(held.codes_for(Fault::bad_context, "green_destroy", false).size(), 3);
  EXPECT_EQ(find_contract("musa-5.1")->codes_for(Fault::dead_context, "green_destroy", true),
            Codes{GCTS_INVALID_CONTEXT});
}

TEST(MpSets, AreShownAsRuns) {
  EXPECT_EQ(show(MpSet{0, 1, 2, 16, 64, 65}), "0-2, 16, 64-65");
  EXPECT_EQ(show(MpSet{}), "none");
}

}  // namespace
}  // namespace greencts
