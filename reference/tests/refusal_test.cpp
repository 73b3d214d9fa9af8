// What the reference refuses.
#include <gtest/gtest.h>

#include "tests/rig.h"

namespace greencts::reference {
namespace {

TEST(Refusal, NothingWorksBeforeInit) {
  int32_t count = -1;
  EXPECT_EQ(make_reference(load_profile("mp64"))->device_count(&count), kNotInitialized);
  EXPECT_EQ(count, -1);
}

TEST(Refusal, ADescriptorTakesOnlyDistinctGroupsOfOneSplit) {
  const Rig rig("h100");
  const Split split = rig.split(16);
  Resource forged = split.groups[0];
  forged.mp.count = 32;
  const auto describe = [&](std::vector<Resource> resources) {
    Descriptor descriptor{};
    const Result result = rig->generate_desc(&descriptor, resources.data(), resources.size());
    EXPECT_EQ(descriptor != nullptr, result == kSuccess);
    return result;
  };
  EXPECT_EQ(describe({split.groups[0], split.groups[1], split.remainder}), kSuccess);
  EXPECT_EQ(describe({split.groups[0], split.groups[0]}), kInvalidResourceConfiguration);
  EXPECT_EQ(describe({split.groups[0], rig.split(16).groups[1]}), kInvalidResourceConfiguration);
  EXPECT_EQ(describe({forged}), kInvalidValue);
  EXPECT_EQ(describe({Resource{}}), kInvalidResourceType);
}

TEST(Refusal, AGroupSplitsAgainOnlyThroughAContext) {
  const Rig rig("h100");
  Resource resource = rig.split(32).groups[1];
  uint32_t count = 1;
  EXPECT_EQ(rig->split_by_count(nullptr, &count, &resource, nullptr, 0, 8),
            kInvalidResourceConfiguration);
  const Green parent = rig.green(resource);
  must(rig->green_resource(parent, &resource, kMpResource));
  Resource rest{};
  must(rig->split_by_count(&resource, &count, &resource, &rest, 0, 8));  // In place.
  EXPECT_EQ(rig.mps_of(rig.stream(rig.green(resource))).size(), 8);
  EXPECT_EQ(rig.mps_of(rig.stream(rig.green(resource, rest))), rig.mps_of(rig.stream(parent)));
}

TEST(Refusal, DevicesDoNotMix) {
  Rig rig("h100");
  Descriptor descriptor{};
  Green green{};
  must(rig->device_resource(1, &rig.whole, kMpResource));
  must(rig->generate_desc(&descriptor, &rig.whole, 1));
  EXPECT_EQ(rig->green_create(&green, descriptor, 0, 1), kInvalidDevice);
  must(rig->green_create(&green, descriptor, 1, 1));
  EXPECT_EQ(rig->green_record_event(green, rig.event()), kInvalidHandle);
  EXPECT_EQ(rig->green_wait_event(green, rig.event()), kSuccess);
}

TEST(Refusal, AHandleOfAnotherKindIsAsBadAsGarbage) {
  const Rig rig("h100");
  const Green green = rig.green(rig.whole);
  for (void* handle : {static_cast<void*>(rig.event()), reinterpret_cast<void*>(0xDEADBEEF),
                       reinterpret_cast<void*>(UINTPTR_MAX)}) {
    EXPECT_EQ(rig->green_destroy(static_cast<Green>(handle)), kInvalidContext);
    EXPECT_EQ(rig->stream_query(static_cast<Stream>(handle)), kInvalidHandle);
    EXPECT_EQ(rig->graph_launch(static_cast<GraphExec>(handle), nullptr), kInvalidValue);
  }
  EXPECT_EQ(rig->context_push(reinterpret_cast<Context>(green)), kInvalidContext);
}

TEST(Refusal, AKernelStaysInsideItsAllocation) {
  const Rig rig("h100");
  Launch kernel{
      .probe = kMpId, .blocks = 4, .threads = 1, .output = address_of(rig.pinned<BlockRecord>(4))};
  EXPECT_EQ(rig->launch(&kernel, nullptr), kSuccess);
  ++kernel.blocks;
  EXPECT_EQ(rig->launch(&kernel, nullptr), kInvalidValue);
  kernel.output = address_of(&kernel);
  EXPECT_EQ(rig->launch(&kernel, nullptr), kInvalidValue);
}

TEST(Refusal, AHostFunctionMayNotCallTheDriver) {
  const Rig rig("h100");
  std::pair call{rig.api.get(), kSuccess};
  const auto call_back = [](void* argument) {
    auto& [api, result] = *static_cast<std::pair<Api*, Result>*>(argument);
    result = api->context_synchronize();
  };
  must(rig->host_function(nullptr, call_back, &call));
  must(rig->context_synchronize());
  EXPECT_EQ(call.second, kNotPermitted);
}

}  // namespace
}  // namespace greencts::reference
