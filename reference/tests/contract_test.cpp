// What the contracts' rules change.
#include <gtest/gtest.h>

#include "tests/rig.h"

namespace greencts::reference {
namespace {

TEST(Contract, DecidesWhatADestroyedContextAnswers) {
  struct Row {
    const char* contract;
    Result context, query, destroy;
  };
  for (const Row& row :
       {Row{"core", kInvalidContext, kInvalidContext, kSuccess},
        {"musa-5.1", kInvalidContext, kInvalidContext, kInvalidContext},
        {"cuda-13.0", kContextIsDestroyed, kContextIsDestroyed, kContextIsDestroyed},
        {"cuda-13.1", kContextIsDestroyed, kStreamDetached, kSuccess}}) {
    SCOPED_TRACE(row.contract);
    const Rig rig(under(row.contract));
    const Green green = rig.green(rig.split(16).groups[0]);
    const Stream orphan = rig.stream(green);
    must(rig->green_destroy(green));
    EXPECT_EQ(rig->green_destroy(green), row.context);
    EXPECT_EQ(rig->stream_query(orphan), row.query);
    EXPECT_EQ(rig->stream_destroy(orphan), row.destroy);
  }
}

TEST(Contract, DecidesWhichCallsAreOffered) {
  EXPECT_FALSE(under("cuda-12.4").offers(Call::green_stream_create));
  EXPECT_TRUE(under("cuda-12.6").offers(Call::green_stream_create));
  EXPECT_FALSE(under("cuda-13.0").offers(Call::split_structured));
  EXPECT_TRUE(under("cuda-13.1").offers(Call::split_structured));
  EXPECT_FALSE(under("core").offers(Call::context_push));
  EXPECT_FALSE(load_profile("tiny").offers(Call::graph_launch));
}

TEST(Contract, MusaDividesEquallyForAMinimumOfZero) {
  const Split split = Rig("s5000").split(0, 3);
  ASSERT_EQ(split.groups.size(), 3);
  EXPECT_EQ(split.groups[2].mp.count, 18);
  EXPECT_EQ(split.remainder.mp.count, 2);
}

TEST(Contract, AMusaContextOwnsItsMps) {
  const Rig rig("mp64");
  const Split split = rig.split(32);
  const Green first = rig.green(split.groups[0]);
  Green second{};
  EXPECT_EQ(rig.try_green(&second, {rig.split(2).groups[0]}), kOutOfMemory);
  const auto left_to_plain = rig.mps_of(rig.stream());
  second = rig.green(split.groups[1]);
  EXPECT_EQ(rig.mps_of(rig.stream(second)), left_to_plain);

  const Stream starved = rig.stream();
  const uint32_t& ran = rig.marker(starved);
  EXPECT_EQ(rig->stream_synchronize(starved), kLaunchTimeout);
  must(rig->green_destroy(first));
  EXPECT_EQ(rig->stream_synchronize(starved), kSuccess);
  EXPECT_EQ(ran, 1);
}

TEST(Contract, TinyHasNoTimerAndNoStreamEventsOnGreenStreams) {
  const Rig rig("tiny");
  const Stream green = rig.stream(rig.green(rig.split(2).groups[0]));
  EXPECT_EQ(rig->event_record(rig.event(), green), kNotSupported);
  EXPECT_EQ(rig->event_record(rig.event(), rig.stream()), kSuccess);
  const BlockRecord& record = rig.record(green)[0];
  must(rig->stream_synchronize(green));
  EXPECT_EQ(record.written, 1);
  EXPECT_EQ(record.end_ns, 0);
}

}  // namespace
}  // namespace greencts::reference
