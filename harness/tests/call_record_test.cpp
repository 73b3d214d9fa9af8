#include "judging.h"

namespace {

class CallRecord : public Judging {
 protected:
  void SetUp() override { trace::clear(); }

  static std::string text() {
    std::string all;
    for (const std::string& line : trace::lines()) all += line + "\n";
    return all;
  }

  static testing::AssertionResult shows(const std::string& part) {
    return testing::AssertionResult{text().find(part) != std::string::npos} << text();
  }
};

TEST_F(CallRecord, TellsTwoSplitsFromOne) {
  const Split first = split(device().resource(), 16);
  const Split second = split(device().resource(), 16);
  gcts_desc desc = nullptr;
  api::generate_desc(&desc, (first.groups[0] + first.groups[1]).get(), 2);
  EXPECT_TRUE(shows("[split1.groups[0] (16 MPs), split1.groups[1] (16 MPs)], count=2) = SUCCESS"));
  api::generate_desc(&desc, (first.groups[0] + second.groups[1]).get(), 2);
  EXPECT_TRUE(shows("[split1.groups[0] (16 MPs), split2.groups[1] (16 MPs)], count=2) = INVALID_"));
}

TEST_F(CallRecord, ShowsAliasingAndOutputs) {
  Resources whole = device().resource();
  std::uint32_t count = 1;
  api::split_by_count(whole.get(), &count, whole.get(), nullptr, 0, 16);
  EXPECT_TRUE(shows("&groups (the same object as input), &count=1, resource1 (132 MPs)"));
  EXPECT_TRUE(shows("remainder=NULL, flags=0, min_count=16) = SUCCESS -> [split1.groups[0] (16"));
}

TEST_F(CallRecord, SaysThatAHandleWasDestroyed) {
  Green green = device().context();
  gcts_green stale = green;
  green.destroy();
  std::uint64_t id = 0;
  api::green_id(stale, &id);
  EXPECT_TRUE(shows("green_id(green1 (destroyed), &id) = CONTEXT_IS_DESTROYED"));
}

TEST_F(CallRecord, KeepsWhatMadeAContextThroughManyOtherCalls) {
  Green green = device().context();
  gcts_stream stream = green.stream();
  for (int i = 0; i < 1000; ++i) launch(spin_kernel(1, 1us), stream);
  EXPECT_TRUE(shows("split_by_count("));
  EXPECT_TRUE(shows("green_create(&green, desc1, device=0, flags=1) = SUCCESS -> green1"));
  EXPECT_TRUE(shows("launch(spin<<<1, 1024>>>, stream1)"));
  EXPECT_LT(trace::lines().size(), 30U);
  synchronize(stream);
}

TEST_F(CallRecord, NamesOtherThreads) {
  device_count();
  on_new_thread([] { device_count(); });
  EXPECT_TRUE(shows("\n[thread 2] device_count(&count) = SUCCESS -> count=2"));
}

}  // namespace
