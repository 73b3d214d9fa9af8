#include "calls.h"

namespace {

struct SplitCall {
  Resources whole = device().resource();
  Resources results{device().mp_count()};
  Resources rest;
  std::uint32_t room = 1;

  gcts_resource* groups = results.get();
  std::uint32_t* count = &room;
  const gcts_resource* input = whole.get();
  gcts_resource* remainder = rest.get();
  std::uint32_t flags = 0;
  std::uint32_t minimum = device().small_count();

  Result operator()() const {
    return api::split_by_count(groups, count, input, remainder, flags, minimum);
  }
};

Result split_with(const std::function<void(SplitCall&)>& spoil) { return with_fault(spoil); }

// Either answer is sound: a refusal, or the counts of an ordinary split.
void expect_refused_or_right(SplitCall& call, const Resources& group, const Resources& remainder) {
  const Split ordinary = split(device().resource(), call.minimum, {.at_most = 1});
  const Result result = call();
  note_code(result);
  if (!result.ok()) {
    EXPECT_THAT(result, Refused{Fault::bad_value});
    return;
  }
  EXPECT_OF("the MPs in a group", group.mp_count(), Is(ordinary.group_size()));
  EXPECT_OF("the MPs in the remainder", remainder.mp_count(), Is(ordinary.remainder.mp_count()));
}

}  // namespace

GREENCTS_CASE(errors, split_null_count, Promise::errors,
              "A split refuses a null group count, also in a dry run.") {
  EXPECT_THAT(split_with([](auto& call) { call.count = nullptr; }), Refused{Fault::bad_value});
  const Point point{"dry run"};
  const auto dry = [](auto& call) {
    call.count = nullptr;
    call.groups = nullptr;
  };
  EXPECT_THAT(split_with(dry), Refused{Fault::bad_value});
}

GREENCTS_CASE(errors, split_null_input, Promise::errors, "A split refuses a null input.") {
  EXPECT_THAT(split_with([](auto& call) { call.input = nullptr; }), Refused{Fault::bad_value});
}

GREENCTS_CASE(errors, split_invalid_input, Promise::errors,
              "A split refuses an input that is no valid resource.") {
  EXPECT_THAT(split_with([](auto& call) { call.whole.zero(); }), Refused{Fault::bad_resource});
}

GREENCTS_CASE(errors, split_queue_input, Promise::errors,
              "A split refuses a work-queue configuration as its input.", Feature::work_queues) {
  const Resources queues = device().resource(GCTS_RESOURCE_QUEUE_CONFIG);
  EXPECT_THAT(split_with([&](auto& call) { call.input = queues.get(); }),
              Refused{Fault::bad_resource});
}

GREENCTS_CASE(errors, split_more_than_the_device, Promise::errors,
              "A split refuses a minimum above the device's MP count, also in a dry run.") {
  const std::uint32_t total = device().mp_count();
  for (const std::uint32_t minimum : {total + 1, total + 2, total + 76, 1U << 31U, ~0U}) {
    for (const bool dry : {false, true}) {
      const Point point{fmt::format("minimum={}{}", minimum, dry ? ", dry run" : "")};
      const auto too_many = [&](SplitCall& call) {
        call.minimum = minimum;
        if (dry) call.groups = nullptr;
      };
      EXPECT_THAT(split_with(too_many), Refused{Fault::too_many_mps});
    }
  }
}

GREENCTS_CASE(errors, split_more_than_the_partition, Promise::errors,
              "A split of a context's resource refuses a minimum above that context's MP count.") {
  const Green parent = device().context();
  set_up(try_split(parent.resource(), parent.granted()).result);
  EXPECT_THAT(try_split(parent.resource(), parent.granted() + 2).result,
              Refused{Fault::too_many_mps});
}

GREENCTS_CASE(errors, split_unknown_flags, Promise::errors, "A split refuses unknown flags.") {
  for (const std::uint32_t flags : kUnknownFlags) {
    const Point point{"flags", flags};
    EXPECT_THAT(split_with([&](auto& call) { call.flags = flags; }), Refused{Fault::bad_value});
  }
}

GREENCTS_CASE(errors, split_both_flags, Promise::errors,
              "What a split does with both of its flags together.", Level::observe,
              Needs::ignore_coscheduling, Needs::max_cluster_split) {
  note_code(split_with(
      [](auto& call) { call.flags = GCTS_SPLIT_IGNORE_COSCHEDULING | GCTS_SPLIT_MAX_CLUSTER; }));
}

GREENCTS_CASE(errors, split_no_room, Promise::errors,
              "A split into an array of no elements writes no group.") {
  SplitCall control;
  set_up(control());
  SplitCall call;
  call.room = 0;
  note_code(call());
  EXPECT_THAT(call.results, UntouchedFrom{0});
}

GREENCTS_CASE(errors, split_odd_minimum, Promise::errors,
              "An odd minimum is refused or rounded up, never down.") {
  for (const std::uint32_t minimum : {1U, 3U, device().most_mps() / 2 * 2 - 1}) {
    const Point point{"minimum", minimum};
    const Split made = try_split(device().resource(), minimum);
    note_code(made.result);
    if (made.result.ok()) {
      EXPECT_OF("the MPs in a group", made.group_size(), AtLeast(minimum + 1));
    } else {
      EXPECT_THAT(made.result, Refused{Fault::bad_configuration});
    }
  }
}

GREENCTS_CASE(errors, split_of_a_splits_output, Promise::errors,
              "A split's group or remainder cannot be split again without a context.",
              Level::observe, Trait::version_sensitive) {
  const Split made = split(device().resource(), device().mp_count() / 4 * 2 - 2, {.at_most = 1});
  {
    const Point point{"group"};
    EXPECT_THAT(try_split(made.groups, kFewestMps).result, Refused{Fault::bad_resource});
  }
  const Point point{"remainder"};
  EXPECT_THAT(try_split(made.remainder, kFewestMps).result, Refused{Fault::bad_resource});
}

GREENCTS_CASE(errors, split_in_place, Promise::errors,
              "A split whose result is its own input is refused or right.", Trait::own_process) {
  SplitCall call;
  call.groups = call.whole.get();
  expect_refused_or_right(call, call.whole, call.rest);
}

GREENCTS_CASE(errors, split_remainder_in_place, Promise::errors,
              "A split whose remainder is its own input is refused or right.", Trait::own_process) {
  SplitCall call;
  call.remainder = call.whole.get();
  expect_refused_or_right(call, call.results, call.whole);
}
