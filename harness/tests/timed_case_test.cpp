// Someone else's work must neither fail a timed case, nor spoil its figures, nor excuse a driver.
#include "fixtures/probe_check.h"
#include "judging.h"

namespace {

class Timed : public Judging {
 protected:
  void TearDown() override {
    Judging::TearDown();
    check_probes();
  }

  // As if another process took the device for `slice` in each launch at which `busy` holds.
  static void share_the_device(bool (*busy)(), Duration slice = 2ms) {
    is_busy = busy;
    time_slice = slice;
    gcts_driver shared = intact;
    shared.launch = [](const gcts_launch* what, gcts_stream stream) {
      if (is_busy()) intact.advance(time_slice.count());
      return intact.launch(what, stream);
    };
    use_driver(shared);
  }

  static bool always() { return true; }
  static bool in_a_burst() { return burst; }
  static void fail() { EXPECT_THAT(1, Is(2)); }
  static void pass() { EXPECT_THAT(1, Is(1)); }

  // A burst that begins and ends between the canaries around the case.
  static Estimate measure_launches(bool with_burst) {
    const Stream stream = plain_stream();
    burst = with_burst;
    const Samples times = sample(15, [&] { return latency_of(spin_kernel(1, 0us), stream); });
    burst = false;
    return measure("latency", times);
  }

  static void expect_excused(const Outcome& found) {
    EXPECT_EQ(found.status, Status::inconclusive);
    EXPECT_TRUE(found.reason.starts_with("someone else seems to be using")) << found.reason;
    EXPECT_TRUE(found.failures.empty());
  }

  static inline bool (*is_busy)() = nullptr;
  static inline Duration time_slice;
  static inline bool burst = false;
};

TEST_F(Timed, SteadyLoadVoidsAPassAndAFailure) {
  for (const Duration slice : {300us, 2000us}) {
    share_the_device(always, slice);
    expect_excused(run(pass, Trait::timed));
    expect_excused(run(fail, Trait::timed));
  }
}

TEST_F(Timed, LoadThatWasThereWhenTheWorkerStartedIsNotTakenForNormal) {
  share_the_device(always);
  check_probes();
  expect_excused(run(fail, Trait::timed));
}

TEST_F(Timed, LoadThatArrivesDuringACaseVoidsItsFailure) {
  const auto body = [] {
    share_the_device(always);
    fail();
  };
  expect_excused(run(body, Trait::timed));
}

TEST_F(Timed, LoadIsNamedAsTheCauseOfNoise) {
  const auto body = [] {
    share_the_device(always);
    throw Disturbed{"too noisy"};
  };
  expect_excused(run(body, Trait::timed, Trait::own_process));
}

TEST_F(Timed, LoadThatComesBackWithinTwoSecondsVoidsAFailure) {
  static Duration origin;
  origin = now();
  share_the_device([] { return (now() - origin) % 1500ms > 1450ms; });
  expect_excused(run(fail, Trait::timed));
}

TEST_F(Timed, LightLoadVoidsAFailure) {
  static int launches = 0;
  share_the_device([] { return ++launches % 50 == 0; }, 1ms);
  expect_excused(run(fail, Trait::timed));
}

TEST_F(Timed, TheHostsRareHiccupsExcuseNothing) {
  static int launches = 0;
  share_the_device([] { return ++launches % 150 == 0; }, 500us);
  EXPECT_EQ(run(fail, Trait::timed).status, Status::fail);
}

TEST_F(Timed, ACaseThatMetABurstIsMeasuredAgain) {
  share_the_device(in_a_burst);
  const auto observe_only = [] { measure_launches(++attempts == 1); };
  const Outcome observed = run(observe_only, Level::observe, Trait::timed);
  EXPECT_EQ(observed.status, Status::pass);
  EXPECT_LT(observed.measurements.at(0).second.estimate.value, 100);

  attempts = 0;
  const auto judged = [] { EXPECT_THAT(measure_launches(++attempts < 3), AtMost(100)); };
  EXPECT_EQ(run(judged, Trait::timed).status, Status::pass);
}

// As when a driver gives its green contexts time slices, and a switch to plain work is slow.
TEST_F(Timed, DelaysInEveryAttemptAndNeverAroundThemAreTheDrivers) {
  share_the_device(in_a_burst);
  EXPECT_EQ(run([] { EXPECT_THAT(measure_launches(true), AtMost(100)); }, Trait::timed).status,
            Status::fail);
}

TEST_F(Timed, AFailureCountsOnlyWhenItRepeats) {
  const Outcome once = run([] { EXPECT_THAT(++attempts, IsNot(1)); }, Trait::timed);
  EXPECT_EQ(once.status, Status::inconclusive);
  EXPECT_NE(once.reason.find("did not repeat"), std::string::npos);
  attempts = 0;
  EXPECT_EQ(run([] { EXPECT_THAT(++attempts, Is(0)); }, Trait::timed).status, Status::fail);
  EXPECT_EQ(attempts, 2);
}

TEST_F(Timed, ACaseThatMeasuresANewProcessHasOneAttempt) {
  share_the_device(in_a_burst);
  const auto body = [] { EXPECT_THAT(measure_launches(++attempts == 1), AtMost(100)); };
  expect_excused(run(body, Trait::timed, Trait::own_process));
  EXPECT_EQ(attempts, 1);
  EXPECT_EQ(run(fail, Trait::timed, Trait::own_process).status, Status::fail);
}

}  // namespace
