#include <gtest/gtest.h>

#include "fixtures/placement.h"
#include "judging/contract_file.h"

namespace greencts {
namespace {

TEST(Contracts, ACaseThatNoneNamesKeepsItsOwnLevel) {
  Case declared{.suite = "api", .name = "x"};
  const auto level = [&] {
    return load_contract("cuda-13.0").clause(declared).value_or(Clause{Level::must}).level;
  };
  EXPECT_EQ(level(), Level::should);
  declared.add(Level::observe);
  EXPECT_EQ(level(), Level::observe);
}

TEST(Contracts, OneThatLacksAFeatureDoesNotHoldItsCases) {
  const Case declared{.suite = "api", .name = "x", .needs = {Feature::work_queues}};
  EXPECT_FALSE(load_contract("cuda-13.0").clause(declared));
  EXPECT_TRUE(load_contract("cuda-13.1").clause(declared));
}

TEST(Contracts, AMustAcceptsOnlyTheCodesThatTheDocumentsList) {
  const Contract held = load_contract("cuda-13.0");
  EXPECT_EQ(held.codes_for(Fault::bad_context, "green_destroy", true), Codes{GCTS_INVALID_CONTEXT});
  EXPECT_EQ(held.codes_for(Fault::bad_context, "green_destroy", false).size(), 3);
  EXPECT_EQ(load_contract("musa-5.1").codes_for(Fault::dead_context, "green_destroy", true),
            Codes{GCTS_INVALID_CONTEXT});
}

TEST(MpSets, AreShownAsRuns) {
  EXPECT_EQ(show(MpSet{0, 1, 2, 16, 64, 65}), "0-2, 16, 64-65");
  EXPECT_EQ(show(MpSet{}), "none");
}

}  // namespace
}  // namespace greencts
