#include "partition.h"

namespace {

void for_each_size(const std::function<void(const MpSet& used, std::uint32_t granted)>& check) {
  for (const std::uint32_t flags : split_flag_sets()) {
    for (const std::uint32_t size : device().group_sizes(flags)) {
      const Point point{fmt::format("flags={}, size={}", flags, size)};
      const Resources group = split(device().resource(), size, {flags, 1}).groups;
      check(mps_of(group), group.mp_count());
    }
  }
}

}  // namespace

GREENCTS_CASE(isolation, confined_to_its_mps, Promise::confinement,
              "A context's blocks run on no more MPs than it was granted, at every size, however "
              "the context was made and the kernel launched.",
              Trait::confinement) {
  for_each_size(
      [](const MpSet& used, std::uint32_t granted) { EXPECT_THAT(used, NoMoreMpsThan{granted}); });
  cross_scenes(
      {green_contexts(), histories(), streams(), kernel_works().without(kGraph), threads()},
      expect_confined);
}

GREENCTS_CASE(isolation, uses_all_its_mps, Promise::confinement,
              "A context's blocks reach every MP that it was granted, at every size, however the "
              "context was made and the kernel launched.") {
  for_each_size(
      [](const MpSet& used, std::uint32_t granted) { EXPECT_THAT(used, NoFewerMpsThan{granted}); });
  // The blocks of a cluster or a cooperative grid need not spread.
  cross_scenes(
      {green_contexts(), histories(), streams(), kernel_works().without(kClustered | kCooperative),
       threads()},
      [](const Scene& scene) { EXPECT_THAT(scene.mps(), NoFewerMpsThan{scene.site.granted()}); });
}

GREENCTS_CASE(isolation, critical_and_bulk_partitions, Promise::confinement,
              "A small group and its remainder each run on exactly their own MPs.",
              Trait::confinement) {
  const Split made = device().small_and_rest();
  const Partition critical{made.groups};
  const Partition bulk{made.remainder};
  note("critical MPs", show(critical.mps));
  draw_mp_map(fmt::format("{} + {} MPs", critical.green.granted(), bulk.green.granted()),
              {{"critical", critical.green.granted(), critical.mps},
               {"bulk", bulk.green.granted(), bulk.mps}});
  EXPECT_THAT(critical.mps, ExactlyMps{critical.green.granted()});
  EXPECT_THAT(bulk.mps, ExactlyMps{bulk.green.granted()});
  EXPECT_THAT(critical.mps, DisjointFrom{bulk.mps});
}

GREENCTS_CASE(isolation, every_group_gets_its_count, Promise::confinement,
              "Each of the smallest groups of a split runs on exactly its count of MPs.",
              Trait::confinement) {
  const Split made = split(device().resource(), kFewestMps);
  for (std::uint32_t i = 0; i < made.count; ++i) {
    const Point point{"group", i};
    EXPECT_THAT(mps_of(made.groups[i]), ExactlyMps{made.group_size()});
  }
}

GREENCTS_CASE(isolation, joined_groups_run_on_their_union, Promise::confinement,
              "A context of several groups runs on the union of their MPs.") {
  const Split made = device().small_groups(4);
  const MpSet apart = mps_of(made.groups[1]) | mps_of(made.groups[3]);
  EXPECT_THAT(mps_of(made.groups[3] + made.groups[1]), SameMpsAs{apart});
}

GREENCTS_CASE(isolation, discovered_groups_run_as_offered, Promise::confinement,
              "Whatever discovery offers makes a context that runs on that many MPs.",
              Feature::structured_split) {
  for (std::uint32_t coscheduled = 2; coscheduled <= 32; coscheduled += 2) {
    const Point point{"coscheduled", coscheduled};
    gcts_group offer{0, coscheduled};
    const Result found =
        api::split_structured(nullptr, 1, device().resource().get(), nullptr, 0, &offer);
    if (!found.ok() || offer.mp_count == 0) continue;
    std::vector<gcts_group> requests{{offer.mp_count, coscheduled}};
    const Split made = try_structured_split(device().resource(), requests);
    if (EXPECT_THAT(made.result, Succeeds()))
      EXPECT_THAT(mps_of(made.groups), ExactlyMps{offer.mp_count});
  }
}

GREENCTS_CASE(isolation, queue_configuration_keeps_the_mps, Promise::confinement,
              "A work-queue configuration does not change where a context runs, wherever it stands "
              "among the context's groups.",
              Feature::work_queues) {
  const Split made = device().small_groups(2);
  for (std::vector<Resources> parts :
       {std::vector{made.groups[0]}, {made.groups[0], made.groups[1]}}) {
    const MpSet alone = mps_of(in_every_order(parts).front().second);
    if (alone.size() == device().mp_count() && parts.size() > 1) return;
    const Point groups{"groups", std::ssize(parts)};
    parts.emplace_back();
    for (const std::uint32_t scope : {GCTS_QUEUES_SHARED, GCTS_QUEUES_BALANCED}) {
      parts.back() = queue_config(2, scope);
      for (const auto& [order, resources] : in_every_order(parts)) {
        const Point point{fmt::format("scope={}, {}", scope, order)};
        EXPECT_THAT(mps_of(resources), SameMpsAs{alone});
      }
    }
  }
}

GREENCTS_CASE(isolation, confined_on_another_device, Promise::confinement,
              "A context on a second device runs on no more MPs than it was granted.",
              Needs::two_devices) {
  Survey survey;
  const OnOtherDevice other;
  Green green = other.context();
  gcts_stream stream = green.stream();
  survey.kernel.device = other.index();
  survey.launch_on(stream);
  synchronize(stream);
  EXPECT_THAT(survey.mps(), NoMoreMpsThan{green.granted()});
}
