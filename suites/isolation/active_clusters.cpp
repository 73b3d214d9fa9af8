#include "gate_kernel.h"

namespace {

struct Answer {
  const Green& green;
  gcts_stream stream;
  gcts_launch cluster;  // Of gates.
  std::uint32_t clusters;
};

// Asks in a small and in a large partition, of each portable cluster size that it runs.
void for_each_answer(const std::function<void(const Answer&)>& check) {
  constexpr std::int32_t kPortable = 8;
  const Split made = device().small_and_rest();
  for (const auto& [name, part] :
       {std::pair{"a group", made.groups}, {"the remainder", made.remainder}}) {
    Green green{part};
    gcts_stream stream = green.stream();
    const gcts_launch row = kernel(GCTS_PROBE_GATE, kPortable);
    std::int32_t largest = 0;
    set_up(api::max_cluster_size(&row, stream, &largest));
    for (std::int32_t size = 2; size <= std::min(largest, kPortable); size *= 2) {
      const Point point{fmt::format("{}, clusters of {}", name, size)};
      gcts_launch cluster = kernel(GCTS_PROBE_GATE, size);
      cluster.cluster_size = size;
      std::int32_t clusters = 0;
      ASSERT_THAT(api::max_active_clusters(&cluster, stream, &clusters), Succeeds());
      ASSERT_OF("the clusters that are said to run at once", clusters,
                Between{1, static_cast<double>(blocks_filling(device().mp_count()))});
      check({green, stream, cluster, static_cast<std::uint32_t>(clusters)});
    }
  }
}

}  // namespace

GREENCTS_CASE(isolation, active_clusters_fit_the_partition, Promise::queries,
              "A green stream's count of active clusters is at least one, and no more than its "
              "partition has room for.",
              Feature::active_clusters) {
  for_each_answer([](const Answer& answer) {
    const std::uint32_t room = blocks_filling(answer.green.granted()) / answer.cluster.blocks;
    EXPECT_OF("the clusters that are said to run at once", answer.clusters, AtMost(room));
  });
}

GREENCTS_CASE(isolation, active_clusters_run_at_once, Promise::latency,
              "As many clusters as a green stream's query counts run on it at the same time.",
              Feature::active_clusters) {
  for_each_answer([](const Answer& answer) {
    GateKernel gate{answer.clusters * answer.cluster.blocks, gate_bound()};
    gate.kernel.cluster_size = answer.cluster.cluster_size;
    launch(gate.kernel, answer.stream);
    api::stream_query(answer.stream);  // A driver may hold the launch back until it is asked.
    eventually([&] { return gate.blocks_in(0) == 0; }, patience());
    const std::uint32_t clusters_running =
        gate.blocks_in(GCTS_GATE_HOLDING) / gate.kernel.cluster_size;
    gate.key.store(1);
    synchronize(answer.stream);
    if (gate.blocks_in(GCTS_GATE_EXPIRED) != 0) throw Disturbed{"the host was held up"};
    EXPECT_OF("the clusters that ran at once", clusters_running, Is(answer.clusters));
  });
}

GREENCTS_CASE(isolation, cluster_queries_follow_the_stream, Promise::queries,
              "The largest cluster, and the count of active ones, are the same for every stream of "
              "a context, whichever context is current.",
              Feature::active_clusters) {
  cross_scenes({green_contexts(), streams(), threads()}, [](const Scene& scene) {
    const auto answers_for = [](gcts_stream stream) {
      gcts_launch cluster = kernel(GCTS_PROBE_GATE, 8);
      std::int32_t largest = 0;
      std::int32_t active = 0;
      ASSERT_THAT(api::max_cluster_size(&cluster, stream, &largest), Succeeds());
      cluster.cluster_size = std::min(largest, 2);
      ASSERT_THAT(api::max_active_clusters(&cluster, stream, &active), Succeeds());
      return fmt::format("at most {} blocks, and {} clusters", largest, active);
    };
    const std::string usual = answers_for(scene.side);
    scene.step([&] {
      EXPECT_OF("the answers of the cluster queries", answers_for(scene.stream.handle), Is(usual));
    });
  });
}
