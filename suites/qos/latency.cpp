#include "workloads.h"

namespace {

Estimate measure_latency(Arrangement arrangement, Duration background_block) {
  return measure(arrangement_name(arrangement), latencies_in(arrangement, background_block));
}

Duration length_of(const gcts_launch& spin) {
  return from_device_time(static_cast<std::int64_t>(spin.nanoseconds));
}

double microseconds_between(std::uint64_t from_ns, std::uint64_t to_ns) {
  return microseconds(from_device_time(static_cast<std::int64_t>(to_ns - from_ns)));
}

Timeline::Kernel blocks_of(const char* name, const Survey& survey, std::uint64_t origin_ns) {
  Timeline::Kernel kernel{name};
  const auto since_origin = [&](std::uint64_t ns) { return microseconds_between(origin_ns, ns); };
  for (const gcts_block_record& block : survey.records()) {
    kernel.blocks.push_back({block.mp, since_origin(block.start_ns), since_origin(block.end_ns)});
  }
  return kernel;
}

// The first start and the last end of a kernel's blocks, on the device's timer.
std::pair<std::uint64_t, std::uint64_t> span_of(const Survey& survey) {
  std::pair<std::uint64_t, std::uint64_t> span{UINT64_MAX, 0};
  for (const gcts_block_record& block : survey.records()) {
    span = {std::min(span.first, block.start_ns), std::max(span.second, block.end_ns)};
  }
  return span;
}

}  // namespace

GREENCTS_CASE(
    qos, five_arrangements, Promise::latency,
    "A critical kernel's latency alone, and beside a background in each of four arrangements.",
    Level::observe, Trait::timed) {
  const Split made = device().small_and_rest();
  note("partition", made.name());
  for (const Arrangement arrangement : kArrangements) {
    // Behind the background, latency is long and hardly varies.
    const bool has_tail =
        arrangement == Arrangement::alone || arrangement == Arrangement::partitioned;
    measure(arrangement_name(arrangement),
            latencies_in(arrangement, 2ms, has_tail ? 50 : kFewSamples));
  }
}

GREENCTS_CASE(
    qos, partition_cuts_latency, Promise::latency,
    "Beside a busy background, a partition cuts a critical kernel's latency at least tenfold.",
    Trait::timed) {
  const Estimate shared = measure_latency(Arrangement::shared, 2ms);
  const Estimate partitioned = measure_latency(Arrangement::partitioned, 2ms);
  EXPECT_OF("how many times quicker the partition is than plain streams",
            ratio("shared / partitioned", shared / partitioned), AtLeast(10));
}

GREENCTS_CASE(
    qos, partition_latency_is_near_idle, Promise::latency,
    "Beside a busy neighbour, a critical kernel takes at most four times its idle latency.",
    Trait::timed) {
  const Estimate alone = measure_latency(Arrangement::alone, 1ms);
  const Estimate partitioned = measure_latency(Arrangement::partitioned, 1ms);
  EXPECT_OF("the latency beside a busy neighbour, as a multiple of the latency alone",
            ratio("partitioned / alone", partitioned / alone), AtMost(4));
}

GREENCTS_CASE(qos, partition_beats_priority, Promise::latency,
              "A partition at least halves the latency that a high-priority stream gets.",
              Trait::timed, Feature::stream_queries) {
  const Estimate prioritised = measure_latency(Arrangement::high_priority, 1ms);
  const Estimate partitioned = measure_latency(Arrangement::partitioned, 1ms);
  EXPECT_OF("how many times quicker the partition is than a high-priority stream",
            ratio("high priority / partitioned", prioritised / partitioned), AtLeast(2));
}

GREENCTS_CASE(
    qos, queueing_and_execution, Promise::latency,
    "How a critical kernel's latency divides into queueing and execution, shared and partitioned.",
    Level::observe, Trait::timed, Needs::global_timer) {
  const Workload standard = standard_workload(500us);
  const Survey critical{standard.critical.blocks, length_of(standard.critical)};
  const Survey background{standard.background.blocks, length_of(standard.background)};
  const Workload recorded{critical.kernel, background.kernel, standard.head_start};
  for (const Arrangement arrangement : {Arrangement::shared, Arrangement::partitioned}) {
    const Arranged scene{arrangement};
    const std::string name = arrangement_name(arrangement);
    Samples execution;
    const Samples queueing = sample(kFewSamples, [&] {
      const double latency = latency_beside(recorded, scene.critical(), scene.background());
      const auto [start, end] = span_of(critical);
      return latency - execution.emplace_back(microseconds_between(start, end));
    });
    execution.erase(execution.begin());
    measure(name + ": queueing and submission", queueing, Better::neither);
    measure(name + ": execution", execution, Better::neither);
    const std::uint64_t origin = span_of(background).first;
    draw(Timeline{
        "Blocks with " + name,
        {blocks_of("background", background, origin), blocks_of("critical", critical, origin)}});
  }
}

GREENCTS_CASE(
    qos, partition_latency_is_steady, Promise::latency,
    "Nineteen in twenty critical kernels finish within a quarter of one of the neighbour's blocks.",
    Trait::timed) {
  constexpr Duration kBlock = 4ms;
  const Arranged scene{Arrangement::partitioned};
  const Workload workload = standard_workload(kBlock);
  Samples times;
  for (int round = 0; times.size() < 300; ++round) {
    if (round == 100)
      throw Disturbed{"the background kept ending before the critical kernel was submitted"};
    launch(workload.background, scene.background());
    // Spaced out, so that the samples meet the background in every phase of its blocks.
    for (pause(kBlock / 8); api::stream_query(scene.background()).code == GCTS_NOT_READY;
         pause(kBlock / 23)) {
      times.push_back(latency_of(workload.critical, scene.critical()));
    }
    canary_between_samples();
  }
  const Estimate typical = measure("latency", times);
  ratio("p99 / p50", quantile(times, 0.99) / typical);
  EXPECT_OF("the 95th percentile of latency, as a share of one background block's time",
            ratio("p95 / background block", quantile(times, 0.95) * (1 / microseconds(kBlock))),
            AtMost(0.25));
}

GREENCTS_CASE(
    qos, priority_inside_a_context, Promise::latency,
    "Inside a busy context, a high-priority stream waits at most half as long as a normal one.",
    Trait::timed, Feature::stream_queries) {
  Green green = device().context();
  const auto [least, greatest] = priority_range();
  set_up(greatest < least, "the device has one stream priority");
  const Workload workload{spin_kernel(1, 20us),
                          spin_kernel(8 * blocks_filling(green.granted()), 400us), 100us};
  gcts_stream background = green.stream(least);
  const auto at = [&](const char* name, gcts_stream stream) {
    return measure(
        name, sample(kFewSamples, [&] { return latency_beside(workload, stream, background); }));
  };
  const Estimate normal = at("normal priority", green.stream(least));
  EXPECT_OF("how many times quicker high priority is than normal",
            ratio("normal / high", normal / at("high priority", green.stream(greatest))),
            AtLeast(2));
}

GREENCTS_CASE(qos, exclusive_partition_ignores_plain_work, Promise::latency,
              "Beside a busy plain stream, a context that owns its MPs takes at most four times "
              "its idle latency.",
              Needs::exclusive_mps, Trait::timed) {
  const Estimate alone = measure_latency(Arrangement::alone, 1ms);
  const Estimate beside = measure_latency(Arrangement::critical_green, 1ms);
  EXPECT_OF("the latency beside plain work, as a multiple of the latency alone",
            ratio("beside plain work / alone", beside / alone), AtMost(4));
}

GREENCTS_CASE(qos, priority_stays_inside_its_context, Promise::latency,
              "Beside a neighbour of the highest priority, a kernel takes at most four times its "
              "idle latency.",
              Trait::timed, Feature::stream_queries) {
  const Workload workload = standard_workload(1ms);
  const Split made = device().small_and_rest();
  Green critical{made.groups};
  Green bulk{made.remainder};
  gcts_stream low = critical.stream(priority_range().least);
  gcts_stream high = bulk.stream(priority_range().greatest);
  const Estimate alone = measure("alone", run_times(workload.critical, low));
  const Estimate beside =
      measure("beside the neighbour",
              sample(kFewSamples, [&] { return latency_beside(workload, low, high); }));
  EXPECT_OF("the latency beside a busy neighbour, as a multiple of the latency alone",
            ratio("beside / alone", beside / alone), AtMost(4));
}
