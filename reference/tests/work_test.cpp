// Kernels of other shapes, memory operations, and the primary context's hold on green ones.
#include <gtest/gtest.h>

#include "tests/rig.h"

namespace greencts::reference {
namespace {

struct OneContext : testing::Test {
  Rig rig{"h100"};
  Green green = rig.green(rig.split(16).groups[0]);
  Stream stream = rig.stream(green);
  Launch kernel{.probe = kSpin, .blocks = 24, .threads = 64};
};

TEST_F(OneContext, SidesMustDivideTheTotals) {
  EXPECT_EQ(rig->launch_in_dimensions(&kernel, 2, 3, 4, 4, stream), kSuccess);
  EXPECT_EQ(rig->launch_in_dimensions(&kernel, 5, 1, 1, 1, stream), kInvalidValue);
  EXPECT_EQ(rig->launch_in_dimensions(&kernel, 1, 1, 0, 1, stream), kInvalidValue);
}

TEST_F(OneContext, MuchSharedMemoryMustBeAllowedAndLimitsClusters) {
  int32_t most = 0;
  must(rig->shared_memory_limit(0, &most));
  EXPECT_EQ(most, 232'448);
  kernel.shared_bytes = most;
  EXPECT_EQ(rig->launch(&kernel, stream), kInvalidValue);
  must(rig->allow_shared_memory(&kernel));
  EXPECT_EQ(rig->launch(&kernel, stream), kSuccess);
  kernel.cluster_size = 2;
  int32_t clusters = 0;
  must(rig->max_active_clusters(&kernel, stream, &clusters));
  EXPECT_EQ(clusters, 8);
}

TEST_F(OneContext, AValueWaitEndsAtItsValue) {
  auto* word = rig.pinned<uint32_t>();
  must(rig->stream_wait_value(stream, address_of(word), 2));
  const uint32_t& after = rig.marker(stream);
  const Stream writer = rig.stream();
  for (const uint32_t value : {1U, 2U}) {
    must(rig->stream_write_value(writer, address_of(word), value));
    rig->advance(kMillisecond);
    EXPECT_EQ(after, value - 1);
  }
}

TEST_F(OneContext, ThePrimaryRecordsItsGreenContexts) {
  const Event event = rig.event();
  const Gate gate = rig.gate(stream);
  must(rig->context_record_event(rig.primary, event));
  rig->advance(kMillisecond);
  EXPECT_EQ(rig->event_query(event), kNotReady);
  gate.open();
  must(rig->context_synchronize_named(rig.primary));
  EXPECT_EQ(rig->event_query(event), kSuccess);
}

TEST_F(OneContext, ThePrimaryHoldsItsGreenContexts) {
  const Stream plain = rig.stream();
  const Event event = rig.event();
  const Gate gate = rig.gate(plain);
  must(rig->event_record(event, plain));
  must(rig->context_wait_event(rig.primary, event));
  const uint32_t& after = rig.marker(stream);
  rig->advance(kMillisecond);
  EXPECT_EQ(after, 0U);
  gate.open();
  rig->advance(kMillisecond);
  EXPECT_EQ(after, 1U);
}

TEST(DeviceContext, IsTheWholeDeviceAndIsNeverDestroyed) {
  const Rig rig{under("cuda-runtime-13.1")};
  Green own{};
  must(rig->device_context(&own, 0));
  EXPECT_EQ(rig->green_destroy(own), kInvalidValue);
  EXPECT_EQ(rig.mps_of(rig.stream(own)).size(), 132U);
}

}  // namespace
}  // namespace greencts::reference
