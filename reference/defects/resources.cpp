// Defects in the queries for a device's, a context's or a stream's resource.
#include "defects/defect.h"

namespace greencts::reference {
namespace {

bool is_known_type(int32_t type) {
  return type == kMpResource || type == kQueueConfigResource || type == kQueueResource;
}

struct DEFECT(api, device_resource_holds_back_mps, s5000,
              "The device's resource leaves out two MPs that the device has.") {
  AFTER(device_resource) { set_mps(*call.resource, mps_in(call.resource) >> 2); }
};

struct DEFECT(api, second_device_gives_first_resource, h100,
              "Every valid device is answered with the resources of device 0.") {
  BEFORE(device_resource) {
    if (call.device == 1) call.device = 0;
  }
};

struct DEFECT(
    api, device_reports_too_small_a_minimum, h100,
    "The device's resource gives a minimum partition of 2, which no plain split can make.") {
  AFTER(device_resource) {
    if (call.type == kMpResource) restate(*call.resource, &Grant::min_partition, 2);
  }
};

struct DEFECT(
    api, device_resource_shrinks, h100,
    "The device's resource leaves out the MPs of a small green context while that lives.") {
  AFTER(device_resource) {
    const MpSet taken = mps_of(newest_green());
    if (taken.count() <= 16) set_mps(*call.resource, mps_in(call.resource) & ~taken);
  }
};

struct DEFECT(api, device_query_needs_a_current_context, h100,
              "The device's resource query fails on a thread that has no current context.") {
  int32_t device = 0;
  ANSWERS(device_resource, kInvalidContext, api().context_device(&device) == kInvalidContext);
};

struct DEFECT(
    api, green_query_writes_a_larger_struct, h100,
    "A context's resource query writes a later version's struct, which is a word longer.") {
  AFTER(green_resource) { call.resource[1].type = kNoResource; }
};

struct DEFECT(api, green_resource_is_the_newest_contexts, mp64,
              "A context's resource is that of the context that was created last.") {
  AFTER(green_resource) { api().green_resource(newest_green(), call.resource, call.type); }
};

struct DEFECT(api, green_resource_rounds_down, h100,
              "A context whose MP count is no multiple of 8 reports the multiple below it.") {
  AFTER(green_resource) {
    const MpSet mps = mps_in(call.resource);
    if (mps.count() > 8) set_mps(*call.resource, lowest(mps, mps.count() / 8 * 8));
  }
};

struct DEFECT(api, converted_context_reports_the_device, h100,
              "A context converted from a green one reports all of the device's MPs.") {
  AFTER(context_resource) { set_mps(*call.resource, whole_device()); }
};

struct DEFECT(api, primary_resource_shrinks, h100,
              "The primary context's resource leaves out the MPs of the newest green context.") {
  AFTER(context_resource) {
    const MpSet mps = mps_in(call.resource);
    if (mps == whole_device()) set_mps(*call.resource, mps & ~mps_of(newest_green()));
  }
};

struct DEFECT(api, stream_resource_follows_current_context, h100,
              "A stream's resource is that of the current context, and not of the stream's own.") {
  AFTER(stream_resource) { api().stream_resource(nullptr, call.resource, call.type); }
};

struct DEFECT(
    api, plain_stream_resource_rounds_down, h100,
    "A plain stream's resource is the device's MP count rounded down to a multiple of 8.") {
  AFTER(stream_resource) {
    const MpSet mps = mps_in(call.resource);
    if (owner_of(call.stream) == nullptr) set_mps(*call.resource, lowest(mps, mps.count() / 8 * 8));
  }
};

struct DEFECT(api, primary_context_has_no_queues, h100,
              "The primary context's resource query knows only MPs.") {
  ANSWERS(context_resource, kInvalidResourceType,
          call.type == kQueueConfigResource || call.type == kQueueResource);
};

struct DEFECT(errors, query_before_init_starts_the_driver, h100,
              "A device's resource can be read before the driver is initialised.") {
  BEFORE(device_resource) { api().init(); }
};

struct DEFECT(errors, device_query_accepts_null_output, h100,
              "The device's resource query succeeds with a null output.") {
  MISREPORTS(device_resource, kSuccess, call.resource == nullptr);
};

struct DEFECT(errors, negative_device_means_the_first, mp64,
              "The resource query takes a negative device for device 0.") {
  BEFORE(device_resource) {
    if (call.device < 0) call.device = 0;
  }
};

struct DEFECT(errors, device_check_is_off_by_one, h100,
              "The resource query accepts the device one past the last.") {
  BEFORE(device_resource) {
    if (call.device == profile().devices) --call.device;
  }
};

struct DEFECT(errors, device_query_ignores_unknown_type, h100,
              "The device's resource query answers an unknown type with the MP resource.") {
  BEFORE(device_resource) {
    if (!is_known_type(call.type)) call.type = kMpResource;
  }
};

struct DEFECT(errors, musa_answers_for_work_queues, mp64,
              "A driver with no work-queue resources answers a query for one with its MPs.") {
  BEFORE(device_resource) {
    if (is_known_type(call.type)) call.type = kMpResource;
  }
};

struct DEFECT(errors, green_query_takes_null_for_the_device, h100,
              "A null green context's resource is the device's.") {
  INSTEAD_OF(green_resource) {
    return call.green == nullptr ? api().device_resource(0, call.resource, call.type)
                                 : call.make(api());
  }
};

struct DEFECT(errors, green_query_trusts_any_pointer, mp64,
              "A context's resource query succeeds on a pointer that never was a context.") {
  MISREPORTS(green_resource, kSuccess,
             result == kInvalidContext && call.green != nullptr && !is_destroyed(call.green));
};

struct DEFECT(
    errors, green_query_has_wrong_codes, h100,
    "A green context's resource query calls a null output or a bad type an invalid context.") {
  MISREPORTS(green_resource, kInvalidContext,
             call.resource == nullptr || !is_known_type(call.type));
};

struct DEFECT(errors, context_query_has_one_code, h100,
              "A context's resource query gives an unknown error for every fault.") {
  MISREPORTS(context_resource, kUnknownError, result != kNotInitialized);
};

struct DEFECT(
    errors, stream_query_answers_any_type, h100,
    "A stream's resource query answers the work-queue types, which it must refuse, with MPs.") {
  BEFORE(stream_resource) { call.type = kMpResource; }
};

struct DEFECT(api, context_states_the_devices_alignment, h100,
              "A green context's resource has the device's alignment in place of its own.") {
  AFTER(green_resource) {
    if (call.type == kMpResource) restate(*call.resource, &Grant::alignment, profile().alignment);
  }
};

}  // namespace
}  // namespace greencts::reference
