#include "calls.h"

namespace {

struct StructuredCall {
  Resources whole = device().resource();
  Resources results{2};
  Resources rest;
  std::array<gcts_group, 2> wanted{{{2, 2}, {2, 2}}};

  gcts_resource* groups = results.get();
  std::uint32_t count = 2;
  const gcts_resource* input = whole.get();
  gcts_resource* remainder = rest.get();
  std::uint32_t flags = 0;
  gcts_group* requests = wanted.data();

  Result operator()() const {
    return api::split_structured(groups, count, input, remainder, flags, requests);
  }
};

Result structured_with(const std::function<void(StructuredCall&)>& spoil) {
  return with_fault(spoil);
}

// In either place, so that a driver that checks only the first request is found out.
void expect_request_refused(const gcts_group& request) {
  for (const int index : {0, 1}) {
    const Point point{
        fmt::format("group {}: {} in {}s", index, request.mp_count, request.coscheduled)};
    EXPECT_THAT(structured_with([&](auto& call) { call.wanted[index] = request; }),
                Refused{Fault::bad_configuration});
  }
}

}  // namespace

GREENCTS_CASE(errors, structured_split_null_input, Promise::errors,
              "A structured split refuses a null input.", Feature::structured_split) {
  EXPECT_THAT(structured_with([](auto& call) { call.input = nullptr; }), Refused{Fault::bad_value});
}

GREENCTS_CASE(errors, structured_split_null_requests, Promise::errors,
              "A structured split refuses null requests.", Feature::structured_split) {
  EXPECT_THAT(structured_with([](auto& call) { call.requests = nullptr; }),
              Refused{Fault::bad_value});
}

GREENCTS_CASE(errors, structured_split_no_groups, Promise::errors,
              "What a structured split into no groups does.", Level::observe,
              Feature::structured_split) {
  note_code(structured_with([](auto& call) { call.count = 0; }));
}

GREENCTS_CASE(errors, structured_split_invalid_input, Promise::errors,
              "A structured split refuses an input that is no MP resource.",
              Feature::structured_split) {
  std::vector inputs{zeroed_resource()};
  if (is_met(Feature::work_queues)) inputs.push_back(device().resource(GCTS_RESOURCE_QUEUE_CONFIG));
  for (const Resources& input : inputs) {
    const Point point{"type", input.info().type};
    EXPECT_THAT(structured_with([&](auto& call) { call.input = input.get(); }),
                Refused{Fault::bad_resource});
  }
}

GREENCTS_CASE(errors, structured_split_unknown_flags, Promise::errors,
              "A structured split refuses unknown flags, on the call and on a group.",
              Feature::structured_split) {
  EXPECT_THAT(structured_with([](auto& call) { call.flags = kUnknownFlag; }),
              Refused{Fault::bad_value});
  const Point point{"on a group"};
  EXPECT_THAT(structured_with([](auto& call) { call.wanted[1].flags = kUnknownFlag; }),
              Refused{Fault::bad_configuration});
}

GREENCTS_CASE(errors, structured_split_odd_count, Promise::errors,
              "A structured split refuses an odd count.", Feature::structured_split) {
  expect_request_refused({1, 2});
  expect_request_refused({5, 2});
}

GREENCTS_CASE(errors, structured_split_unaligned_count, Promise::errors,
              "Without backfill, a count that is no multiple of the co-scheduled count is refused.",
              Feature::structured_split, Feature::clusters) {
  expect_request_refused({6, 4});
  expect_request_refused({2, 4});
}

GREENCTS_CASE(
    errors, structured_split_large_coscheduling, Promise::errors,
    "A structured split refuses a co-scheduled count above 32, or above 2 with no clusters.",
    Feature::structured_split, Trait::version_sensitive) {
  const std::uint32_t too_large = device().properties().cluster_launch != 0 ? 34 : 4;
  expect_request_refused({too_large, too_large});
  // A dry discovery may find nothing, so only the count itself can be what is refused.
  const auto discover = [&](StructuredCall& call) {
    call.groups = nullptr;
    call.wanted[1] = {0, too_large};
  };
  const Point point{"dry discovery"};
  EXPECT_THAT(structured_with(discover), Refused{Fault::bad_configuration});
}

GREENCTS_CASE(errors, structured_split_more_than_the_input, Promise::errors,
              "A structured split refuses counts that, alone or together, exceed its input.",
              Feature::structured_split) {
  const std::uint32_t even_total = device().mp_count() / 2 * 2;
  expect_request_refused({even_total + 2, 2});
  expect_request_refused({even_total, 2});
}

GREENCTS_CASE(errors, structured_split_empty_group, Promise::errors,
              "With a result array, a discovery that finds no MP is an invalid configuration.",
              Feature::structured_split) {
  EXPECT_THAT(
      structured_with([](auto& call) { call.wanted[0].mp_count = call.wanted[1].mp_count = 0; }),
      Returns(GCTS_INVALID_RESOURCE_CONFIGURATION));
}

GREENCTS_CASE(errors, structured_split_in_place, Promise::errors,
              "A structured split whose remainder is its own input is refused or right.",
              Feature::structured_split, Trait::own_process) {
  StructuredCall call;
  set_up(call());
  call.remainder = call.whole.get();
  const Result result = call();
  note_code(result);
  if (result.ok()) {
    EXPECT_OF("the MPs in the remainder", call.whole.mp_count(), Is(device().mp_count() - 4));
  } else {
    EXPECT_THAT(result, Refused{Fault::bad_value});
  }
}

GREENCTS_CASE(errors, structured_split_backfill_below_coscheduling, Promise::errors,
              "Even with backfill, a count below the co-scheduled count is refused.",
              Feature::structured_split, Feature::clusters) {
  expect_request_refused({2, 4, 0, GCTS_GROUP_BACKFILL});
}
