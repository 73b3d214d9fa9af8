#include "partition.h"

namespace {

std::vector<MpMap::Partition> expect_disjoint(const Split& made) {
  std::vector<MpMap::Partition> seen;
  MpSet taken;
  // All stay live, since a driver may choose the MPs only when a context is created.
  std::list<Partition> live;
  for (const Resources& part : made.parts()) {
    const std::string name =
        seen.size() < made.count ? fmt::format("group {}", seen.size()) : "remainder";
    const Point point{name};
    const MpSet used = live.emplace_back(part).mps;
    EXPECT_THAT(used, DisjointFrom{taken});
    taken = taken | used;
    seen.push_back({name, part.mp_count(), used});
  }
  return seen;
}

}  // namespace

GREENCTS_CASE(isolation, split_parts_are_disjoint, Promise::confinement,
              "The groups and the remainder of a split share no MP, at every size.") {
  const std::uint32_t drawn = device().small_and_rest().group_size();
  for (const std::uint32_t size : device().group_sizes()) {
    const Point point{"size", size};
    auto parts = expect_disjoint(split(device().resource(), size));
    if (size == drawn) draw_mp_map(fmt::format("Groups of {} MPs", size), std::move(parts));
  }
}

GREENCTS_CASE(isolation, flagged_split_parts_are_disjoint, Promise::confinement,
              "The parts of a split share no MP under each of its flags.", Needs::split_flags) {
  for (const std::uint32_t flags : split_flag_sets()) {
    if (flags == 0) continue;
    for (const std::uint32_t minimum : {6U, device().small_count()}) {
      const Point point{fmt::format("flags={}, minimum={}", flags, minimum)};
      expect_disjoint(split(device().resource(), minimum, {flags}));
    }
  }
}

GREENCTS_CASE(isolation, structured_parts_are_disjoint, Promise::confinement,
              "The groups and the remainder of a structured split share no MP.",
              Feature::structured_split) {
  const std::uint32_t unit = device().resource().info().alignment;
  const Resources whole = device().resource();
  const std::uint32_t units = split(whole, unit).count;
  const bool is_large = units >= 4 && device().mp_count() >= 3 * unit + 10;
  const gcts_group first{is_large ? 2 * unit : unit};
  draw_mp_map("A structured split",
              expect_disjoint(is_large ? structured_split(whole, {first, {10, 2}, {unit}})
                                       : structured_split(whole, {first, {2, 2}})));
  const Point point{"backfill"};
  expect_disjoint(
      structured_split(whole, {first, {0, units > 1 ? 0U : 2U, 0, GCTS_GROUP_BACKFILL}}));
}

GREENCTS_CASE(isolation, disjoint_under_load, Promise::confinement,
              "The parts of a split keep to their own MPs when all are overloaded together.",
              Trait::confinement) {
  std::list<Partition> partitions;
  for (const Resources& part : split(device().resource(), device().small_count()).parts()) {
    partitions.emplace_back(part);
  }
  std::vector<Survey> surveys;
  for (const Partition& each : partitions) {
    // Unequal, so that some MPs fall idle while their neighbours still have a queue.
    surveys.emplace_back(blocks_filling(each.green.granted()) * (4 + surveys.size() % 3 * 6),
                         100us);
    surveys.back().launch_on(each.stream);
  }
  MpSet taken;
  auto survey = surveys.begin();
  for (const Partition& each : partitions) {
    const Point point{"part", survey - surveys.begin()};
    synchronize(each.stream);
    const MpSet used = (survey++)->mps();
    EXPECT_THAT(used, Inside{each.mps});
    EXPECT_THAT(used, DisjointFrom{taken});
    taken = taken | used;
  }
}

GREENCTS_CASE(isolation, live_contexts_share_no_mp, Promise::confinement,
              "Two live contexts from separate splits never share an MP.", Level::observe) {
  const Partition first;
  Green second;
  const Result created = try_create(second, device().small_group());
  note_whether("second context is refused", !created.ok());
  if (created.ok()) {
    if (!EXPECT_THAT(mps_of(second.stream()), DisjointFrom{first.mps})) {
      note_hazard("Contexts from separate splits can get the same MPs.");
    }
  } else {
    EXPECT_THAT(created, Refused{Fault::exhausted});
  }
}

GREENCTS_CASE(isolation, plain_streams_keep_out, Promise::confinement,
              "A plain stream keeps off a live context's MPs.", Level::observe) {
  const Partition partition;
  const MpSet plain = mps_of(plain_stream());
  note_whether("plain stream keeps out", (plain & partition.mps).empty());
  if (!EXPECT_THAT(plain, DisjointFrom{partition.mps})) {
    note_hazard("A partition reserves nothing: plain streams run on its MPs.");
  }
}

GREENCTS_CASE(
    isolation, plain_streams_keep_the_rest, Promise::confinement,
    "A plain stream keeps every MP outside a context, and has them all once it is destroyed.") {
  const Stream plain = plain_stream();
  Partition partition;
  EXPECT_THAT(mps_of(plain) | partition.mps, NoFewerMpsThan{device().mp_count()});
  set_up(partition.green.destroy());
  const Point point{"after destroy"};
  EXPECT_THAT(mps_of(plain), NoFewerMpsThan{device().mp_count()});
  EXPECT_THAT(mps_of(plain_stream()), NoFewerMpsThan{device().mp_count()});
}

GREENCTS_CASE(isolation, neighbours_share_no_mp, Promise::confinement,
              "Two contexts from one split share no MP, at any level of nesting and whatever came "
              "before.") {
  cross_scenes({green_contexts(), histories()}, [](const Scene& scene) {
    EXPECT_THAT(scene.mps(), DisjointFrom{mps_of(scene.beside)});
  });
}
