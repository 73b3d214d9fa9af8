// What the contracts' rules change, and what the reference refuses.
#include <gtest/gtest.h>

#include <thread>

#include "tests/rig.h"

namespace greencts::reference {
namespace {

Profile under(const std::string& contract) {
  return variant("h100", R"("contract": ")" + contract + '"');
}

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
