#include <cstdlib>

#include "driver/transcript.h"
#include "suite.h"

namespace {

gcts_resource_info device_queues() { return device().resource(GCTS_RESOURCE_QUEUE_CONFIG).info(); }

void expect_working_context(const Resources& resources) {
  Green green;
  if (EXPECT_THAT(try_create(green, resources), Succeeds())) EXPECT_THAT(green.stream(), Works());
}

}  // namespace

GREENCTS_CASE(
    api, device_has_a_queue_configuration, Promise::queries,
    "The device's work-queue configuration names the device, a limit and the shared scope.",
    Feature::work_queues) {
  Resources config;
  ASSERT_THAT(api::device_resource(device().index(), config.get(), GCTS_RESOURCE_QUEUE_CONFIG),
              Succeeds());
  EXPECT_OF("the resource's type", config.info().type, Is(GCTS_RESOURCE_QUEUE_CONFIG));
  EXPECT_OF("the queue configuration's device", config.info().queue_device, Is(device().index()));
  EXPECT_OF("the queue limit", config.info().queue_limit, AtLeast(1));
  EXPECT_OF("the queue scope", config.info().queue_scope, Is(GCTS_QUEUES_SHARED));
  note("limit", config.info().queue_limit);
}

GREENCTS_CASE(api, queue_limit_follows_connections, Promise::queries,
              "The device's work-queue limit follows the variable that sets its connections.",
              Feature::work_queues, Needs::queue_count_variable, Trait::before_init) {
  setenv(contract().queue_count_variable.c_str(), "3", 1);
  transcript::variable_set(contract().queue_count_variable, "3");
  set_up(api::init());
  EXPECT_OF("the queue limit", device_queues().queue_limit, Is(3));
}

GREENCTS_CASE(api, context_takes_a_queue_configuration, Promise::splitting,
              "A context can be created with a new or a queried work-queue configuration.",
              Feature::work_queues) {
  for (const std::uint32_t scope : {GCTS_QUEUES_SHARED, GCTS_QUEUES_BALANCED}) {
    const Point point{"scope", scope};
    expect_working_context(device().small_group() + queue_config(2, scope));
  }
  const Point point{"queried, and listed first"};
  expect_working_context(device().resource(GCTS_RESOURCE_QUEUE_CONFIG) + device().small_group());
}

GREENCTS_CASE(
    api, context_reports_its_queue_configuration, Promise::queries,
    "A context reports the work-queue configuration that it was created with, by either handle.",
    Feature::work_queues) {
  const Resources groups = device().small_groups(2).groups;
  for (const auto& [limit, scope] : {std::pair{2, GCTS_QUEUES_BALANCED}, {3, GCTS_QUEUES_SHARED}}) {
    const Resources asked = queue_config(limit, scope);
    const auto expect_reported = [&](const auto& query, auto handle) {
      Resources config;
      ASSERT_THAT(query(handle, config.get(), GCTS_RESOURCE_QUEUE_CONFIG), Succeeds());
      EXPECT_OF("the queue limit", config.info().queue_limit, Is(asked.info().queue_limit));
      EXPECT_OF("the queue scope", config.info().queue_scope, Is(asked.info().queue_scope));
    };
    for (const auto& parts : {std::vector{groups[0], asked}, {groups[0], groups[1], asked}}) {
      for (const auto& [order, resources] : in_every_order(parts)) {
        const Point point{fmt::format("limit={}, {}", limit, order)};
        const Green green{resources};
        expect_reported(api::green_resource, green.get());
        if (!is_met(Feature::context_resource)) continue;
        const Point converted{"converted"};
        expect_reported(api::context_resource, green.as_context());
      }
    }
  }
}

GREENCTS_CASE(api, queue_limit_may_exceed_the_devices, Promise::splitting,
              "A work-queue configuration may ask for more than the device's limit.",
              Feature::work_queues) {
  const std::uint32_t too_many = 2 * device_queues().queue_limit;
  expect_working_context(device().small_group() + queue_config(too_many, GCTS_QUEUES_BALANCED));
}

GREENCTS_CASE(api, queues_can_be_reused, Promise::splitting,
              "One context's work queues can be given to another context.", Feature::work_queues) {
  const Split made = device().small_groups(2);
  const Green first{made.groups[0] + queue_config(2, GCTS_QUEUES_BALANCED)};
  Resources queues;
  ASSERT_THAT(api::green_resource(first, queues.get(), GCTS_RESOURCE_QUEUE), Succeeds());
  ASSERT_OF("the resource's type", queues.info().type, Is(GCTS_RESOURCE_QUEUE));
  expect_working_context(made.groups[1] + queues);
}

GREENCTS_CASE(api, primary_context_has_queues, Promise::queries,
              "The primary context reports the device's work-queue limit, and its work queues.",
              Feature::work_queues) {
  Resources own;
  ASSERT_THAT(api::context_resource(current_context(), own.get(), GCTS_RESOURCE_QUEUE_CONFIG),
              Succeeds());
  EXPECT_OF("the queue limit", own.info().queue_limit, Is(device_queues().queue_limit));
  ASSERT_THAT(api::context_resource(current_context(), own.get(), GCTS_RESOURCE_QUEUE), Succeeds());
  EXPECT_OF("the resource's type", own.info().type, Is(GCTS_RESOURCE_QUEUE));
}
