#include "calls.h"

namespace {

struct DescribeCall {
  Resources group = device().small_group();
  gcts_desc desc = nullptr;

  gcts_desc* output = &desc;
  gcts_resource* resources = group.get();
  std::uint32_t count = 1;

  Result operator()() const { return api::generate_desc(output, resources, count); }
};

Result describe_with(const std::function<void(DescribeCall&)>& spoil) { return with_fault(spoil); }

// `odd` goes in each place among the first two groups, and then beside a queue configuration.
void expect_odd_one_refused(const Resources& groups, const Resources& odd) {
  std::vector<Resources> thirds{groups[1]};
  if (is_met(Feature::work_queues) && odd.info().type == GCTS_RESOURCE_MP) {
    thirds.push_back(queue_config(2, GCTS_QUEUES_BALANCED));
  }
  ASSERT_THAT(try_describe(groups[0] + odd), Returns(GCTS_INVALID_RESOURCE_CONFIGURATION));
  for (const Resources& third : thirds) {
    for (const auto& [order, resources] : in_every_order({groups[0], third, odd})) {
      const Point point{fmt::format("beside type {}, {}", third.info().type, order)};
      ASSERT_THAT(try_describe(resources), Returns(GCTS_INVALID_RESOURCE_CONFIGURATION));
    }
  }
}

}  // namespace

GREENCTS_CASE(errors, descriptor_null_output, Promise::errors, "A descriptor needs an output.") {
  EXPECT_THAT(describe_with([](auto& call) { call.output = nullptr; }), Refused{Fault::bad_value});
}

GREENCTS_CASE(errors, descriptor_null_resources, Promise::errors,
              "A descriptor refuses a null array of resources.") {
  EXPECT_THAT(describe_with([](auto& call) { call.resources = nullptr; }),
              Refused{Fault::bad_value});
}

GREENCTS_CASE(errors, descriptor_of_nothing, Promise::errors,
              "A descriptor of no resources is refused.") {
  EXPECT_THAT(describe_with([](auto& call) { call.count = 0; }), Refused{Fault::bad_configuration});
}

GREENCTS_CASE(errors, descriptor_invalid_resource, Promise::errors,
              "A descriptor refuses a resource of the invalid type, wherever it stands.") {
  EXPECT_THAT(describe_with([](auto& call) { call.group.zero(); }), Refused{Fault::bad_resource});
  const Point point{"after a valid one"};
  EXPECT_THAT(try_describe(device().small_group() + zeroed_resource()),
              Refused{Fault::bad_resource});
}

GREENCTS_CASE(errors, descriptor_of_two_splits, Promise::errors,
              "A descriptor refuses groups from two splits.", Level::observe) {
  const Split first = device().small_groups(2);
  set_up(try_describe(first.groups[0] + first.groups[1]));
  for (const std::uint32_t minimum : {first.group_size(), first.group_size() + 2}) {
    const Point point{minimum == first.group_size() ? "equal splits" : "different splits"};
    const Split second = split(device().resource(), minimum);
    EXPECT_THAT(try_describe(first.groups[0] + second.groups[second.count > 1 ? 1 : 0]),
                Returns(GCTS_INVALID_RESOURCE_CONFIGURATION));
  }
  expect_odd_one_refused(first.groups, device().small_groups(3).groups[2]);
}

GREENCTS_CASE(errors, descriptor_of_two_devices, Promise::errors,
              "A descriptor refuses resources from two devices.", Needs::two_devices) {
  const Split here = device().small_groups(2);
  descriptor(here.groups[0] + here.groups[1]);
  const Split there = OnOtherDevice{}.small_groups(2);
  expect_odd_one_refused(here.groups, there.groups[1]);
  if (!is_met(Feature::work_queues)) return;
  const Point point{"its queue configuration"};
  const Resources queues = OnOtherDevice{}.resource(GCTS_RESOURCE_QUEUE_CONFIG);
  expect_odd_one_refused(here.groups, queues);
}

GREENCTS_CASE(errors, descriptor_of_unequal_alignments, Promise::errors,
              "A descriptor refuses groups of one split whose alignments differ.",
              Feature::structured_split, Trait::version_sensitive, Feature::clusters) {
  const Split made = structured_split(device().resource(), {{4, 4}, {4, 4}, {4, 2}});
  descriptor(made.groups[0] + made.groups[1]);
  expect_odd_one_refused(made.groups, made.groups[2]);
}

GREENCTS_CASE(errors, descriptor_repeats_a_group, Promise::errors,
              "A group that is listed twice is refused, or counted once.") {
  const Resources group = device().small_group();
  Green green;
  const Result result = try_create(green, group + group);
  note_code(result);
  if (result.ok()) {
    EXPECT_OF("the MPs that the context reports", green.resource().mp_count(),
              Is(group.mp_count()));
  } else {
    EXPECT_THAT(result, Refused{Fault::bad_configuration});
  }
}
