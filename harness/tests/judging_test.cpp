// How a case's body becomes a status.
#include "judging.h"

namespace {

TEST_F(Judging, AFailureNamesItsPointAndTheCallsBeforeIt) {
  const Outcome found = run([] {
    for (const std::uint32_t minimum : {8, 500, 600}) {
      const Point point{"minimum", minimum};
      EXPECT_THAT(try_split(device().resource(), minimum).result, Succeeds());
    }
  });
  EXPECT_EQ(found.status, Status::fail);
  EXPECT_EQ(found.failures.size(), 2);
  EXPECT_TRUE(found.reason.starts_with("minimum=500: expected SUCCESS; observed: "))
      << found.reason;
  EXPECT_NE(found.calls.back().find("500"), std::string::npos);
}

TEST_F(Judging, ACaseThatChecksNothingIsNoPass) {
  EXPECT_EQ(run([] {}).status, Status::inconclusive);
}

TEST_F(Judging, FailedSetUpIsInconclusiveEvenAfterAPassingCheck) {
  const Outcome found = run([] {
    EXPECT_THAT(1, Is(1));
    split(device().resource(), 500);
  });
  EXPECT_EQ(found.status, Status::inconclusive);
  EXPECT_TRUE(found.reason.starts_with("set-up failed: "));
}

TEST_F(Judging, AFailureOutranksLaterSetUp) {
  const auto body = [] {
    EXPECT_THAT(1, Is(2));
    set_up(false, "later");
  };
  EXPECT_EQ(run(body).status, Status::fail);
}

TEST_F(Judging, AnObservationCannotFail) {
  const Outcome found = run([] { EXPECT_THAT(1, Is(2)); }, Level::observe);
  EXPECT_EQ(found.status, Status::pass);
  EXPECT_EQ(found.observed.at("as the sentence says"), "no");
}

TEST_F(Judging, AMissingFunctionIsNoRefusal) {
  gcts_driver lacking = intact;
  lacking.green_destroy = nullptr;
  use_driver(lacking);
  const Outcome found = run([] { EXPECT_THAT(api::green_destroy(nullptr), Fails()); });
  EXPECT_EQ(found.status, Status::fail);
  EXPECT_NE(found.reason.find("the driver lacks"), std::string::npos);
}

TEST_F(Judging, OnlyAnUnmetNeedIsUnsupported) {
  gcts_driver lacking = intact;
  lacking.launch_through_runtime = nullptr;
  lacking.capture_begin = nullptr;
  use_driver(lacking);
  EXPECT_EQ(run([] {}, Feature::runtime_launch).status, Status::unsupported);
  EXPECT_EQ(
      run([] { EXPECT_THAT(api::capture_begin(nullptr), Succeeds()); }, Feature::graphs).status,
      Status::fail);
}

TEST_F(Judging, ANewerDriverIsOnlyObservedOnVersionSensitiveCases) {
  gcts_driver newer = intact;
  newer.newer_than_contract = 1;
  use_driver(newer);
  const auto body = [] { EXPECT_THAT(1, Is(2)); };
  EXPECT_EQ(run(body, Trait::version_sensitive).clause.level, Level::observe);
  EXPECT_EQ(run(body).status, Status::fail);
}

TEST_F(Judging, AGateThatExpiresIsTriedAgainAndNeverBlamed) {
  const Outcome found = run([] {
    ++attempts;
    const Stream stream = plain_stream();
    const Gate gate{stream};
    const Marker marker{stream};
    pause(2 * gate_bound());
    EXPECT_THAT(marker, StaysPending());
  });
  EXPECT_EQ(found.status, Status::inconclusive);
  EXPECT_EQ(attempts, 3);
}

TEST_F(Judging, AGateTellsWhichCallsBlock) {
  const auto body = [] {
    const Stream stream = plain_stream();
    const Gate gate{stream};
    EXPECT_THAT(gate.blocks([&] { api::stream_query(stream); }), Is(false));
    EXPECT_THAT(gate.blocks([&] { synchronize(stream); }), Is(true));
  };
  EXPECT_EQ(run(body).status, Status::pass);
}

TEST_F(Judging, AnIntervalAcrossTheBoundDecidesNothing) {
  static constexpr Estimate kRatio{5, 3, 7, 15};
  EXPECT_EQ(run([] { EXPECT_THAT(kRatio, AtMost(4)); }).status, Status::inconclusive);
  EXPECT_EQ(run([] { EXPECT_THAT(kRatio, AtMost(2)); }).status, Status::fail);
  EXPECT_EQ(run([] { EXPECT_THAT(kRatio, AtMost(8)); }).status, Status::pass);
}

TEST_F(Judging, OnlyAnUndefinedUseOfAStaleHandleEndsTheProcess) {
  const auto health_at = [](Level level) {
    Case declared{.suite = "api", .name = "x", .body = [] { EXPECT_THAT(1, Is(1)); }};
    declare(declared, level, Trait::stale_handle);
    return execute(declared).health;
  };
  EXPECT_EQ(health_at(Level::must), Health::sound);
  EXPECT_EQ(health_at(Level::should), Health::tainted);
}

TEST_F(Judging, ExtraMpsThatTheDocumentsAllowAreNoFailure) {
  const auto body = [] { EXPECT_THAT(MpSet({0, 1, 2}), NoMoreMpsThan{2}); };
  EXPECT_EQ(run(body).status, Status::fail);
  const char* variable = contract().extra_mps_variables.at(0).c_str();
  setenv(variable, "50", 1);
  EXPECT_EQ(run(body).status, Status::inconclusive);
  unsetenv(variable);
}

TEST_F(Judging, ResourcesShowAWritePastTheirEnd) {
  Resources two{2};
  EXPECT_TRUE(two.untouched_from(0));
  *reinterpret_cast<char*>(two.get(2)) = 0;
  EXPECT_FALSE(two.untouched_from(2));
}

}  // namespace
