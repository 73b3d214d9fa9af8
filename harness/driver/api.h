// The adapter's functions, traced. Cases call these directly to test one call, faults included.
#pragma once

#include <greencts/adapter.h>

#include "driver/result.h"
#include "driver/trace.h"

// clang-format off
#define GREENCTS_API_FUNCTIONS(X) \
  X(init) X(device_count) X(device_properties) X(attach) X(device_resource) X(green_resource) \
  X(context_resource) X(stream_resource) X(split_by_count) X(split_structured) X(generate_desc) \
  X(green_create) X(green_destroy) X(green_id) X(green_device) X(green_stream_create) \
  X(green_record_event) X(green_wait_event) X(green_synchronize) X(stream_green) \
  X(context_from_green) X(primary_retain) X(primary_release) X(primary_active) \
  X(context_get_current) X(context_set_current) X(context_push) X(context_pop) X(context_device) \
  X(stream_context) X(context_synchronize) X(priority_range) X(stream_create) X(stream_destroy) \
  X(stream_query) X(stream_synchronize) X(stream_wait_event) X(stream_priority) X(stream_flags) \
  X(host_function) X(event_create) X(event_destroy) X(event_record) X(event_query) \
  X(event_synchronize) X(event_elapsed) X(memory_allocate) X(memory_free) X(memory_info) \
  X(pinned_allocate) X(pinned_free) X(copy_to_device) X(copy_to_host) X(memory_fill) \
  X(stream_allocate) X(stream_free) X(launch) X(launch_through_runtime) X(blocks_per_mp) \
  X(max_cluster_size) X(capture_begin) X(capture_end) X(capture_status) X(graph_destroy) \
  X(graph_instantiate) X(graph_launch) X(graph_exec_destroy)
// clang-format on

namespace greencts {

// What the loaded adapter filled in.
const gcts_driver& driver();

template <class Pointer>
class Function;

template <class... Parameters>
class Function<gcts_raw (*)(Parameters...)> {
 public:
  using Member = gcts_raw (*gcts_driver::*)(Parameters...);

  constexpr Function(const char* name, Member member) : name_{name}, member_{member} {}

  bool offered() const { return driver().*member_ != nullptr; }

  Result operator()(Parameters... arguments) const {
    const auto ticket = trace::enter(name_, {trace::value_of(arguments)...});
    Result result{name_, GCTS_NOT_SUPPORTED, 0, !offered()};
    trace::Value output;
    if (!result.missing) {
      result.raw = (driver().*member_)(arguments...);
      result.code = driver().portable_code(result.raw);
      if (result.ok()) (trace::note_output(arguments, output), ...);
    }
    trace::leave(ticket, result, output);
    return result;
  }

 private:
  const char* name_;
  Member member_;
};

namespace api {
// NOLINTBEGIN(bugprone-macro-parentheses): a declarator cannot be parenthesised.
#define GREENCTS_DECLARE(name) \
  inline constexpr Function<decltype(gcts_driver::name)> name{#name, &gcts_driver::name};
// NOLINTEND(bugprone-macro-parentheses)
GREENCTS_API_FUNCTIONS(GREENCTS_DECLARE)
#undef GREENCTS_DECLARE
}  // namespace api

}  // namespace greencts
