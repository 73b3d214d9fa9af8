#include "workloads.h"

namespace {

// The smallest size, and each on offer that is at least twice the one before.
std::vector<std::uint32_t> doubling_sizes() {
  std::vector<std::uint32_t> sizes;
  for (const std::uint32_t size : device().group_sizes()) {
    if (sizes.empty() || size >= 2 * sizes.back()) sizes.push_back(size);
  }
  return sizes;
}

// When each stream finishes `work`, with all of them started together.
std::vector<Samples> finish_times(const std::vector<gcts_stream>& streams,
                                  const gcts_launch& work) {
  std::vector<Samples> times(streams.size());
  for (std::size_t round = 0; round <= kFewSamples; ++round) {
    std::vector<std::pair<Duration, Marker>> started;
    for (gcts_stream stream : streams) {
      const Duration start = now();
      launch(work, stream);
      started.emplace_back(start, Marker{stream});
    }
    std::vector<double> taken(streams.size());
    for (const Duration end = now() + 2s; std::count(taken.begin(), taken.end(), 0) != 0;
         pause(2us)) {
      for (std::size_t i = 0; i < streams.size(); ++i) {
        if (taken[i] == 0 && started[i].second.done())
          taken[i] = microseconds(now() - started[i].first);
      }
      set_up(now() < end, "the workload did not finish");
    }
    for (std::size_t i = 0; round != 0 && i < streams.size(); ++i) times[i].push_back(taken[i]);
    canary_between_samples();
  }
  return times;
}

}  // namespace

GREENCTS_CASE(qos, run_time_scales_with_mps, Promise::latency,
              "A compute-bound kernel's run time falls in proportion to its partition's MP count.",
              Trait::timed) {
  const std::vector<std::uint32_t> sizes = doubling_sizes();
  device().require_room(sizes.size() > 1, "one partition twice the size of another");
  const gcts_launch work = compute_waves(sizes.back(), 8);
  Series curve{"Scaling with the MP count",
               {"MPs", "", true},
               {"Run time", "us", true},
               {{"measured"}, {"proportional"}}};
  std::vector<Estimate> times;
  for (const std::uint32_t size : sizes) {
    Green green{split(device().resource(), size).groups[0]};
    times.push_back(measure(fmt::format("{} MPs", size), run_times(work, green.stream(), 9)));
    curve.lines[0].points.push_back({static_cast<double>(size), times.back().value});
    curve.lines[1].points.push_back(
        {static_cast<double>(size), times.front().value * sizes.front() / size});
  }
  draw(curve);
  for (std::size_t i = 1; i < sizes.size(); ++i) {
    const Point point{fmt::format("from {} to {} MPs", sizes[i - 1], sizes[i])};
    const Estimate share_of_ideal_speedup =
        times[i - 1] / times[i] * (1.0 * sizes[i - 1] / sizes[i]);
    EXPECT_OF("the speed-up, as a share of the ideal one", share_of_ideal_speedup,
              Between{0.7, 1.3});
  }
}

GREENCTS_CASE(qos, background_pays_only_its_share, Promise::latency,
              "The background loses little more throughput than the share of MPs that it gave up.",
              Trait::timed) {
  const gcts_launch work = compute_waves(device().mp_count(), 64);
  const Estimate whole = measure("whole device", run_times(work, plain_stream()));
  const Split made = device().small_and_rest();
  const Arranged scene{Arrangement::partitioned, made};
  const Estimate rest = measure("remainder", run_times(work, scene.background()));
  const double share = 1.0 * made.remainder.mp_count() / device().mp_count();
  ratio("throughput kept", whole / rest);
  EXPECT_OF("the background's throughput, against its share of the MPs",
            ratio("throughput kept / share of MPs", whole / rest * (1 / share)), AtLeast(0.8));
}

GREENCTS_CASE(
    qos, partition_size_sweep, Promise::latency,
    "Critical latency against background throughput, for each size of the critical partition.",
    Level::observe, Trait::timed) {
  const std::uint32_t total = device().mp_count();
  const Workload workload{compute_waves(std::max(total / 4, 1U), 1), compute_waves(total, 24),
                          100us};
  const Estimate whole = median(run_times(workload.background, plain_stream(), 9));
  Series::Line line{"critical partition"};
  // The best trade has the least product of latency and background run time.
  std::pair<double, std::size_t> best{1e300, 0};
  for (const std::uint32_t size : doubling_sizes()) {
    const Split made =
        split(device().resource(), size, {.at_most = device().groups_before_rest(size)});
    if (made.remainder.mp_count() < std::max(device().most_mps() / 4, 1U)) break;
    const Arranged scene{Arrangement::partitioned, made};
    const Estimate latency =
        measure(fmt::format("latency on {} MPs", size), latencies(scene, workload, kFewSamples));
    const Estimate kept =
        ratio(fmt::format("throughput beside {} MPs", size),
              whole / median(run_times(workload.background, scene.background(), 9)));
    best = std::min(best, {latency.value / kept.value, line.points.size()});
    line.points.push_back({100 * kept.value, latency.value, fmt::format("{} MPs", size)});
  }
  device().require_room(!line.points.empty(), "a group and a remainder");
  line.points[best.second].label += " (best trade)";
  draw(Series{"Latency against throughput",
              {"Background throughput", "% of the whole device"},
              {"Critical latency", "us"},
              {line}});
}

GREENCTS_CASE(
    qos, equal_partitions_are_fair, Promise::latency,
    "Equal partitions that run the same work together finish within a quarter of each other.",
    Trait::timed) {
  auto contexts = device().disjoint_contexts<4>();
  const std::vector streams{contexts[0].stream(), contexts[1].stream(), contexts[2].stream(),
                            contexts[3].stream()};
  std::vector<Estimate> times;
  for (const Samples& each : finish_times(streams, compute_waves(contexts[0].granted(), 64))) {
    times.push_back(measure(fmt::format("group {}", times.size()), each));
  }
  const auto [fastest, slowest] = std::ranges::minmax(times, {}, &Estimate::value);
  EXPECT_OF("the slowest partition's time, as a multiple of the fastest one's",
            ratio("slowest / fastest", slowest / fastest), AtMost(1.25));
}

GREENCTS_CASE(qos, unequal_partitions_get_their_shares, Promise::latency,
              "Unequal partitions that run together get throughput in proportion to their MPs.",
              Trait::timed) {
  const auto slowdown_of_first = [](const char* name, const Resources& first,
                                    const Resources& second) {
    std::array contexts{Green{first}, Green{second}};
    const auto times = finish_times({contexts[0].stream(), contexts[1].stream()},
                                    compute_waves(device().mp_count(), 16));
    const auto time_of = [&](int i) {
      return measure(fmt::format("{} split, part {} ({} MPs)", name, i, contexts[i].granted()),
                     times[i]);
    };
    const Estimate of_first = time_of(0);
    return of_first / time_of(1);
  };
  const std::uint32_t quarter = std::max(kFewestMps, device().most_mps() / 8 * 2);
  const Split equal = split(device().resource(), quarter);
  device().require_room(equal.count >= 2, "2 groups");
  ratio("equal split, first / second",
        slowdown_of_first("equal", equal.groups[0], equal.groups[1]));
  const Split unequal = device().group_and_rest(quarter);
  const Estimate slowdown = slowdown_of_first("unequal", unequal.groups, unequal.remainder);
  const double expected = 1.0 * unequal.remainder.mp_count() / unequal.group_size();
  EXPECT_OF("the smaller partition's slowdown, against what its MPs predict",
            ratio("unequal split, measured / proportional", slowdown * (1 / expected)),
            Between{0.7, 1.3});
}
