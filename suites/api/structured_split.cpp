#include "suite.h"

namespace {

using Requests = std::vector<gcts_group>;

std::uint32_t alignment() { return device().resource().info().alignment; }

std::uint32_t aligned_groups() { return split(device().resource(), alignment()).count; }

Split expect_split(Requests& requests) {
  std::uint32_t least = 0;
  for (const gcts_group& request : requests) least += std::max(request.mp_count, kFewestMps);
  if (least > device().mp_count()) throw Misfit{fmt::format("a device of {} MPs", least)};
  Split made = try_structured_split(device().resource(), requests);
  ASSERT_THAT(made.result, Succeeds());
  return made;
}

Result dry_run(Requests& requests, const Resources& input = device().resource()) {
  return api::split_structured(nullptr, requests.size(), input.get(), nullptr, 0, requests.data());
}

struct Answered {
  const Resources& input;
  const Requests& asked;
  const Requests& answered;
  const Split& made;
};

using AnswerRule = void (*)(const Answered&);

// A pair that does not fit is left out.
void for_each_pair_of_requests(const Resources& input, AnswerRule rule) {
  const std::uint32_t unit = alignment();
  const Requests each{{2, 2},       {6, 2},    {0, 2},
                      {unit, unit}, {0, unit}, {unit + 2, unit, 0, GCTS_GROUP_BACKFILL}};
  for (const gcts_group& first : each) {
    for (const gcts_group& second : each) {
      const Point point{fmt::format("{} in {}s, then {} in {}s", first.mp_count, first.coscheduled,
                                    second.mp_count, second.coscheduled)};
      const Requests asked{first, second};
      Requests answered = asked;
      const Split made = try_structured_split(input, answered);
      if (made.result.ok()) rule({input, asked, answered, made});
    }
  }
}

// Of the device, and then of each kind of context.
void for_each_structured_split(AnswerRule rule) {
  for_each_pair_of_requests(device().resource(), rule);
  cross({green_contexts()}, [&](const Cell& cell) {
    const Parts parts = cell.detail<MakeParts>("context")();
    for_each_pair_of_requests(Green{parts.own.value()}.resource(), rule);
  });
}

}  // namespace

GREENCTS_CASE(api, structured_split_gives_exact_counts, Promise::splitting,
              "A structured split gives each group exactly the count that it asks for.",
              Feature::structured_split) {
  Requests requests{{2 * alignment()}, {alignment()}, {6, 2}};
  if (aligned_groups() < 3 || device().mp_count() < 3 * alignment() + 6) {
    requests = {{alignment()}, {2, 2}};
  }
  const Requests wanted = requests;
  const Split made = expect_split(requests);
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    EXPECT_OF("the MPs in a group", made.groups.mp_count(i), Is(wanted[i].mp_count));
  }
  EXPECT_THAT(made.groups, UntouchedFrom{wanted.size()});
  for_each_structured_split([](const Answered& split) {
    for (std::size_t i = 0; i < split.asked.size(); ++i) {
      const std::uint32_t asked = split.asked[i].mp_count;
      const std::uint32_t group = split.made.groups.mp_count(i);
      EXPECT_OF("the MPs in a group", group, Is(asked != 0 ? asked : split.answered[i].mp_count));
    }
  });
}

GREENCTS_CASE(api, structured_split_conserves_mps, Promise::splitting,
              "The groups and the remainder of a structured split add up to its input.",
              Feature::structured_split) {
  for (Requests requests : {Requests{{alignment()}}, Requests{{2, 2}, {4, 2}}, Requests{{}}}) {
    const Point point{"first count", requests[0].mp_count};
    EXPECT_OF("the MPs in the groups and the remainder together",
              expect_split(requests).total_mps(), Is(device().mp_count()));
  }
  for_each_structured_split([](const Answered& split) {
    const std::uint32_t all_parts = split.made.total_mps();
    EXPECT_OF("the MPs in the groups and the remainder together", all_parts,
              Is(split.input.mp_count()));
  });
}

GREENCTS_CASE(api, structured_split_in_pairs_always_fits, Promise::splitting,
              "Any even count up to the input's size can be split off in co-scheduled pairs.",
              Feature::structured_split) {
  for (std::uint32_t count = 2; count <= device().mp_count(); count += 2) {
    const Point point{"count", count};
    Requests requests{{count, 2}};
    const Split made = try_structured_split(device().resource(), requests);
    if (EXPECT_THAT(made.result, Succeeds()))
      EXPECT_OF("the MPs in a group", made.group_size(), Is(count));
  }
}

GREENCTS_CASE(api, discovery_fills_in_the_count, Promise::splitting,
              "A count of 0 is replaced by the size of the group, a multiple of its co-scheduled "
              "count.",
              Feature::structured_split) {
  Requests requests{{0, alignment()}};
  const Split made = expect_split(requests);
  note("found", requests[0].mp_count);
  EXPECT_OF("the MP count that discovery filled in", requests[0].mp_count, Is(made.group_size()));
  EXPECT_OF("the MPs in a group", made.group_size(), MultipleOf{alignment()});
}

// These two exclude each other: a contract holds the one that its documents give.
GREENCTS_CASE(api, zero_coscheduling_is_the_alignment, Promise::splitting,
              "Discovery with a co-scheduled count of 0 finds what it does with the alignment.",
              Level::observe, Feature::structured_split, Trait::version_sensitive) {
  const Split aligned = structured_split(device().resource(), {{0, alignment()}});
  Requests requests{{}};
  EXPECT_OF("the MPs in a group", expect_split(requests).group_size(), Is(aligned.group_size()));
}

GREENCTS_CASE(api, zero_coscheduling_is_no_constraint, Promise::splitting,
              "Discovery with a co-scheduled count of 0 finds every MP, and leaves that count 0.",
              Level::observe, Feature::structured_split) {
  Requests requests{{}};
  const std::uint32_t even_total = device().mp_count() / 2 * 2;
  EXPECT_OF("the MPs in a group", expect_split(requests).group_size(), AtLeast(even_total));
  EXPECT_OF("the co-scheduled count that was written back", requests[0].coscheduled, Is(0));
}

GREENCTS_CASE(api, discovery_follows_request_order, Promise::splitting,
              "Discovery finds all that the earlier requests leave, and no more, whatever the "
              "later ones ask.",
              Feature::structured_split) {
  Requests requests{{4, 2}, {0, 2}};
  EXPECT_OF("the MPs in the second group", expect_split(requests).groups.mp_count(1),
            Is(device().mp_count() / 2 * 2 - 4));
  for_each_structured_split([](const Answered& split) {
    const std::uint32_t first_group = split.made.group_size();
    EXPECT_OF("the MPs in the first group", first_group,
              Is(structured_split(split.input, {split.asked[0]}).group_size()));
  });
}

GREENCTS_CASE(api, structured_dry_run_agrees, Promise::splitting,
              "With no result array, a structured split discovers what the real one does.",
              Feature::structured_split) {
  for (const Requests& asked : {Requests{{}}, Requests{{0, 2}}, Requests{{alignment()}, {}},
                                Requests{{alignment()}, {0, 2, 0, GCTS_GROUP_BACKFILL}}}) {
    if (asked.size() > 1 && asked.back().coscheduled == 0 && aligned_groups() < 2) continue;
    const Point point{
        fmt::format("groups={}, coscheduled={}", asked.size(), asked.back().coscheduled)};
    Requests real = asked;
    Requests dry = asked;
    set_up(try_structured_split(device().resource(), real).result);
    if (EXPECT_THAT(dry_run(dry), Succeeds()))
      EXPECT_OF("the MPs that a dry run finds", dry.back().mp_count, Is(real.back().mp_count));
  }
  for_each_structured_split([](const Answered& split) {
    Requests dry = split.asked;
    ASSERT_THAT(dry_run(dry, split.input), Succeeds());
    for (std::size_t i = 0; i < dry.size(); ++i) {
      EXPECT_OF("the MPs that a dry run finds", dry[i].mp_count, Is(split.answered[i].mp_count));
    }
  });
}

GREENCTS_CASE(api, dry_discovery_may_find_nothing, Promise::splitting,
              "With no result array, discovery succeeds with a count of 0 when no MP is left.",
              Feature::structured_split) {
  Requests requests{{0, 2}, {0, 2}};
  ASSERT_THAT(dry_run(requests), Succeeds());
  EXPECT_OF("the MPs that a dry run finds", requests[1].mp_count, Is(0));
}

GREENCTS_CASE(api, backfill_takes_the_rest, Promise::splitting,
              "A last group that discovers with backfill takes every MP that is left.",
              Feature::structured_split) {
  for (const std::uint32_t coscheduled : {2U, alignment()}) {
    if (coscheduled > 2 && aligned_groups() < 2) continue;
    const Point point{"coscheduled", coscheduled};
    Requests requests{{alignment()}, {0, coscheduled, 0, GCTS_GROUP_BACKFILL}};
    const Split made = expect_split(requests);
    EXPECT_OF("the MPs in the second group", made.groups.mp_count(1),
              Is(device().mp_count() - alignment()));
    EXPECT_OF("the empty remainder's type", made.remainder.info().type, Is(GCTS_RESOURCE_INVALID));
  }
}

GREENCTS_CASE(api, backfill_allows_unaligned_count, Promise::splitting,
              "With backfill, a count need not be a multiple of the co-scheduled count.",
              Feature::structured_split, Feature::clusters) {
  Requests requests{{alignment() + 2, alignment(), 0, GCTS_GROUP_BACKFILL}};
  EXPECT_OF("the MPs in a group", expect_split(requests).group_size(), Is(alignment() + 2));
}

GREENCTS_CASE(api, structured_group_describes_itself, Promise::queries,
              "A structured group reports its co-scheduled count as its alignment, and its flags.",
              Feature::structured_split) {
  Requests requests{{alignment(), alignment()}, {4, 2, 0, GCTS_GROUP_BACKFILL}};
  const Split made = expect_split(requests);
  EXPECT_OF("a group's alignment", made.groups.info(0).alignment, Is(alignment()));
  EXPECT_OF("a group's flags", made.groups.info(0).group_flags, Is(0));
  EXPECT_OF("a group's alignment", made.groups.info(1).alignment, Is(2));
  EXPECT_OF("a group's flags", made.groups.info(1).group_flags, Is(GCTS_GROUP_BACKFILL));
}

GREENCTS_CASE(api, context_keeps_its_groups_alignment, Promise::queries,
              "A context that is made from a structured group reports that group's alignment.",
              Feature::structured_split) {
  for (std::uint32_t unit = 2; unit <= alignment(); unit *= 2) {
    const Point point{"coscheduled", unit};
    const Resources group = structured_split(device().resource(), {{alignment(), unit}}).groups;
    const std::uint32_t stated = group.info().alignment;
    EXPECT_OF("the alignment that the context reports", Green{group}.resource().info().alignment,
              Is(stated));
  }
}

GREENCTS_CASE(api, structured_remainder_is_optional, Promise::splitting,
              "A structured split needs no remainder.", Feature::structured_split) {
  gcts_group request{alignment()};
  Resources group;
  ASSERT_THAT(
      api::split_structured(group.get(), 1, device().resource().get(), nullptr, 0, &request),
      Succeeds());
  EXPECT_OF("the MPs in a group", group.mp_count(), Is(alignment()));
}

GREENCTS_CASE(api, preferred_coscheduling_is_a_hint, Promise::splitting,
              "A preferred co-scheduled count does not change a group's size.",
              Feature::structured_split, Feature::clusters) {
  Requests requests{{6, 2, alignment()}};
  EXPECT_OF("the MPs in a group", expect_split(requests).group_size(), Is(6));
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
