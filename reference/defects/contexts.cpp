// Defects in creating, converting and asking about a green context.
#include "defects/defect.h"

namespace greencts::reference {
namespace {

struct DEFECT(api, largest_context_is_refused, mp64,
              "A context of 64 MPs, the documented most, is refused.") {
  void alter(Profile& profile) override { profile.rules.max_context_mps = 62; }
};

struct DEFECT(api, smallest_partition_is_four, mp64,
              "No group has fewer than 4 MPs, though the documented least is 2.") {
  void alter(Profile& profile) override { profile.min_partition = 4; }
};

struct DEFECT(api, only_sixteen_contexts_can_live, mp64,
              "A seventeenth live context is refused, though its MPs are free.") {
  ANSWERS(green_create, kOutOfMemory, api().greens().size() >= 16);
};

struct DEFECT(api, guides_flags_are_refused, mp64,
              "Create and stream create refuse the flags of 0 that the MUSA guide passes.") {
  void alter(Profile& profile) override {
    profile.rules.create_flags = {kGreenDefaultStream};
    profile.rules.green_stream_flags = {kStreamNonBlocking};
  }
};

struct DEFECT(api, create_changes_the_current_context, h100,
              "Create makes the primary context current, whatever was current before.") {
  AFTER(green_create) {
    Context primary = nullptr;
    api().primary_retain(&primary, call.device);
    api().context_set_current(primary);
    api().primary_release(call.device);
  }
};

struct DEFECT(api, conversion_makes_the_context_current, h100,
              "Converting a green context also makes it current.") {
  AFTER(context_from_green) { api().context_set_current(*call.context); }
};

struct DEFECT(
    api, current_green_context_leaks_to_other_threads, h100,
    "A green context that one thread sets current is current on the threads that have none.") {
  Context shared = nullptr;
  AFTER(context_set_current) { shared = current_green() != nullptr ? call.context : nullptr; }
  AFTER(context_get_current) {
    if (*call.context == nullptr) *call.context = shared;
  }
};

struct DEFECT(
    api, pop_returns_the_context_beneath, h100,
    "Popping a green context gives the context beneath it, and not the one that was popped.") {
  AFTER(context_pop) { api().context_get_current(call.context); }
};

struct DEFECT(api, green_context_is_always_on_device_zero, h100,
              "A green context on the second device says that it is on the first.") {
  AFTER(green_device) { *call.device = 0; }
  AFTER(context_device) {
    if (current_green() != nullptr) *call.device = 0;
  }
};

struct DEFECT(
    api, id_is_a_slot_number, h100,
    "A context's id is its place among the live ones, so a later context gets it again.") {
  AFTER(green_id) {
    const Green wanted = call.green != nullptr ? call.green : current_green();
    *call.id = 0;
    for (const Green green : api().greens()) *call.id += green <= wanted ? 1 : 0;
  }
};

struct DEFECT(
    api, id_of_null_is_the_newest_contexts, h100,
    "The id of a null context is the newest green context's, and not the current one's.") {
  AFTER(green_id) {
    if (call.green == nullptr) api().green_id(newest_green(), call.id);
  }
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

struct DEFECT(lifecycle, create_needs_a_current_context, h100,
              "Create fails on a thread that has no current context.") {
  int32_t device = 0;
  ANSWERS(green_create, kInvalidContext, api().context_device(&device) == kInvalidContext);
};

struct DEFECT(api, create_still_needs_its_flag, domains,
              "Create refuses flags 0, as it did before CUDA 13.3.") {
  ANSWERS(green_create, kInvalidValue, call.flags == 0);
};

struct DEFECT(isolation, zero_flags_skip_the_mask, domains,
              "A context that is created with flags 0 runs on the whole device.") {
  Green unmasked = nullptr;
  AFTER(green_create) { unmasked = call.flags == 0 ? *call.green : nullptr; }
  BEFORE(launch) {
    if (unmasked != nullptr && owner_of(call.stream) == unmasked) tag(call);
  }
  MpSet place(const Job& job, const MpSet& mps) override {
    return is_tagged(job) ? whole_device() : mps;
  }
};

}  // namespace
}  // namespace greencts::reference
