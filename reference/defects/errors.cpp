// Defects in how faulty calls are refused.
#include <algorithm>
#include <utility>

#include "defects/defect.h"

namespace greencts::reference {
namespace {

bool is_known_type(int32_t type) {
  return type == kMpResource || type == kQueueConfigResource || type == kQueueResource;
}

bool is_of_another_type(const Resource* input) {
  return input != nullptr && input->type != kMpResource;
}

// Before init

struct DEFECT(errors, query_before_init_starts_the_driver, h100,
              "A device's resource can be read before the driver is initialised.") {
  BEFORE(device_resource) { api().init(); }
};

// Queries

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

struct DEFECT(errors, unconverted_handle_is_accepted, h100,
              "A green handle that was never converted is accepted where a context is needed.") {
  void convert(Context& context) {
    api().context_from_green(&context, reinterpret_cast<Green>(context));
  }
  BEFORE(context_resource) { convert(call.context); }
  BEFORE(context_set_current) { convert(call.context); }
  BEFORE(context_push) { convert(call.context); }
};

struct DEFECT(
    errors, stream_query_answers_any_type, h100,
    "A stream's resource query answers the work-queue types, which it must refuse, with MPs.") {
  BEFORE(stream_resource) { call.type = kMpResource; }
};

struct DEFECT(errors, stream_queries_accept_null_output, h100,
              "A stream's resource and green-context queries succeed with a null output.") {
  MISREPORTS(stream_resource, kSuccess, call.resource == nullptr);
  MISREPORTS(stream_green, kSuccess, call.green == nullptr);
};

struct DEFECT(
    errors, null_stream_owner_is_unwritten_without_a_context, h100,
    "With no current context, the null stream's owner query succeeds and writes nothing.") {
  MISREPORTS(stream_green, kSuccess, call.stream == nullptr && result == kInvalidContext);
};

// Splits by count

struct DEFECT(errors, split_accepts_null_count, h100, "A split succeeds with a null group count.") {
  MISREPORTS(split_by_count, kSuccess, call.count == nullptr);
};

struct DEFECT(errors, split_calls_null_input_out_of_memory, mp64,
              "A split of a null input is said to be out of memory.") {
  MISREPORTS(split_by_count, kOutOfMemory, call.input == nullptr);
};

struct DEFECT(errors, split_takes_no_room_for_one, h100,
              "A split into an array with room for no group writes one all the same.") {
  BEFORE(split_by_count) {
    if (call.groups != nullptr && call.count != nullptr && *call.count == 0) *call.count = 1;
  }
};

struct DEFECT(errors, split_ignores_high_flag_bits, h100,
              "A split ignores unknown flags above the lowest eight bits.") {
  BEFORE(split_by_count) { call.flags &= 0xFF; }
};

struct DEFECT(errors, split_clamps_an_excessive_minimum, mp64,
              "A minimum above the input's MP count is cut down to it.") {
  BEFORE(split_by_count) {
    call.min_count = std::min<size_t>(call.min_count, mps_in(call.input).count());
  }
};

struct DEFECT(
    errors, split_makes_odd_groups, mp64,
    "An odd minimum gives groups of exactly that size, which breaks the granularity of 2.") {
  AFTER(split_by_count) {
    if (call.min_count % 2 == 0 || call.min_count == 1) return;
    for (Resource& group : groups_of(call)) {
      const MpSet kept = lowest(mps_in(&group), call.min_count);
      const MpSet rest = mps_in(call.remainder) | (mps_in(&group) & ~kept);
      set_mps(group, kept);
      Grant remainder = grant_of(&group);
      remainder.mps = rest;
      if (call.remainder != nullptr) rewrite(*call.remainder, remainder);
    }
  }
};

struct DEFECT(errors, huge_minimum_wraps_round, h100,
              "A minimum near 2^32 overflows as it is aligned, and gives the smallest groups.") {
  BEFORE(split_by_count) {
    if (call.min_count > UINT32_MAX - 7) call.min_count = 0;
  }
};

struct DEFECT(errors, splits_ignore_the_input_type, h100,
              "Both splits take an input of another type for the device's MPs.") {
  Resource device{};
  const Resource* mended(const Resource* input) {
    if (!is_of_another_type(input)) return input;
    api().device_resource(0, &device, kMpResource);
    return &device;
  }
  BEFORE(split_by_count) { call.input = mended(call.input); }
  BEFORE(split_structured) { call.input = mended(call.input); }
};

struct DEFECT(errors, split_output_can_be_split_again, h100,
              "A split by count accepts another split's output, with no context between them.") {
  Resource input{};
  BEFORE(split_by_count) {
    Grant grant = grant_of(call.input);
    if (std::exchange(grant.source, 0) == 0) return;
    rewrite(input, grant);
    call.input = &input;
  }
};

struct DEFECT(errors, split_in_place_crashes, h100,
              "A split whose result is the same object as its input crashes.") {
  BEFORE(split_by_count) {
    if (call.input != nullptr && call.input == call.groups) crash();
  }
};

struct DEFECT(errors, split_in_place_loses_mps, h100,
              "A split that writes over its input succeeds, with no MPs in that output.") {
  AFTER(split_by_count) {
    if (call.groups == nullptr) return;
    if (call.input == call.groups) call.groups->mp.count = 0;
    if (call.input == call.remainder) call.remainder->mp.count = 0;
  }
};

struct DEFECT(errors, refused_split_spoils_its_input, mp64,
              "A split that is refused as too large leaves its input empty.") {
  INSTEAD_OF(split_by_count) {
    const Result result = call.make(api());
    if (result == kInvalidResourceConfiguration) *const_cast<Resource*>(call.input) = {};
    return result;
  }
};

// Structured splits

struct DEFECT(errors, structured_split_accepts_missing_arguments, h100,
              "A structured split succeeds with no input, no requests or a count of 0.") {
  MISREPORTS(split_structured, kSuccess, call.input == nullptr || requests_of(call).empty());
};

struct DEFECT(errors, structured_split_ignores_unknown_flags, h100,
              "A structured split ignores unknown flags, both its own and a group's.") {
  BEFORE(split_structured) {
    call.flags = 0;
    for (Group& request : requests_of(call)) request.flags &= kGroupBackfill;
  }
};

struct DEFECT(
    errors, structured_split_rounds_counts_up, h100,
    "A structured split rounds up a count that is no multiple of its co-scheduled size.") {
  BEFORE(split_structured) {
    for (Group& request : requests_of(call)) {
      const uint32_t step = request.coscheduled != 0 ? request.coscheduled : 8;
      if (request.flags == 0) request.mp_count = (request.mp_count + step - 1) / step * step;
    }
  }
};

struct DEFECT(errors, structured_split_mends_coscheduling, h100,
              "A co-scheduled size that is odd or above 32 is replaced by 2.") {
  BEFORE(split_structured) {
    for (Group& request : requests_of(call)) {
      if (request.coscheduled % 2 != 0 || request.coscheduled > 32) request.coscheduled = 2;
    }
  }
};

struct DEFECT(errors, unmet_structure_is_out_of_memory, h100,
              "A structured split that cannot be met is said to be out of memory.") {
  MISREPORTS(split_structured, kOutOfMemory, result == kInvalidResourceConfiguration);
};

// Descriptors

struct DEFECT(errors, descriptor_accepts_missing_arguments, h100,
              "Making a descriptor succeeds with a null output, a null array or a count of 0.") {
  MISREPORTS(generate_desc, kSuccess, call.descriptor == nullptr || resources_of(call).empty());
};

struct DEFECT(
    errors, descriptor_accepts_an_invalid_resource, h100,
    "A descriptor can be made from a resource of an invalid type, such as an empty remainder.") {
  MISREPORTS(generate_desc, kSuccess, result == kInvalidResourceType);
};

struct DEFECT(errors, descriptor_mixes_splits, h100,
              "A descriptor accepts groups of different splits.") {
  MISREPORTS(generate_desc, kSuccess,
             resources_of(call).size() > 1 && call.resources[1].type == kMpResource &&
                 grant_of(&call.resources[0]).device == grant_of(&call.resources[1]).device &&
                 grant_of(&call.resources[0]).source != grant_of(&call.resources[1]).source);
};

struct DEFECT(errors, descriptor_mixes_devices, h100,
              "A descriptor accepts resources of different devices.") {
  static int32_t device_of(const Resource& it) {
    return it.type == kQueueConfigResource ? it.queues.device : grant_of(&it).device;
  }
  MISREPORTS(generate_desc, kSuccess,
             resources_of(call).size() > 1 &&
                 device_of(call.resources[0]) != device_of(call.resources[1]));
};

struct DEFECT(errors, descriptor_mixes_alignments, h100,
              "A descriptor accepts groups with different co-scheduled alignments.") {
  void alter(Profile& profile) override { profile.rules.equal_alignments = false; }
};

struct DEFECT(errors, repeated_group_counts_twice, h100,
              "A descriptor that lists a group twice gives a context of twice its MPs.") {
  Resource doubled{};
  BEFORE(generate_desc) {
    if (resources_of(call).size() != 2) return;
    const MpSet mps = mps_in(call.resources);
    if (mps.none() || mps != mps_in(&call.resources[1])) return;
    doubled = call.resources[0];
    set_mps(doubled, mps | lowest(whole_device() & ~mps, mps.count()));
    call = {call.descriptor, &doubled, 1};
  }
};

struct DEFECT(errors, unknown_queue_scope_means_shared, h100,
              "A work-queue configuration of an unknown scope is taken for a shared one.") {
  BEFORE(generate_desc) {
    for (Resource& it : resources_of(call)) {
      if (it.type == kQueueConfigResource && it.queues.scope > kQueuesBalanced)
        it.queues.scope = kQueuesShared;
    }
  }
};

// Contexts

struct DEFECT(errors, create_accepts_null_arguments, h100,
              "Create succeeds with a null output or a null descriptor.") {
  MISREPORTS(green_create, kSuccess, call.green == nullptr || call.descriptor == nullptr);
};

struct DEFECT(errors, create_does_not_need_its_flag, h100,
              "Create accepts flags of 0, though the default-stream flag is required.") {
  void alter(Profile& profile) override { profile.rules.create_flags.push_back(0); }
};

struct DEFECT(errors, create_ignores_unknown_flags, h100, "Create ignores unknown flags.") {
  BEFORE(green_create) { call.flags &= kGreenDefaultStream; }
};

struct DEFECT(errors, create_misnames_a_bad_device, mp64,
              "Create on a device that does not exist is said to be out of memory.") {
  MISREPORTS(green_create, kOutOfMemory, call.device < 0 || call.device >= profile().devices);
};

struct DEFECT(errors, create_accepts_another_devices_descriptor, mp64,
              "Create accepts a descriptor that was made for another device.") {
  INSTEAD_OF(green_create) {
    const Result result = call.make(api());
    if (result != kInvalidDevice || (call.device != 0 && call.device != 1)) return result;
    call.device = 1 - call.device;
    return call.make(api());
  }
};

struct DEFECT(errors, destroy_accepts_null, h100, "Destroying a null context succeeds.") {
  MISREPORTS(green_destroy, kSuccess, call.green == nullptr);
};

struct DEFECT(errors, conversion_accepts_null_arguments, h100,
              "Conversion to a context succeeds with a null output or a null green context.") {
  MISREPORTS(context_from_green, kSuccess, call.context == nullptr || call.green == nullptr);
};

struct DEFECT(
    errors, id_query_accepts_null_arguments, h100,
    "The id query succeeds with a null output, or with no green context given or current.") {
  MISREPORTS(green_id, kSuccess, call.id == nullptr || call.green == nullptr);
};

struct DEFECT(errors, context_device_query_accepts_null_arguments, h100,
              "A context's device query succeeds with a null context or a null output.") {
  MISREPORTS(green_device, kSuccess, call.green == nullptr || call.device == nullptr);
};

struct DEFECT(errors, synchronise_takes_null_for_the_device, h100,
              "Synchronising a null green context synchronises the current context.") {
  INSTEAD_OF(green_synchronize) {
    return call.green == nullptr ? api().context_synchronize() : call.make(api());
  }
};

// Streams and events

struct DEFECT(errors, stream_create_accepts_null_output, h100,
              "Creating a green stream succeeds with a null output.") {
  MISREPORTS(green_stream_create, kSuccess, call.stream == nullptr);
};

struct DEFECT(errors, null_context_gives_a_plain_stream, mp64,
              "Creating a green stream in a null context gives a plain stream.") {
  INSTEAD_OF(green_stream_create) {
    return call.green == nullptr ? api().stream_create(call.stream, call.flags, call.priority)
                                 : call.make(api());
  }
};

struct DEFECT(errors, stream_create_ignores_its_flags, h100,
              "Creating a green stream accepts any flags, 0 and unknown ones among them.") {
  BEFORE(green_stream_create) { call.flags = kStreamNonBlocking; }
};

struct DEFECT(errors, refusal_poisons_the_context, h100,
              "Once a stream's creation has been refused, the context creates no more streams.") {
  Green poisoned = nullptr;
  INSTEAD_OF(green_stream_create) {
    if (call.green != nullptr && call.green == poisoned) return kIllegalState;
    const Result result = call.make(api());
    if (result == kInvalidValue) poisoned = call.green;
    return result;
  }
};

struct DEFECT(errors, record_accepts_null_arguments, h100,
              "A context's record succeeds with a null context or a null event.") {
  MISREPORTS(green_record_event, kSuccess, call.green == nullptr || call.event == nullptr);
};

struct DEFECT(errors, record_accepts_another_devices_event, h100,
              "A context's record accepts an event of another device.") {
  MISREPORTS(green_record_event, kSuccess,
             result == kInvalidHandle && api().event_query(call.event) != kInvalidHandle);
};

struct DEFECT(errors, wait_accepts_a_null_context, mp64,
              "A context's wait succeeds with a null context.") {
  MISREPORTS(green_wait_event, kSuccess, call.green == nullptr);
};

struct DEFECT(errors, wait_swaps_its_codes, h100,
              "A context's wait calls a bad context a bad handle, and a bad event a bad context.") {
  MISREPORTS(green_wait_event, result == kInvalidHandle ? kInvalidContext : kInvalidHandle,
             result == kInvalidHandle || result == kInvalidContext);
};

// Structured splits that find too little

struct DEFECT(errors, real_split_may_discover_nothing, h100,
              "A real split whose last group discovers no MPs succeeds, with an invalid group.") {
  INSTEAD_OF(split_structured) {
    const Result result = call.make(api());
    if (result != kInvalidResourceConfiguration || call.groups == nullptr) return result;
    const uint32_t last = call.count - 1;
    if (call.requests[last].mp_count != 0) return result;
    split_structured_call dry_run = call;
    dry_run.groups = nullptr;
    if (dry_run.make(api()) != kSuccess) return result;
    call.groups[last] = {};
    call.count = last;
    return last > 0 ? call.make(api()) : kSuccess;
  }
};

struct DEFECT(errors, backfill_excuses_too_small_a_group, h100,
              "With the backfill flag, a group smaller than its co-scheduled size is accepted.") {
  BEFORE(split_structured) {
    for (Group& request : requests_of(call)) {
      const auto unit = request.coscheduled != 0 ? request.coscheduled : profile().alignment;
      if (request.flags == kGroupBackfill && request.mp_count != 0 && request.mp_count < unit) {
        request.coscheduled = 2;
      }
    }
  }
};

}  // namespace
}  // namespace greencts::reference
