#include "partition.h"

namespace {

// A cooperative survey of `extra` blocks more than the partition holds at once.
Survey cooperative_survey(const Partition& partition, std::uint32_t extra) {
  const Survey shape{1, 50us};
  std::int32_t per_mp = 0;
  set_up(api::blocks_per_mp(&shape.kernel, &per_mp));
  Survey survey{per_mp * partition.green.granted() + extra, 50us};
  survey.kernel.cooperative = 1;
  return survey;
}

std::uint32_t largest_cluster(const Partition& partition) {
  const Survey shape{64, 1us};
  std::int32_t size = 0;
  set_up(api::max_cluster_size(&shape.kernel, partition.stream, &size));
  return size;
}

Resources small_group(std::uint32_t flags) {
  return split(device().resource(), device().small_count(), {flags, 1}).groups;
}

}  // namespace

GREENCTS_CASE(isolation, cooperative_grid_is_confined, Promise::confinement,
              "A cooperative grid that just fits a partition runs inside it.",
              Feature::cooperative_launch) {
  const Partition partition;
  const Survey survey = cooperative_survey(partition, 0);
  ASSERT_THAT(api::launch(&survey.kernel, partition.stream), Succeeds());
  synchronize(partition.stream);
  EXPECT_THAT(survey.mps(), SameMpsAs{partition.mps});
}

GREENCTS_CASE(isolation, oversized_cooperative_grid_is_refused, Promise::errors,
              "A cooperative grid of one block more than a partition holds is refused cleanly.",
              Feature::cooperative_launch) {
  const Partition partition;
  cooperative_survey(partition, 0).launch_on(partition.stream);
  const Survey survey = cooperative_survey(partition, 1);
  EXPECT_THAT(api::launch(&survey.kernel, partition.stream),
              Returns(GCTS_COOPERATIVE_LAUNCH_TOO_LARGE));
  EXPECT_THAT(partition.stream, Works());
}

GREENCTS_CASE(isolation, advertised_cluster_is_confined, Promise::confinement,
              "The largest cluster that a partition advertises launches, and runs inside it.",
              Feature::clusters) {
  for (const std::uint32_t flags : split_flag_sets()) {
    const Point point{"flags", flags};
    const Partition partition{small_group(flags)};
    const std::uint32_t size = largest_cluster(partition);
    note(fmt::format("largest cluster, flags={}", flags), size);
    ASSERT_OF("the blocks in the largest cluster", size, AtLeast(1));
    Survey survey{size * device().mp_count(), 20us};
    survey.kernel.cluster_size = size;
    if (!EXPECT_THAT(api::launch(&survey.kernel, partition.stream), Succeeds())) continue;
    ASSERT_OF("the kernel in clusters", partition.stream, Completes());
    EXPECT_THAT(survey.mps(), Inside{partition.mps});
  }
}

GREENCTS_CASE(isolation, groups_hold_aligned_clusters, Promise::splitting,
              "Every group can run a cluster as large as its stated alignment.",
              Feature::clusters) {
  const Split made = split(device().resource(), kFewestMps);
  for (std::uint32_t i = 0; i < made.count; ++i) {
    const Point point{"group", i};
    EXPECT_OF("the blocks in the largest cluster", largest_cluster(Partition{made.groups[i]}),
              AtLeast(made.groups.info(i).alignment));
  }
  if (!is_met(Feature::structured_split)) return;
  for (std::uint32_t unit = 4; unit <= device().resource().info().alignment; unit *= 2) {
    const Point point{"co-scheduled", unit};
    // The pair in front may take a part of a cluster.
    std::vector<gcts_group> requests{
        {2, 2}, {unit, unit}, {unit + 2, unit, 0, GCTS_GROUP_BACKFILL}};
    const Split structured = try_structured_split(device().resource(), requests);
    for (std::uint32_t i = 1; structured.result.ok() && i < requests.size(); ++i) {
      EXPECT_OF("the blocks in the largest cluster",
                largest_cluster(Partition{structured.groups[i]}), AtLeast(unit));
    }
  }
}

GREENCTS_CASE(
    isolation, max_cluster_flag_gives_larger_clusters, Promise::splitting,
    "A group split for the largest clusters runs clusters as large as it or the device can.",
    Needs::max_cluster_split, Feature::clusters) {
  const std::uint32_t on_device = largest_cluster(Partition{device().resource()});
  const Partition partition{small_group(GCTS_SPLIT_MAX_CLUSTER)};
  EXPECT_OF("the blocks in the largest cluster", largest_cluster(partition),
            AtLeast(std::min(on_device, partition.green.granted())));
}

GREENCTS_CASE(isolation, runtime_launch_is_confined, Promise::confinement,
              "A kernel launched on a green stream with the language's own syntax is confined.",
              Feature::runtime_launch) {
  const Partition partition;
  const Survey survey;
  ASSERT_THAT(api::launch_through_runtime(&survey.kernel, partition.stream), Succeeds());
  synchronize(partition.stream);
  EXPECT_THAT(survey.mps(), SameMpsAs{partition.mps});
}
