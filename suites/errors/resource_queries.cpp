#include "calls.h"

namespace {

struct Query {
  Resources own;
  gcts_resource* output = own.get();
  std::int32_t type = GCTS_RESOURCE_MP;
};

struct DeviceQuery : Query {
  std::int32_t index = device().index();
  Result operator()() const { return api::device_resource(index, output, type); }
};

struct GreenQuery : Query {
  Green green = device().context();
  gcts_green handle = green;
  Result operator()() const { return api::green_resource(handle, output, type); }
};

struct ContextQuery : Query {
  Green green = device().context();
  gcts_context handle = green.as_context();
  Result operator()() const { return api::context_resource(handle, output, type); }
};

struct StreamQuery : Query {
  Green green = device().context();
  gcts_stream handle = green.stream();
  Result operator()() const { return api::stream_resource(handle, output, type); }
};

template <class Call>
void expect_null_output_refused() {
  EXPECT_THAT(with_fault<Call>([](Call& call) { call.output = nullptr; }),
              Refused{Fault::bad_value});
}

template <class Call, class Types>
void expect_types_refused(const Types& types) {
  for (const std::int32_t type : types) {
    const Point point{"type", type};
    EXPECT_THAT(with_fault<Call>([&](Call& call) { call.type = type; }), Refused{Fault::bad_type});
  }
}

constexpr std::array kQueueTypes{GCTS_RESOURCE_QUEUE_CONFIG, GCTS_RESOURCE_QUEUE};

}  // namespace

GREENCTS_CASE(errors, device_resource_null_output, Promise::errors,
              "The device's resource query refuses a null output.") {
  expect_null_output_refused<DeviceQuery>();
}

GREENCTS_CASE(errors, device_resource_absent_device, Promise::errors,
              "The device's resource query refuses a device that does not exist.") {
  for (const std::int32_t index : absent_devices()) {
    const Point point{name_of_absent(index)};
    EXPECT_THAT(with_fault<DeviceQuery>([&](auto& call) { call.index = index; }),
                Refused{Fault::bad_device});
  }
}

GREENCTS_CASE(errors, device_resource_unknown_type, Promise::errors,
              "The device's resource query refuses an unknown type.") {
  expect_types_refused<DeviceQuery>(kUnknownTypes);
}

GREENCTS_CASE(errors, device_resource_without_queues, Promise::errors,
              "Where the contract has no work-queue resources, a query for one is refused.",
              Trait::version_sensitive) {
  for (const std::int32_t type : kQueueTypes) {
    const Point point{"type", type};
    EXPECT_THAT(with_fault<DeviceQuery>([&](auto& call) { call.type = type; }), Fails());
  }
}

GREENCTS_CASE(errors, green_resource_null_context, Promise::errors,
              "A green context's resource query refuses a null context.") {
  EXPECT_THAT(with_fault<GreenQuery>([](auto& call) { call.handle = nullptr; }),
              Refused{Fault::bad_context});
}

GREENCTS_CASE(errors, green_resource_null_output, Promise::errors,
              "A green context's resource query refuses a null output.") {
  expect_null_output_refused<GreenQuery>();
}

GREENCTS_CASE(errors, green_resource_unknown_type, Promise::errors,
              "A green context's resource query refuses an unknown type.") {
  expect_types_refused<GreenQuery>(kUnknownTypes);
}

GREENCTS_CASE(errors, context_resource_null_output, Promise::errors,
              "A context's resource query refuses a null output.") {
  expect_null_output_refused<ContextQuery>();
}

GREENCTS_CASE(errors, context_resource_unknown_type, Promise::errors,
              "A context's resource query refuses an unknown type.") {
  expect_types_refused<ContextQuery>(kUnknownTypes);
}

// Other calls take a null context for the current one.
GREENCTS_CASE(errors, context_resource_null_context, Promise::errors,
              "What a context's resource query does with a null context.", Level::observe) {
  note_code(with_fault<ContextQuery>([](auto& call) { call.handle = nullptr; }));
}

GREENCTS_CASE(errors, context_resource_unconverted_handle, Promise::errors,
              "A context's resource query refuses a green handle that was not converted.") {
  // Not the call's own context: a driver may convert one in place, which makes both handles valid.
  const Green green{device().small_groups(2).groups[1]};
  const auto unconverted = [&](auto& call) {
    call.handle = reinterpret_cast<gcts_context>(green.get());
  };
  EXPECT_THAT(with_fault<ContextQuery>(unconverted), Returns(GCTS_INVALID_CONTEXT));
}

GREENCTS_CASE(errors, stream_resource_null_output, Promise::errors,
              "A stream's resource query refuses a null output.", Feature::stream_resource) {
  expect_null_output_refused<StreamQuery>();
}

GREENCTS_CASE(errors, stream_resource_unknown_type, Promise::errors,
              "A stream's resource query refuses an unknown type.", Feature::stream_resource) {
  expect_types_refused<StreamQuery>(kUnknownTypes);
}

GREENCTS_CASE(errors, stream_resource_queue_types, Promise::errors,
              "A stream's resource query refuses the work-queue types.", Feature::work_queues,
              Trait::version_sensitive) {
  for (const std::int32_t type : kQueueTypes) {
    const Point point{"type", type};
    EXPECT_THAT(with_fault<StreamQuery>([&](auto& call) { call.type = type; }),
                Returns(GCTS_INVALID_RESOURCE_TYPE));
  }
}
