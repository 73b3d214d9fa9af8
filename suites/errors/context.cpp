#include "calls.h"

namespace {

struct CreateCall {
  Green green;

  gcts_green* output = green.out();
  gcts_desc desc = descriptor(device().small_group());
  std::int32_t index = device().index();
  std::uint32_t flags = contract().create_flags;

  Result operator()() const { return api::green_create(output, desc, index, flags); }
};

Result create_with(const std::function<void(CreateCall&)>& spoil) { return with_fault(spoil); }

}  // namespace

GREENCTS_CASE(errors, create_null_output, Promise::errors, "Create refuses a null output.") {
  EXPECT_THAT(create_with([](auto& call) { call.output = nullptr; }), Refused{Fault::bad_value});
}

GREENCTS_CASE(errors, create_null_descriptor, Promise::errors,
              "Create refuses a null descriptor.") {
  EXPECT_THAT(create_with([](auto& call) { call.desc = nullptr; }), Refused{Fault::bad_handle});
}

GREENCTS_CASE(errors, create_absent_device, Promise::errors,
              "Create refuses a device that does not exist.") {
  for (const std::int32_t index : absent_devices()) {
    const Point point{name_of_absent(index)};
    EXPECT_THAT(create_with([&](auto& call) { call.index = index; }), Refused{Fault::bad_device});
  }
}

GREENCTS_CASE(errors, create_on_the_wrong_device, Promise::errors,
              "Create refuses a descriptor of another device's resources.", Needs::two_devices) {
  const std::int32_t other = OnOtherDevice{}.index();
  EXPECT_THAT(create_with([&](auto& call) { call.index = other; }), Fails());
}

GREENCTS_CASE(errors, create_unknown_flags, Promise::errors, "Create refuses unknown flags.") {
  for (const std::uint32_t flags : kUnknownFlags) {
    const Point point{"flags", flags};
    EXPECT_THAT(create_with([&](auto& call) { call.flags |= flags; }), Refused{Fault::bad_value});
  }
}

GREENCTS_CASE(errors, create_without_its_flag, Promise::errors,
              "Create requires the default-stream flag.", Trait::version_sensitive) {
  EXPECT_THAT(create_with([](auto& call) { call.flags = 0; }), Refused{Fault::bad_value});
}

GREENCTS_CASE(errors, create_without_mps, Promise::errors,
              "What create does with work queues and no MPs.", Level::observe,
              Feature::work_queues) {
  Green green;
  const Result result = try_create(green, queue_config(2, GCTS_QUEUES_BALANCED));
  note_code(result);
  if (result.ok()) note("MPs", green.resource().mp_count());
}

GREENCTS_CASE(errors, create_unknown_queue_scope, Promise::errors,
              "A work-queue configuration with an unknown scope makes no context.",
              Feature::work_queues) {
  set_up(Green{device().small_group() + queue_config(2, GCTS_QUEUES_BALANCED)}.destroy());
  Green green;
  EXPECT_THAT(try_create(green, device().small_group() + queue_config(2, 77)),
              Refused{Fault::bad_configuration});
}

GREENCTS_CASE(errors, destroy_null_context, Promise::errors, "Destroy refuses a null context.") {
  set_up(device().context().destroy());
  EXPECT_THAT(api::green_destroy(nullptr), Refused{Fault::bad_context});
}

GREENCTS_CASE(errors, convert_null_output, Promise::errors, "Conversion refuses a null output.",
              Feature::current_context) {
  const Green green = device().context();
  green.as_context();
  EXPECT_THAT(api::context_from_green(nullptr, green), Refused{Fault::bad_value});
}

GREENCTS_CASE(errors, convert_null_context, Promise::errors, "Conversion refuses a null context.",
              Feature::current_context) {
  gcts_context converted = device().context().as_context();
  EXPECT_THAT(api::context_from_green(&converted, nullptr), Refused{Fault::bad_context});
}

GREENCTS_CASE(errors, push_unconverted_handle, Promise::errors,
              "A green handle that was not converted cannot be made current.") {
  const auto [control, green] = device().disjoint_contexts<2>();
  { const Current converted{control}; }
  auto* unconverted = reinterpret_cast<gcts_context>(green.get());
  EXPECT_THAT(api::context_push(unconverted), Returns(GCTS_INVALID_CONTEXT));
  EXPECT_THAT(api::context_set_current(unconverted), Returns(GCTS_INVALID_CONTEXT));
}

GREENCTS_CASE(errors, id_null_output, Promise::errors, "The id query refuses a null output.",
              Feature::context_ids) {
  const Green green = device().context();
  std::uint64_t id = 0;
  set_up(api::green_id(green, &id));
  EXPECT_THAT(api::green_id(green, nullptr), Refused{Fault::bad_value});
}

GREENCTS_CASE(errors, id_null_context, Promise::errors,
              "The id query refuses a null context when no green context is current.",
              Feature::context_ids) {
  const Green green = device().context();
  std::uint64_t id = 0;
  set_up(api::green_id(green, &id));
  EXPECT_THAT(api::green_id(nullptr, &id), Refused{Fault::bad_context});
}

GREENCTS_CASE(errors, device_query_null_arguments, Promise::errors,
              "A context's device query refuses a null context and a null output.",
              Feature::explicit_queries) {
  const Green green = device().context();
  std::int32_t index = 0;
  set_up(api::green_device(green, &index));
  EXPECT_THAT(api::green_device(nullptr, &index), Refused{Fault::bad_context});
  const Point point{"null output"};
  EXPECT_THAT(api::green_device(green, nullptr), Refused{Fault::bad_value});
}

GREENCTS_CASE(errors, synchronize_null_context, Promise::errors,
              "A context's synchronise refuses a null context.", Feature::explicit_queries) {
  set_up(device().context().synchronize());
  EXPECT_THAT(api::green_synchronize(nullptr), Refused{Fault::bad_context});
}

GREENCTS_CASE(errors, handle_that_was_never_created, Promise::errors,
              "A pointer to zeroed memory is not taken for a green context.", Trait::own_process) {
  device().context().resource();
  std::vector<std::uint64_t> zeroes(4096);
  Resources own;
  EXPECT_THAT(
      api::green_resource(reinterpret_cast<gcts_green>(zeroes.data()), own.get(), GCTS_RESOURCE_MP),
      Refused{Fault::bad_context});
}
