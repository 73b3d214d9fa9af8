// A record and a wait through the other handles: the primary context's, a converted one, and the
// device's own execution context.
#include "calls.h"
#include "fixtures/capture_conflict.h"

namespace {

using BoundCall = std::function<Result(gcts_event)>;

struct Handle {
  const char* name;
  BoundCall record;
  BoundCall wait;
  std::function<Stream()> new_stream;
};

using HandleCheck = void (*)(const Handle&);

Handle ordinary(const char* name, gcts_context context, std::function<Stream()> new_stream) {
  return {name, std::bind_front(api::context_record_event, context),
          std::bind_front(api::context_wait_event, context), std::move(new_stream)};
}

Handle primary() {
  return ordinary("primary", current_context(), [] { return plain_stream(); });
}

void on_ordinary_handles(HandleCheck check) {
  const Green green = device().context();
  for (const Handle& handle :
       {primary(), ordinary("converted", green.as_context(), [&] { return green.new_stream(); })}) {
    const Point point{handle.name};
    check(handle);
  }
}

void on_the_devices_context(HandleCheck check) {
  gcts_green context = nullptr;
  set_up(api::device_context(&context, device().index()));
  check({"the device's", std::bind_front(api::green_record_event, context),
         std::bind_front(api::green_wait_event, context), [] { return plain_stream(); }});
}

// The control: both calls work.
Event recorded_by(const Handle& handle) {
  Event event = new_event();
  set_up(handle.record(event));
  set_up(handle.wait(event));
  return event;
}

void expect_null_event_refused(const Handle& handle) {
  recorded_by(handle);
  for (const auto& [name, call] : {std::pair{"record", handle.record}, {"wait", handle.wait}}) {
    const Point point{name};
    EXPECT_THAT(call(nullptr), Refused{Fault::bad_handle});
  }
}

void call_during_capture(const char* name, gcts_stream stream,
                         const std::function<Result()>& call) {
  const Point point{name};
  const Capture capture{stream};
  launch(spin_kernel(1, 1us), stream);
  expect_conflict(call(), {&capture, 1});
}

void expect_conflicts_with(const Handle& handle, gcts_stream capturing) {
  const Event event = recorded_by(handle);
  call_during_capture("record", capturing, [&] { return handle.record(event); });
  call_during_capture("wait", capturing, [&] { return handle.wait(event); });
}

void expect_own_capture_conflicts(const Handle& handle) {
  expect_conflicts_with(handle, handle.new_stream());
}

// The capture is in a context of its own, so that the event alone is at fault.
void expect_captured_event_conflicts(const Handle& handle) {
  Green elsewhere{device().small_groups(2).groups[1]};
  gcts_stream stream = elsewhere.stream();
  recorded_by(handle);
  call_during_capture("wait", stream, [&] { return handle.wait(record_on(stream)); });
}

}  // namespace

GREENCTS_CASE(errors, ordinary_record_and_wait_null_event, Promise::errors,
              "The record and wait of the primary or a converted context refuse a null event.",
              Feature::context_events) {
  on_ordinary_handles(expect_null_event_refused);
}

GREENCTS_CASE(errors, ordinary_record_and_wait_null_context, Promise::errors,
              "An ordinary context's record and wait refuse a null context.",
              Feature::context_events) {
  const Event event = recorded_by(primary());
  for (const auto& call : {api::context_record_event, api::context_wait_event}) {
    const Point point{call.row().name};
    EXPECT_THAT(call(nullptr, event), Refused{Fault::bad_context});
  }
}

GREENCTS_CASE(errors, ordinary_record_event_of_another_device, Promise::errors,
              "The record of the primary or a converted context refuses another device's event.",
              Feature::context_events, Needs::two_devices) {
  on_ordinary_handles([](const Handle& handle) {
    recorded_by(handle);
    const Event foreign = (OnOtherDevice{}, new_event());
    EXPECT_THAT(handle.record(foreign), Refused{Fault::bad_handle});
  });
}

GREENCTS_CASE(errors, ordinary_record_and_wait_during_capture, Promise::errors,
              "The record and wait of the primary or a converted context are refused while its "
              "stream captures, and break that capture.",
              Level::observe, Feature::context_events, Feature::graphs) {
  on_ordinary_handles(expect_own_capture_conflicts);
}

GREENCTS_CASE(errors, ordinary_wait_for_a_captured_event, Promise::errors,
              "The wait of the primary or a converted context refuses an event that is part of a "
              "capture, and breaks that capture.",
              Level::observe, Feature::context_events, Feature::graphs, Feature::stream_events) {
  on_ordinary_handles(expect_captured_event_conflicts);
}

GREENCTS_CASE(errors, primary_record_and_wait_during_a_green_capture, Promise::errors,
              "The primary context's record and wait are refused while a green stream captures, "
              "and break that capture.",
              Level::observe, Feature::context_events, Feature::graphs, Trait::own_process) {
  expect_conflicts_with(primary(), device().context().stream());
}

GREENCTS_CASE(errors, device_context_null_event, Promise::errors,
              "The record and wait of the device's own context refuse a null event.",
              Feature::device_context) {
  on_the_devices_context(expect_null_event_refused);
}

GREENCTS_CASE(errors, device_context_during_capture, Promise::errors,
              "The record and wait of the device's own context are refused while a plain stream "
              "captures, and break that capture.",
              Level::observe, Feature::device_context, Feature::graphs) {
  on_the_devices_context(expect_own_capture_conflicts);
}

GREENCTS_CASE(errors, device_context_waits_for_a_captured_event, Promise::errors,
              "The wait of the device's own context refuses an event that is part of a capture, "
              "and breaks that capture.",
              Level::observe, Feature::device_context, Feature::graphs, Feature::stream_events) {
  on_the_devices_context(expect_captured_event_conflicts);
}

GREENCTS_CASE(errors, device_context_faulty_arguments, Promise::errors,
              "The query for the device's own context refuses a null output, and an absent device.",
              Feature::device_context) {
  gcts_green context = nullptr;
  set_up(api::device_context(&context, device().index()));
  EXPECT_THAT(api::device_context(nullptr, device().index()), Refused{Fault::bad_value});
  for (const std::int32_t index : absent_devices()) {
    const Point point{name_of_absent(index)};
    EXPECT_THAT(api::device_context(&context, index), Refused{Fault::bad_device});
  }
}
