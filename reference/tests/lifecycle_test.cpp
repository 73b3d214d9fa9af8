// What a context holds, and whose it is.
#include <gtest/gtest.h>

#include <thread>

#include "tests/rig.h"

namespace greencts::reference {
namespace {

TEST(Lifecycle, AGreenContextHoldsThePrimaryOneAndGivesItsMemoryBack) {
  const Rig rig("h100");
  const size_t before = rig.free_bytes();
  const Green green = rig.green(rig.whole);
  EXPECT_LT(rig.free_bytes(), before);
  must(rig->green_destroy(green));
  EXPECT_EQ(rig.free_bytes(), before);

  const Green holder = rig.green(rig.whole);
  const Event event = rig.event();
  must(rig->primary_release(0));
  EXPECT_EQ(rig->event_query(event), kSuccess);
  must(rig->green_destroy(holder));
  EXPECT_EQ(rig->event_query(event), kInvalidHandle);
  EXPECT_EQ(rig->context_synchronize(), kContextIsDestroyed);
}

TEST(Lifecycle, TheNullStreamFollowsEachThreadsCurrentContext) {
  const Rig rig("h100");
  Context context{};
  must(rig->context_from_green(&context, rig.green(rig.split(16).groups[0])));
  must(rig->context_push(context));
  EXPECT_EQ(rig.mps_of(nullptr).size(), 16);
  std::thread([&] { EXPECT_EQ(rig->stream_query(nullptr), kInvalidContext); }).join();
  must(rig->context_pop(nullptr));
  EXPECT_EQ(rig.mps_of(nullptr).size(), 132);
}

}  // namespace
}  // namespace greencts::reference
