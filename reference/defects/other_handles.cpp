// Faults of the primary context's handles, of converted ones, and of what is current.
#include "core/objects.h"
#include "defects/defect.h"

namespace greencts::reference {
namespace {

bool is_the_devices(Green green) { return serial_of(green, Kind::kPrimaryAsGreen) != 0; }

struct DEFECT(api, converted_id_is_the_primarys, h100,
              "A converted context has the id of the primary context.") {
  BEFORE(context_id) {
    if (is_converted(call.context)) api().stream_contexts(nullptr, &call.context, nullptr);
  }
};

struct DEFECT(api, device_context_is_per_thread, runtime,
              "Any thread but the first gets a null handle for the device's own context.") {
  AFTER(device_context) {
    if (!on_first_thread()) *call.green = nullptr;
  }
};

struct DEFECT(api, device_context_is_the_newest_green, runtime,
              "Calls on the device's own context answer for the newest green context.") {
  void redirect(Green& green) {
    if (is_the_devices(green) && newest_green() != nullptr) green = newest_green();
  }
  BEFORE(green_id) { redirect(call.green); }
  BEFORE(green_resource) { redirect(call.green); }
  BEFORE(green_stream_create) { redirect(call.green); }
};

struct DEFECT(api, device_context_is_on_the_first_device, runtime,
              "Every device's own context says that it is on device 0.") {
  AFTER(green_device) {
    if (is_the_devices(call.green)) *call.device = 0;
  }
};

struct DEFECT(api, device_context_accepts_a_destroy, runtime,
              "Destroying the device's own context succeeds.") {
  ANSWERS(green_destroy, kSuccess, is_the_devices(call.green));
};

struct DEFECT(errors, device_context_checks_nothing, runtime,
              "The device's own context accepts a null event, and its query a null output.") {
  MISREPORTS(green_wait_event, kSuccess, is_the_devices(call.green) && call.event == nullptr);
  MISREPORTS(device_context, kSuccess, call.green == nullptr);
};

struct DEFECT(errors, device_context_ignores_captures, runtime,
              "A wait of the device's own context that conflicts with a capture succeeds.") {
  MISREPORTS(green_wait_event, kSuccess,
             is_the_devices(call.green) && result == kCaptureUnsupported);
};

struct DEFECT(errors, ordinary_wait_never_fails, h100,
              "The wait of an ordinary context answers success in place of any refusal.") {
  MISREPORTS(context_wait_event, kSuccess, true);
};

struct DEFECT(errors, ordinary_record_takes_any_event, h100,
              "The record of an ordinary context accepts another device's event.") {
  MISREPORTS(context_record_event, kSuccess, result == kInvalidHandle && call.event != nullptr);
};

struct DEFECT(api, stream_under_a_green_context_never_blocks, h100,
              "A stream that is made while a green context is current is always non-blocking.") {
  BEFORE(stream_create) {
    if (current_green() != nullptr) call.flags = kStreamNonBlocking;
  }
};

struct DEFECT(api, set_current_pushes_a_green_context, h100,
              "Setting a converted context current pushes it, and keeps the one beneath.") {
  INSTEAD_OF(context_set_current) {
    return is_converted(call.context) ? api().context_push(call.context) : call.make(api());
  }
};

struct DEFECT(api, record_needs_a_current_context, h100,
              "A green context's record is refused on a thread with no current context.") {
  ANSWERS(green_record_event, kInvalidContext, api().priority_range(nullptr, nullptr) != kSuccess);
};

struct DEFECT(api, destroy_unsets_the_current_green, h100,
              "Destroying a green context makes the primary one current in place of any other.") {
  AFTER(green_destroy) {
    Context primary = nullptr;
    if (current_green() == nullptr) return;
    api().stream_contexts(nullptr, &primary, nullptr);
    api().context_set_current(primary);
  }
};

struct DEFECT(api, stream_reports_the_current_primary, h100,
              "A stream reports the primary context of the current device, and not of its own.") {
  AFTER(stream_contexts) { api().stream_contexts(nullptr, call.context, nullptr); }
};

struct DEFECT(events, converted_wait_blocks_the_host, h100,
              "An ordinary context's wait is done by blocking the calling thread.") {
  AFTER(context_wait_event) { api().event_synchronize(call.event); }
};

struct DEFECT(events, null_handle_synchronizes_nothing, h100,
              "Synchronising a null handle returns at once.") {
  ANSWERS(context_synchronize_named, kSuccess, call.context == nullptr);
};

struct DEFECT(events, green_null_streams_are_one, h100,
              "A kernel on a green context's null stream waits for the last on any other's.") {
  Event last = nullptr;
  INSTEAD_OF(launch) {
    if (call.stream != nullptr || current_green() == nullptr || is_capturing(nullptr)) {
      return call.make(api());
    }
    if (last == nullptr) api().event_create(&last, kEventNoTiming);
    api().stream_wait_event(nullptr, last);
    const Result result = call.make(api());
    api().event_record(last, nullptr);
    return result;
  }
};

struct DEFECT(isolation, device_resource_is_the_current_partition, h100,
              "While a green context is current, the device's resource is that context's.") {
  AFTER(device_resource) {
    if (current_green() != nullptr) api().green_resource(current_green(), call.resource, call.type);
  }
};

struct DEFECT(isolation, cluster_count_ignores_the_stream, h100,
              "The count of active clusters is the current context's, whatever the stream.") {
  AFTER(max_active_clusters) { api().max_active_clusters(call.kernel, nullptr, call.count); }
};

struct DEFECT(lifecycle, events_die_with_the_current_green, h100,
              "Events that were made while a green context was current are destroyed with it.") {
  std::map<Event, Green> makers;
  AFTER(event_create) {
    if (current_green() != nullptr) makers[*call.event] = current_green();
  }
  AFTER(green_destroy) {
    std::erase_if(makers, [&](const auto& entry) {
      if (entry.second == call.green) api().event_destroy(entry.first);
      return entry.second == call.green;
    });
  }
};

}  // namespace
}  // namespace greencts::reference
