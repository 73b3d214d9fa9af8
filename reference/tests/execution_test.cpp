// Where and when work runs, and what it does.
#include <gtest/gtest.h>

#include "tests/rig.h"

namespace greencts::reference {
namespace {

TEST(Placement, EverySplitIsDisjointAndFullyUsed) {
  for (const BuiltInProfile& built_in : built_in_profiles()) {
    const Rig rig{std::string(built_in.name)};
    const auto device = rig.mps_of(rig.stream());
    for (uint32_t size = 1; size <= device.size(); size += 3) {
      SCOPED_TRACE(rig.profile.name + ", minimum " + std::to_string(size));
      Split split = rig.split(size);
      if (split.remainder.type == kMpResource) split.groups.push_back(split.remainder);
      std::multiset<uint32_t> used;
      for (const Resource& group : split.groups) {
        const Green green = rig.green(group);
        const auto mps = rig.mps_of(rig.stream(green), {.blocks = group.mp.count});
        EXPECT_EQ(mps.size(), group.mp.count);
        used.insert(mps.begin(), mps.end());
        must(rig->green_destroy(green));
      }
      EXPECT_EQ(used, std::multiset(device.begin(), device.end()));
    }
  }
}

TEST(Placement, IdsCanBeInterleavedOrSparse) {
  const Rig h100("h100");
  EXPECT_EQ(h100.mps_of(h100.stream(h100.green(h100.split(8).groups[0]))),
            (std::set<uint32_t>{0, 1, 16, 17, 32, 33, 48, 49}));
  EXPECT_GT(*Rig("wave64").mps_of(nullptr).rbegin(), 104);
}

TEST(Placement, TheScarcestResourceLimitsResidentBlocks) {
  const auto resident = [](const Profile& profile, Launch kernel) {
    const Rig rig(profile);
    kernel.blocks = 4096;
    const auto records = rig.record(nullptr, kernel);
    must(rig->context_synchronize());
    return std::count_if(records.begin(), records.end(), [&](const BlockRecord& record) {
      return record.mp == records[0].mp && record.start_ns == records[0].start_ns;
    });
  };
  const Profile wave64 = load_profile("wave64");
  EXPECT_EQ(resident(wave64, {.threads = 1}), 32);
  EXPECT_EQ(resident(wave64, {.threads = 65}), 16);
  EXPECT_EQ(resident(wave64, {.shared_bytes = 20'000}), 3);
  EXPECT_EQ(resident(variant("s5000", R"("registers_per_block": 8192, "registers_per_mp": 8192)"),
                     {.threads = 64}),
            4);
}

class TwoPartitions : public testing::Test {
 protected:
  [[nodiscard]] bool happens(const uint32_t& marker) const {
    rig->advance(kMillisecond);
    return marker == 1;
  }

  const Rig rig{"h100"};
  const Split split = rig.split(16, 1);
  const Green a = rig.green(split.groups[0]);
  const Green b = rig.green(split.remainder);
  const Stream on_a = rig.stream(a);
  const Stream on_b = rig.stream(b);
  const Event event = rig.event();
};

TEST_F(TwoPartitions, AClosedGateExpiresAtItsBound) {
  const Gate gate = rig.gate(on_a);
  const Nanos start = rig->now();
  must(rig->stream_synchronize(on_a));
  EXPECT_EQ(gate.state(), kGateExpired);
  EXPECT_EQ((rig->now() - start) / kMillisecond, 1000);
}

TEST_F(TwoPartitions, AKernelCanOpenAnothersGate) {
  const Gate gate = rig.gate(on_a);
  rig.launch(on_b, {.nanoseconds = kMillisecond});
  rig.launch(on_b, {.probe = kMarker, .value = 1, .output = address_of(gate.words)});
  must(rig->stream_synchronize(on_a));
  EXPECT_EQ(gate.state(), kGateReleased);
}

TEST_F(TwoPartitions, AContextWaitHoldsLaterStreamsForEarlierWorkOnly) {
  const Gate earlier = rig.gate(on_a);
  must(rig->stream_destroy(on_a));
  must(rig->green_record_event(a, event));
  rig.gate(rig.stream(a));
  must(rig->green_wait_event(b, event));
  const uint32_t& marker = rig.marker(rig.stream(b));
  EXPECT_FALSE(happens(marker));
  earlier.open();
  EXPECT_TRUE(happens(marker));
}

TEST_F(TwoPartitions, TheLegacyStreamHoldsOnlyBlockingStreams) {
  Stream blocking{};
  must(rig->stream_create(&blocking, 0, 0));
  rig.gate(nullptr);
  EXPECT_FALSE(happens(rig.marker(blocking)));
  EXPECT_TRUE(happens(rig.marker(rig.stream())));
}

TEST_F(TwoPartitions, DestroyWaitsForItsOwnWorkOnly) {
  const Gate neighbour = rig.gate(on_b);
  const uint32_t& own = rig.marker(on_a);
  must(rig->green_destroy(a));
  EXPECT_EQ(own, 1);
  EXPECT_EQ(neighbour.state(), kGateHolding);
}

TEST_F(TwoPartitions, CopiesFillsAndKernelsActInOrder) {
  Address data = 0;
  std::vector<float> values{1, 2, 3, 4};
  must(rig->memory_allocate(&data, size_t{64} << 30));  // Far more than the host has.
  must(rig->copy_to_device(data, values.data(), 16, on_a));
  must(rig->memory_fill(data + 4, 0, 1, on_a));
  rig.launch(on_a, {.probe = kVectorMultiply, .output = data, .count = 3, .factor = 2});
  must(rig->copy_to_host(values.data(), data, 16, on_a));
  EXPECT_EQ(values, (std::vector<float>{2, 0, 6, 4}));
}

TEST_F(TwoPartitions, EventsTimeAKernel) {
  const Event end = rig.event();
  float milliseconds = 0;
  must(rig->event_record(event, on_a));
  rig.launch(on_a, {.nanoseconds = 5 * kMillisecond});
  must(rig->event_record(end, on_a));
  EXPECT_EQ(rig->event_elapsed(&milliseconds, event, end), kNotReady);
  must(rig->event_synchronize(end));
  must(rig->event_elapsed(&milliseconds, event, end));
  EXPECT_NEAR(milliseconds, 5, 0.02);
}

TEST_F(TwoPartitions, GraphNodesRunWhereTheyWereCaptured) {
  must(rig->capture_begin(on_a));
  const auto first = rig.record(on_a);
  must(rig->event_record(event, on_a));
  must(rig->stream_wait_event(on_b, event));
  const auto second = rig.record(on_b);
  must(rig->event_record(event, on_b));
  must(rig->stream_wait_event(on_a, event));
  Graph graph{};
  GraphExec exec{};
  must(rig->capture_end(on_a, &graph));
  must(rig->graph_instantiate(&exec, graph));
  must(rig->graph_launch(exec, nullptr));
  must(rig->stream_synchronize(nullptr));
  EXPECT_EQ(Rig::mps_in(first), rig.mps_of(on_a));
  EXPECT_EQ(Rig::mps_in(second), rig.mps_of(on_b));
  EXPECT_GT(second.front().start_ns, first.back().end_ns);
}

TEST_F(TwoPartitions, ConflictsSpoilACapture) {
  Graph graph{};
  must(rig->capture_begin(on_a));
  EXPECT_EQ(rig->green_record_event(b, event), kSuccess);
  EXPECT_EQ(rig->green_record_event(a, event), kCaptureUnsupported);
  EXPECT_EQ(rig->capture_end(on_a, &graph), kCaptureInvalidated);

  must(rig->capture_begin(on_a));
  must(rig->event_record(event, on_a));
  must(rig->stream_wait_event(on_b, event));
  rig.launch(on_b, {});
  EXPECT_EQ(rig->capture_end(on_a, &graph), kCaptureUnjoined);
}

TEST_F(TwoPartitions, ALongBacklogNeedsNoDeepStack) {
  const Gate gate = rig.gate(on_a);
  for (int i = 0; i < 100'000; ++i) must(rig->event_record(event, on_a));
  gate.open();
  EXPECT_EQ(rig->event_synchronize(event), kSuccess);
}

TEST(Seams, APolicyDecidesPlacementAndDuration) {
  struct SlowAndStray : Policy {
    MpSet allowed_mps(const Job& job, const MpSet& owned) override {
      return Policy::allowed_mps(job, owned).set(7);
    }
    Nanos block_duration(const Job& /*job*/, size_t mp, Nanos modelled) override {
      return mp == 7 ? kSecond : modelled;
    }
  };
  const Rig rig(load_profile("tiny"), std::make_unique<SlowAndStray>());
  EXPECT_EQ(rig.mps_of(rig.stream(rig.green(rig.split(2).groups[0]))),
            (std::set<uint32_t>{0, 1, 7}));
  EXPECT_GT(rig->now(), kSecond);
}

TEST(Seams, ALayerChangesOneCallAndForwardsTheRest) {
  struct Leaky : Layer {
    using Layer::Layer;
    Result green_destroy(Green /*green*/) override { return kSuccess; }
  };
  Rig rig("tiny");
  rig.api = std::make_unique<Leaky>(std::move(rig.api));
  Green green = rig.green(rig.whole);
  must(rig->green_destroy(green));
  EXPECT_EQ(rig.try_green(&green, {rig.whole}), kOutOfMemory);
}

}  // namespace
}  // namespace greencts::reference
