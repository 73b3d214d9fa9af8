#include <numeric>

#include "suite.h"

namespace {

struct Request {
  Resources whole;
  std::uint32_t minimum;
  std::uint32_t flags;
};

using RequestCheck = std::function<void(const Request&)>;

// Every minimum that the contract allows, with each of its flags.
void for_each_request(const Resources& input, const RequestCheck& check) {
  Request request{input, 0, 0};
  const std::uint32_t step = std::max(contract().granularity, 1U);
  const std::uint32_t most = std::min(input.mp_count(), device().most_mps());
  for (const std::uint32_t flags : split_flag_sets()) {
    for (auto minimum = contract().least_minimum; minimum <= most; minimum += step) {
      const Point point{fmt::format("flags={}, minimum={}", flags, minimum)};
      request.minimum = minimum;
      request.flags = flags;
      check(request);
    }
  }
}

using Rule = std::function<void(const Request&, const Split&)>;

// A refusal is for api.split_accepts_every_minimum to report.
void for_each_split(const Resources& input, const Rule& rule) {
  for_each_request(input, [&](const Request& request) {
    const Split made = try_split(request.whole, request.minimum, {request.flags});
    if (made.result.ok()) rule(request, made);
  });
}

void for_each_split_of_the_device(const Rule& rule) { for_each_split(device().resource(), rule); }

// Of the device, and then of each kind of context, which covers each level of nesting.
void for_each_split(const Rule& rule) {
  for_each_split_of_the_device(rule);
  if (!is_promised_by("api.group_splits_through_its_context")) return;
  cross({green_contexts()}, [&](const Cell& cell) {
    const Parts parts = cell.detail<MakeParts>("context")();
    const Green green{parts.own.value()};
    for_each_split(green.resource(), rule);
  });
}

// The contract's, or else the device's own, or else what the sizes on offer have in common.
std::uint32_t granularity() {
  if (contract().granularity != 0) return contract().granularity;
  if (const std::uint32_t stated = device().resource().info().alignment) return stated;
  std::uint32_t common = 0;
  for (const std::uint32_t size : device().group_sizes()) {
    if (size != device().mp_count()) common = std::gcd(common, size);
  }
  return std::max(common, 1U);
}

}  // namespace

GREENCTS_CASE(
    api, split_accepts_every_minimum, Promise::splitting,
    "A split succeeds with at least one group for every minimum up to the device's size.") {
  for_each_request(device().resource(), [](const Request& request) {
    const Split made = try_split(request.whole, request.minimum, {request.flags});
    if (EXPECT_THAT(made.result, Succeeds()))
      EXPECT_OF("the number of groups", made.count, AtLeast(1));
  });
}

GREENCTS_CASE(api, split_meets_minimum, Promise::splitting,
              "Every group of a split holds at least the minimum.") {
  for_each_split([](const Request& request, const Split& made) {
    for (std::uint32_t i = 0; i < made.count; ++i) {
      if (!EXPECT_OF("the MPs in a group", made.groups.mp_count(i),
                     AtLeast(std::max(request.minimum, 1U))))
        return;
    }
  });
}

GREENCTS_CASE(api, split_groups_are_equal, Promise::splitting,
              "The groups of a split have the same size.") {
  for_each_split([](const Request& /*request*/, const Split& made) {
    for (std::uint32_t i = 1; i < made.count; ++i) {
      if (!EXPECT_OF("the MPs in a group", made.groups.mp_count(i), Is(made.group_size()))) return;
    }
  });
}

GREENCTS_CASE(api, split_conserves_mps, Promise::splitting,
              "The groups and the remainder of a split add up to its input.") {
  for_each_split([](const Request& request, const Split& made) {
    EXPECT_OF("the MPs in the groups and the remainder together", made.total_mps(),
              Is(request.whole.mp_count()));
    for (std::uint32_t limit = 1; limit < made.count; ++limit) {
      const Point point{"limit", limit};
      const Split fewer = split(request.whole, request.minimum, {request.flags, limit});
      if (!EXPECT_OF("the MPs in the groups and the remainder together", fewer.total_mps(),
                     Is(request.whole.mp_count())))
        return;
    }
  });
}

GREENCTS_CASE(api, split_granularity, Promise::splitting,
              "A group smaller than the device is a multiple of the granularity.", Level::observe) {
  const std::uint32_t unit = granularity();
  const std::vector<std::uint32_t> sizes = device().group_sizes();
  note("smallest group", sizes.front());
  note("granularity", sizes.size() > 1 ? sizes[1] - sizes[0] : sizes[0]);
  for_each_split_of_the_device([&](const Request& request, const Split& made) {
    if (request.flags != 0 || made.group_size() == device().mp_count()) return;
    EXPECT_OF("the MPs in a group", made.group_size(), MultipleOf{unit});
  });
}

GREENCTS_CASE(api, split_rounds_up_least, Promise::splitting,
              "A split rounds the minimum up no further than the granularity requires.") {
  const std::uint32_t unit = granularity();
  const std::uint32_t smallest = std::max(device().smallest_group(), unit);
  for_each_split_of_the_device([&](const Request& request, const Split& made) {
    if (request.flags != 0) return;
    EXPECT_OF("the MPs in a group", made.group_size(),
              AtMost(std::max(smallest, (request.minimum + unit - 1) / unit * unit)));
  });
}

GREENCTS_CASE(api, split_dry_run_agrees, Promise::splitting,
              "A split with no result array counts the groups that the real split makes.") {
  for_each_split([](const Request& request, const Split& made) {
    for (std::uint32_t count : {0, 1}) {
      const Point point{"count on entry", count};
      const Result dry_run = api::split_by_count(nullptr, &count, request.whole.get(), nullptr,
                                                 request.flags, request.minimum);
      if (EXPECT_THAT(dry_run, Succeeds()))
        EXPECT_OF("the groups that a dry run counts", count, Is(made.count));
    }
  });
}

GREENCTS_CASE(api, split_honours_group_limit, Promise::splitting,
              "A split makes as many groups as it is asked for, if that many fit.") {
  for_each_split([](const Request& request, const Split& all) {
    for (std::uint32_t limit = 1; limit <= all.count && limit <= all.groups.size(); ++limit) {
      const Point point{"limit", limit};
      const Split made = try_split(request.whole, request.minimum, {request.flags, limit});
      if (EXPECT_THAT(made.result, Succeeds()))
        EXPECT_OF("the number of groups", made.count, Is(limit));
    }
  });
}

GREENCTS_CASE(api, split_stays_inside_its_arrays, Promise::splitting,
              "A split writes nothing past the result array or the remainder.") {
  for_each_split([](const Request& request, const Split& all) {
    for (const std::uint32_t room : {1U, std::max(all.count, 2U) - 1, all.count}) {
      const Point point{"room", room};
      const Split made = try_split(request.whole, request.minimum, {request.flags, room});
      EXPECT_THAT(made.groups, UntouchedFrom{made.groups.size()});
      EXPECT_THAT(made.remainder, UntouchedFrom{1});
    }
  });
}

GREENCTS_CASE(api, split_remainder_is_optional, Promise::splitting,
              "A split gives the same groups when it is given no remainder.") {
  for_each_split([](const Request& request, const Split& with_remainder) {
    Resources groups{device().mp_count()};
    std::uint32_t count = groups.size();
    const Result without = api::split_by_count(groups.get(), &count, request.whole.get(), nullptr,
                                               request.flags, request.minimum);
    if (!EXPECT_THAT(without, Succeeds())) return;
    EXPECT_OF("the number of groups", count, Is(with_remainder.count));
    EXPECT_OF("the MPs in a group", groups.mp_count(), Is(with_remainder.group_size()));
  });
}

GREENCTS_CASE(api, split_writes_empty_remainder, Promise::splitting,
              "A split that leaves no MP over still writes the remainder, as invalid or empty.") {
  for_each_split([](const Request& request, const Split& made) {
    if (made.count * made.group_size() != request.whole.mp_count()) return;
    const gcts_resource_info left = made.remainder.info();
    note("type", left.type == GCTS_RESOURCE_MP ? "MP" : "invalid");
    if (left.type == GCTS_RESOURCE_MP) {
      EXPECT_OF("the MPs in the remainder", left.mp_count, Is(0));
    } else {
      const Point point{"the remainder is unwritten, or of another type"};
      EXPECT_OF("the empty remainder's type", left.type, Is(GCTS_RESOURCE_INVALID));
    }
  });
}

GREENCTS_CASE(api, split_leaves_its_input, Promise::splitting,
              "A split does not change its input.") {
  const Resources whole = device().resource();
  const Resources before = whole[0];
  split(whole, device().small_count());
  const bool input_is_unchanged = whole[0] == before;
  EXPECT_OF("whether the split left its input unchanged", input_is_unchanged, Is(true));
}

GREENCTS_CASE(api, split_is_repeatable, Promise::splitting,
              "The same split gives the same counts each time.") {
  for_each_split([](const Request& request, const Split& first) {
    const Split again = split(request.whole, request.minimum, {request.flags});
    EXPECT_OF("the number of groups", again.count, Is(first.count));
    EXPECT_OF("the MPs in a group", again.group_size(), Is(first.group_size()));
  });
}

GREENCTS_CASE(api, split_makes_every_group_that_fits, Promise::splitting,
              "A split leaves less than one group in its remainder.", Level::observe) {
  for_each_split_of_the_device([](const Request& request, const Split& made) {
    if (request.flags == 0)
      EXPECT_OF("the MPs in the remainder", made.remainder.mp_count(),
                AtMost(made.group_size() - 1));
  });
}

GREENCTS_CASE(api, ignoring_coscheduling_gives_finer_groups, Promise::splitting,
              "Ignoring co-scheduling lowers the smallest group on a device with clusters.",
              Needs::ignore_coscheduling, Feature::clusters) {
  if (device().smallest_group() <= kFewestMps)
    throw Misfit{"a device that co-schedules its groups"};
  const std::uint32_t finest = device().group_sizes(GCTS_SPLIT_IGNORE_COSCHEDULING).front();
  note("smallest group", finest);
  EXPECT_OF("the MPs in the smallest group", finest, AtMost(device().group_sizes().front() - 1));
}
