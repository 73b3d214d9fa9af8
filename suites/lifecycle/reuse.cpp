#include "driver/transcript.h"
#include "suite.h"

GREENCTS_CASE(lifecycle, descriptor_is_reusable, Promise::lifecycle,
              "A descriptor makes a second context after its first is destroyed.") {
  const Resources group = device().small_group();
  gcts_desc desc = descriptor(group);
  for (int use = 1; use <= 3; ++use) {
    const Point point{"use", use};
    Green green;
    ASSERT_THAT(try_create(green, desc), Succeeds());
    EXPECT_OF("the MPs that the context reports", green.resource().mp_count(),
              Is(group.mp_count()));
  }
}

GREENCTS_CASE(lifecycle, destroy_releases_the_mps, Promise::lifecycle,
              "Once its contexts are destroyed, all of a split can be made into contexts again.") {
  for (int round = 0; round < 2; ++round) {
    const Point point{"round", round};
    std::list<Green> contexts;
    for (const Resources& part : split(device().resource(), device().small_count()).parts()) {
      const Result created = try_create(contexts.emplace_back(), part);
      if (round == 0) set_up(created);
      ASSERT_THAT(created, Succeeds());
      contexts.back().stream();
    }
  }
}

GREENCTS_CASE(lifecycle, resize_by_rebuilding, Promise::lifecycle,
              "A context that is destroyed and rebuilt larger or smaller has the new size.") {
  const std::vector<std::uint32_t> sizes = device().group_sizes();
  for (const std::uint32_t size : {sizes.front(), sizes[sizes.size() / 2], sizes.front()}) {
    const Point point{"size", size};
    Green green;
    ASSERT_THAT(try_create(green, split(device().resource(), size).groups[0]), Succeeds());
    EXPECT_OF("the MPs that the context reports", green.resource().mp_count(), Is(size));
    EXPECT_THAT(mps_of(green.stream()), ExactlyMps{size});
  }
}

GREENCTS_CASE(
    lifecycle, create_reports_that_mps_ran_out, Promise::errors,
    "While other contexts hold every MP, create gives OUT_OF_MEMORY; destroying one mends that.",
    Needs::exclusive_mps) {
  const Split made = split(device().resource(), device().small_count());
  std::list<Green> holders;
  for (const Resources& part : made.parts()) holders.emplace_back(part);
  Green extra;
  ASSERT_THAT(try_create(extra, made.groups[0]), Refused{Fault::exhausted});
  holders.pop_front();
  EXPECT_THAT(try_create(extra, made.groups[0]), Succeeds());
}

GREENCTS_CASE(lifecycle, exhaustion_and_recovery, Promise::lifecycle,
              "Each of 80 live contexts over one group is created or refused with OUT_OF_MEMORY, "
              "and one more works once they are destroyed.",
              Trait::own_process) {
  constexpr std::size_t kCap = 80;
  gcts_desc desc = descriptor(device().small_group());
  std::list<Green> contexts;
  Result last = try_create(contexts.emplace_back(), desc);
  set_up(last);
  while (last.ok() && contexts.size() < kCap) last = try_create(contexts.emplace_back(), desc);
  note("contexts on one partition",
       last.ok() ? fmt::format("{} or more", kCap) : std::to_string(contexts.size() - 1));
  transcript::may_be_refused(last);
  if (!last.ok()) EXPECT_THAT(last, Refused{Fault::exhausted});

  contexts.clear();
  Green green;
  ASSERT_THAT(try_create(green, desc), Succeeds());
  EXPECT_THAT(green.stream(), Works());
}

GREENCTS_CASE(lifecycle, memory_passes_between_contexts, Promise::ordering,
              "Data that one context wrote can be used on another context's stream.") {
  constexpr std::size_t kCount = 4096;
  auto [writer, user] = device().disjoint_contexts<2>();
  const DeviceBuffer data{kCount * sizeof(float)};
  data.write(ramp(kCount), writer.stream());
  gcts_stream stream = user.stream();
  const gcts_launch doubling = multiply_kernel(data, 2);
  ASSERT_THAT(api::launch(&doubling, stream), Succeeds());
  EXPECT_THAT(data.read(stream), IsRampTimes{2});
}

GREENCTS_CASE(lifecycle, hundreds_of_cycles, Promise::lifecycle,
              "Create and destroy still succeed after hundreds of cycles.") {
  const Resources group = device().small_group();
  for (int cycle = 1; cycle <= 260; ++cycle) {
    const Point point{"cycle", cycle};
    Green green;
    ASSERT_THAT(try_create(green, group), Succeeds());
    ASSERT_THAT(green.destroy(), Succeeds());
  }
}

GREENCTS_CASE(lifecycle, twins_outlive_each_other, Promise::lifecycle,
              "Of two contexts from one descriptor, either keeps its MPs and its streams once the "
              "other is destroyed.",
              Needs::shared_mps) {
  gcts_desc desc = descriptor(device().small_group());
  for (const int survivor : {0, 1}) {
    const Point point{"survivor", survivor};
    std::array<Green, 2> twins;
    for (Green& twin : twins) set_up(try_create(twin, desc));
    gcts_stream stream = twins[survivor].stream();
    const MpSet before = mps_of(stream);
    mps_of(twins[1 - survivor].stream());
    set_up(twins[1 - survivor].destroy());
    ASSERT_THAT(stream, Works());
    EXPECT_THAT(mps_of(stream), SameMpsAs{before});
    EXPECT_THAT(mps_of(twins[survivor].stream()), SameMpsAs{before});
  }
}

GREENCTS_CASE(lifecycle, shared_queues_outlive_either_context, Promise::lifecycle,
              "Of two contexts that share work queues, each keeps its own MPs, and works once the "
              "other is destroyed.",
              Feature::work_queues, Trait::own_process) {
  const Split made = device().small_groups(2);
  for (const bool lender_survives : {true, false}) {
    const Point point{lender_survives ? "the lender survives" : "the borrower survives"};
    Green lender{made.groups[0] + queue_config(2, GCTS_QUEUES_BALANCED)};
    Green borrower{made.groups[1] + lender.resource(GCTS_RESOURCE_QUEUE)};
    EXPECT_THAT(mps_of(borrower.stream()), DisjointFrom{mps_of(lender.stream())});
    Green& survivor = lender_survives ? lender : borrower;
    gcts_stream stream = survivor.stream();
    set_up((lender_survives ? borrower : lender).destroy());
    ASSERT_THAT(stream, Works());
    Stream later;
    ASSERT_THAT(survivor.try_stream(later), Succeeds());
    EXPECT_THAT(mps_of(later), ExactlyMps{made.group_size()});
  }
}
