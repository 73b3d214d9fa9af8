#include "suite.h"

namespace {

using Requests = std::vector<gcts_group>;

std::uint32_t alignment() { return device().resource().info().alignment; }

Split expect_split(Requests& requests) {
  Split made = try_structured_split(device().resource(), requests);
  ASSERT_THAT(made.result, Succeeds());
  return made;
}

Result dry_run(Requests& requests) {
  return api::split_structured(nullptr, requests.size(), device().resource().get(), nullptr, 0,
                               requests.data());
}

}  // namespace

GREENCTS_CASE(api, structured_split_gives_exact_counts, Promise::splitting,
              "A structured split gives each group exactly the count that it asks for.",
              Feature::structured_split, Needs::four_partitions) {
  Requests requests{{2 * alignment()}, {alignment()}, {6, 2}};
  const Split made = expect_split(requests);
  EXPECT_THAT(made.groups.mp_count(0), Is(2 * alignment()));
  EXPECT_THAT(made.groups.mp_count(1), Is(alignment()));
  EXPECT_THAT(made.groups.mp_count(2), Is(6));
  EXPECT_THAT(made.groups, UntouchedFrom{3});
}

GREENCTS_CASE(api, structured_split_conserves_mps, Promise::splitting,
              "The groups and the remainder of a structured split add up to its input.",
              Feature::structured_split) {
  for (Requests requests : {Requests{{alignment()}}, Requests{{2, 2}, {4, 2}}, Requests{{}}}) {
    const Point point{"first count", requests[0].mp_count};
    EXPECT_THAT(expect_split(requests).total_mps(), Is(device().mp_count()));
  }
}

GREENCTS_CASE(api, structured_split_in_pairs_always_fits, Promise::splitting,
              "Any even count up to the input's size can be split off in co-scheduled pairs.",
              Feature::structured_split) {
  for (std::uint32_t count = 2; count <= device().mp_count(); count += 2) {
    const Point point{"count", count};
    Requests requests{{count, 2}};
    const Split made = try_structured_split(device().resource(), requests);
    if (EXPECT_THAT(made.result, Succeeds())) EXPECT_THAT(made.group_size(), Is(count));
  }
}

GREENCTS_CASE(api, discovery_fills_in_the_count, Promise::splitting,
              "A count of 0 is replaced by the size of the group, a multiple of its co-scheduled "
              "count.",
              Feature::structured_split) {
  Requests requests{{0, alignment()}};
  const Split made = expect_split(requests);
  note("found", requests[0].mp_count);
  EXPECT_THAT(requests[0].mp_count, Is(made.group_size()));
  EXPECT_THAT(made.group_size(), MultipleOf{alignment()});
}

// These two exclude each other: a contract holds the one that its documents give.
GREENCTS_CASE(api, zero_coscheduling_is_the_alignment, Promise::splitting,
              "Discovery with a co-scheduled count of 0 finds what it does with the alignment.",
              Level::observe, Feature::structured_split, Trait::version_sensitive) {
  const Split aligned = structured_split(device().resource(), {{0, alignment()}});
  Requests requests{{}};
  EXPECT_THAT(expect_split(requests).group_size(), Is(aligned.group_size()));
}

GREENCTS_CASE(api, zero_coscheduling_is_no_constraint, Promise::splitting,
              "Discovery with a co-scheduled count of 0 finds every MP, and leaves that count 0.",
              Level::observe, Feature::structured_split) {
  Requests requests{{}};
  EXPECT_THAT(expect_split(requests).group_size(), AtLeast(device().mp_count() / 2 * 2));
  EXPECT_THAT(requests[0].coscheduled, Is(0));
}

GREENCTS_CASE(api, discovery_follows_request_order, Promise::splitting,
              "Discovery finds all that the earlier requests leave, and no more.",
              Feature::structured_split) {
  Requests requests{{4, 2}, {0, 2}};
  EXPECT_THAT(expect_split(requests).groups.mp_count(1), Is(device().mp_count() / 2 * 2 - 4));
}

GREENCTS_CASE(api, structured_dry_run_agrees, Promise::splitting,
              "With no result array, a structured split discovers what the real one does.",
              Feature::structured_split) {
  for (const Requests& asked : {Requests{{}}, Requests{{0, 2}}, Requests{{alignment()}, {}},
                                Requests{{alignment()}, {0, 2, 0, GCTS_GROUP_BACKFILL}}}) {
    const Point point{
        fmt::format("groups={}, coscheduled={}", asked.size(), asked.back().coscheduled)};
    Requests real = asked;
    Requests dry = asked;
    set_up(try_structured_split(device().resource(), real).result);
    if (EXPECT_THAT(dry_run(dry), Succeeds()))
      EXPECT_THAT(dry.back().mp_count, Is(real.back().mp_count));
  }
}

GREENCTS_CASE(api, dry_discovery_may_find_nothing, Promise::splitting,
              "With no result array, discovery succeeds with a count of 0 when no MP is left.",
              Feature::structured_split) {
  Requests requests{{0, 2}, {0, 2}};
  ASSERT_THAT(dry_run(requests), Succeeds());
  EXPECT_THAT(requests[1].mp_count, Is(0));
}

GREENCTS_CASE(api, backfill_takes_the_rest, Promise::splitting,
              "A last group that discovers with backfill takes every MP that is left.",
              Feature::structured_split) {
  for (const std::uint32_t coscheduled : {2U, alignment()}) {
    const Point point{"coscheduled", coscheduled};
    Requests requests{{alignment()}, {0, coscheduled, 0, GCTS_GROUP_BACKFILL}};
    const Split made = expect_split(requests);
    EXPECT_THAT(made.groups.mp_count(1), Is(device().mp_count() - alignment()));
    EXPECT_THAT(made.remainder.info().type, Is(GCTS_RESOURCE_INVALID));
  }
}

GREENCTS_CASE(api, backfill_allows_unaligned_count, Promise::splitting,
              "With backfill, a count need not be a multiple of the co-scheduled count.",
              Feature::structured_split, Feature::clusters) {
  Requests requests{{alignment() + 2, alignment(), 0, GCTS_GROUP_BACKFILL}};
  EXPECT_THAT(expect_split(requests).group_size(), Is(alignment() + 2));
}

GREENCTS_CASE(api, structured_group_describes_itself, Promise::queries,
              "A structured group reports its co-scheduled count as its alignment, and its flags.",
              Feature::structured_split) {
  Requests requests{{alignment(), alignment()}, {4, 2, 0, GCTS_GROUP_BACKFILL}};
  const Split made = expect_split(requests);
  EXPECT_THAT(made.groups.info(0).alignment, Is(alignment()));
  EXPECT_THAT(made.groups.info(0).group_flags, Is(0));
  EXPECT_THAT(made.groups.info(1).alignment, Is(2));
  EXPECT_THAT(made.groups.info(1).group_flags, Is(GCTS_GROUP_BACKFILL));
}

GREENCTS_CASE(api, structured_remainder_is_optional, Promise::splitting,
              "A structured split needs no remainder.", Feature::structured_split) {
  gcts_group request{alignment()};
  Resources group;
  ASSERT_THAT(
      api::split_structured(group.get(), 1, device().resource().get(), nullptr, 0, &request),
      Succeeds());
  EXPECT_THAT(group.mp_count(), Is(alignment()));
}

GREENCTS_CASE(api, preferred_coscheduling_is_a_hint, Promise::splitting,
              "A preferred co-scheduled count does not change a group's size.",
              Feature::structured_split, Feature::clusters) {
  Requests requests{{6, 2, alignment()}};
  EXPECT_THAT(expect_split(requests).group_size(), Is(6));
}

// The documents describe this bisection, and also ask for an input that was queried.
GREENCTS_CASE(api, structured_remainder_splits_directly, Promise::splitting,
              "Whether the remainder of a structured split can be split again with no context.",
              Level::observe, Feature::structured_split) {
  Requests requests{{2, 2}};
  note_code(
      try_structured_split(structured_split(device().resource(), requests).remainder, requests)
          .result);
}
