// The h100 profile against measurements of a real H100.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "tests/rig.h"

namespace greencts::reference {
namespace {

void expect_predicted(const std::string& what, Nanos predicted, double measured_us) {
  const double predicted_us = static_cast<double>(predicted) / 1e3;
  EXPECT_NEAR(predicted_us, measured_us, 0.15 * measured_us) << what;
  std::printf("%-28s real %8.0f us, emulated %8.1f us\n", what.c_str(), measured_us, predicted_us);
}

TEST(H100, ReproducesEverySplitByCount) {
  const Rig rig("h100");
  std::ifstream file(GREENCTS_TEST_DATA "/h100-split-by-count.csv");
  std::string row;
  std::getline(file, row);
  int rows = 0;
  for (; file >> row; ++rows) {
    uint32_t flags = 0;
    uint32_t min_count = 0;
    char comma = 0;
    std::istringstream(row) >> flags >> comma >> min_count;
    uint32_t dry_count = 0;
    const Result result =
        rig->split_by_count(nullptr, &dry_count, &rig.whole, nullptr, flags, min_count);
    const Split split = result == kSuccess ? rig.split(min_count, kMaxMps, flags) : Split{};
    const uint32_t size = split.groups.empty() ? 0 : split.groups[0].mp.count;
    std::ostringstream ours;
    ours << flags << ',' << min_count << ',' << result_name(result) << ',' << split.groups.size()
         << ',' << size << ',' << split.remainder.mp.count;
    EXPECT_EQ(ours.str(), row);
    EXPECT_EQ(dry_count, split.groups.size()) << row;
    EXPECT_EQ(split.remainder.type == kNoResource, split.remainder.mp.count == 0) << row;
    for (const Resource& group : split.groups) EXPECT_EQ(group.mp.count, size) << row;
  }
  EXPECT_EQ(rows, 405);
}

TEST(H100, ReproducesTheStructuredSplits) {
  const Rig rig("h100");
  using Sizes = std::vector<uint32_t>;
  const auto sizes = [&](std::vector<Group> requests) {
    std::vector<Resource> groups(requests.size());
    Sizes found;
    if (rig->split_structured(groups.data(), requests.size(), &rig.whole, nullptr, 0,
                              requests.data()) != kSuccess)
      return found;
    for (size_t i = 0; i < groups.size(); ++i) {
      EXPECT_EQ(requests[i].mp_count, groups[i].mp.count);
      found.push_back(rig.mps_of(rig.stream(rig.green(groups[i]))).size());
    }
    return found;
  };
  EXPECT_EQ(sizes({{0, 8}}), Sizes{120});
  EXPECT_EQ(sizes({{0, 16}}), Sizes{112});
  EXPECT_EQ(sizes({{16}, {112}}), Sizes{});
  EXPECT_EQ(sizes({{16}, {0, 0, 0, kGroupBackfill}}), (Sizes{16, 116}));
  EXPECT_EQ(sizes({{10, 2}}), Sizes{10});
}

TEST(H100, PredictsTheFiveLatencies) {
  const Rig rig("h100");
  const Split split = rig.split(16, 1);
  const Stream small = rig.stream(rig.green(split.groups[0]));
  const Stream large = rig.stream(rig.green(split.remainder));
  const Stream plain = rig.stream();
  const Launch critical{.blocks = 16, .threads = 1024, .nanoseconds = 20 * kMicrosecond};
  const auto latency = [&](Stream stream, Stream background) {
    rig.launch(background, {.blocks = 1056, .threads = 1024, .nanoseconds = 2 * kMillisecond});
    rig->advance(300 * kMicrosecond);
    const Nanos time = rig.run(stream, critical);
    must(rig->context_synchronize());
    return time;
  };
  expect_predicted("alone", rig.run(small, critical), 30);
  expect_predicted("both plain", latency(rig.stream(), plain), 7726);
  expect_predicted("high priority", latency(rig.stream(nullptr, kGreatestPriority), plain), 1725);
  expect_predicted("green beside plain", latency(small, plain), 7726);
  expect_predicted("both green", latency(small, large), 30);
  expect_predicted("empty launch", rig.run(small, {}), 9);
}

TEST(H100, PredictsTheFiveScalingTimes) {
  const Rig rig("h100");
  const Launch kernel{.probe = kCompute, .blocks = 2048, .threads = 1024, .count = 16'000};
  for (const auto& [mps, microseconds] :
       {std::pair{8, 18'070}, {16, 9040}, {32, 4520}, {64, 2270}, {128, 1140}}) {
    const Stream stream = rig.stream(rig.green(rig.split(mps, 1).groups[0]));
    expect_predicted(std::to_string(mps) + " SMs", rig.run(stream, kernel), microseconds);
  }
}

TEST(H100, ReadsAtTheSpeedOfMemoryOrOfItsCache) {
  const Rig rig("h100");
  const Stream small = rig.stream(rig.green(rig.split(16, 1).groups[0]));
  Launch reader{.probe = kMemory, .blocks = 32, .threads = 1024, .value = 1, .count = 200 << 20};
  must(rig->memory_allocate(&reader.input, reader.count));
  expect_predicted("200 MiB once", rig.run(small, reader), 181);
  reader.count /= 16;
  reader.value = 16;
  expect_predicted("12.5 MiB sixteen times", rig.run(small, reader), 108);
}

int held_kernels_running(const char* connections, bool second_kernel) {
  if (connections != nullptr) setenv("CUDA_DEVICE_MAX_CONNECTIONS", connections, 1);
  const Rig rig("h100");
  unsetenv("CUDA_DEVICE_MAX_CONNECTIONS");
  std::vector<Stream> streams;
  for (const Resource& group : rig.split(8).groups) streams.push_back(rig.stream(rig.green(group)));
  std::vector<Gate> gates;
  for (const Stream stream : streams) {
    gates.push_back(rig.gate(stream));
    if (second_kernel) rig.launch(stream, {});
  }
  rig->advance(kMillisecond);
  return static_cast<int>(std::count_if(gates.begin(), gates.end(),
                                        [](Gate gate) { return gate.state() == kGateHolding; }));
}

TEST(H100, HardwareQueuesLimitProgress) {
  EXPECT_EQ(held_kernels_running("1", false), 15);
  EXPECT_EQ(held_kernels_running(nullptr, true), 8);
  EXPECT_EQ(held_kernels_running("1", true), 1);
  EXPECT_EQ(held_kernels_running("32", true), 15);
}

TEST(H100, OnlyBalancedQueuesKeepANeighbourMoving) {
  for (const uint32_t scope : {kQueuesShared, kQueuesBalanced}) {
    const Rig rig("h100");
    const Split split = rig.split(64);
    Resource queues{.type = kQueueConfigResource};
    queues.queues = {0, 4, scope};
    const Green busy = rig.green(split.groups[0], queues);
    const Stream neighbour = rig.stream(rig.green(split.groups[1], queues));
    for (int i = 0; i < 16; ++i) {
      const Stream stream = rig.stream(busy);
      rig.gate(stream);
      rig.launch(stream, {});
    }
    const uint32_t& ran = rig.marker(neighbour);
    rig->advance(kMillisecond);
    EXPECT_EQ(ran, scope == kQueuesBalanced ? 1 : 0);
  }
}

TEST(H100, SplitFlagsDecideTheLargestCluster) {
  const Rig rig("h100");
  for (const auto& [flags, largest] :
       {std::pair{0U, 8}, {kSplitMaxCluster, 16}, {kSplitIgnoreCoscheduling, 2}}) {
    const Stream stream = rig.stream(rig.green(rig.split(16, 1, flags).groups[0]));
    Launch kernel{.blocks = 64, .threads = 1, .cluster_size = static_cast<uint32_t>(largest)};
    int32_t size = 0;
    must(rig->max_cluster_size(&kernel, stream, &size));
    EXPECT_EQ(size, largest);
    EXPECT_EQ(rig.mps_of(stream, kernel), rig.mps_of(stream));
    kernel.cluster_size *= 2;
    EXPECT_EQ(rig->launch(&kernel, stream), kInvalidClusterSize);
  }
}

TEST(H100, ACooperativeGridMustFitItsPartition) {
  const Rig rig("h100");
  const Stream stream = rig.stream(rig.green(rig.split(16).groups[0]));
  Launch kernel{.blocks = 32, .threads = 1024, .cooperative = 1};
  EXPECT_EQ(rig.mps_of(stream, kernel).size(), 16);
  ++kernel.blocks;
  EXPECT_EQ(rig->launch(&kernel, stream), kCooperativeLaunchTooLarge);
}

}  // namespace
}  // namespace greencts::reference
