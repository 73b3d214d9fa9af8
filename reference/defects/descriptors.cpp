// Defects in descriptors, and in the work-queue resources that they take.
#include "defects/defect.h"

namespace greencts::reference {
namespace {

struct DEFECT(api, descriptor_keeps_two_resources, h100,
              "A descriptor keeps its first two resources, and drops any others in silence.") {
  AFTER(generate_desc) {
    if (call.count > 2) api().generate_desc(call.descriptor, call.resources, 2);
  }
};

struct DEFECT(api, descriptor_refuses_unequal_parts, h100,
              "A descriptor refuses a group together with a remainder of another size.") {
  ANSWERS(generate_desc, kInvalidResourceConfiguration,
          resources_of(call).size() > 1 && call.resources[call.count - 1].type == kMpResource &&
              call.resources[0].type == kMpResource &&
              call.resources[0].mp.count != call.resources[call.count - 1].mp.count);
};

struct DEFECT(api, descriptors_share_their_storage, h100,
              "Each new descriptor overwrites the earlier ones.") {
  Descriptor newest = nullptr;
  AFTER(generate_desc) { newest = *call.descriptor; }
  BEFORE(green_create) {
    if (call.descriptor != nullptr && call.descriptor < newest) call.descriptor = newest;
  }
};

struct DEFECT(api, context_forgets_its_queue_limit, h100,
              "A context reports the device's work-queue limit, and not its own.") {
  AFTER(green_resource) {
    if (call.type == kQueueConfigResource) call.resource->queues.limit = profile().hardware_queues;
  }
};

struct DEFECT(api, queue_limit_ignores_connections, h100,
              "The device's work-queue limit is 8, whatever CUDA_DEVICE_MAX_CONNECTIONS says.") {
  void alter(Profile& profile) override { profile.rules.queue_count_variable = nullptr; }
};

struct DEFECT(
    api, device_queue_config_is_balanced, h100,
    "The device's work-queue configuration has the balanced scope, and not the shared one.") {
  AFTER(device_resource) {
    if (call.type == kQueueConfigResource) call.resource->queues.scope = kQueuesBalanced;
  }
};

struct DEFECT(api, large_queue_limit_is_refused, h100,
              "A work-queue limit above the device's is refused, though the documents allow it.") {
  INSTEAD_OF(generate_desc) {
    for (const Resource& resource : resources_of(call)) {
      if (resource.type == kQueueConfigResource && resource.queues.limit > 8) return kInvalidValue;
    }
    return call.make(api());
  }
};

struct DEFECT(api, queue_configuration_must_come_last, h100,
              "A descriptor refuses a work-queue configuration that is listed before its MPs.") {
  ANSWERS(generate_desc, kInvalidResourceType,
          resources_of(call).size() > 1 && call.resources[0].type == kQueueConfigResource &&
              call.resources[1].type == kMpResource);
};

struct DEFECT(api, existing_queues_cannot_be_reused, h100,
              "A descriptor refuses a work-queue resource that came from a context.") {
  INSTEAD_OF(generate_desc) {
    for (const Resource& resource : resources_of(call)) {
      if (resource.type == kQueueResource) return kInvalidResourceType;
    }
    return call.make(api());
  }
};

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

struct DEFECT(isolation, union_runs_on_its_first_group, h100,
              "A context made of several groups reports them all, and runs on the first alone.") {
  MpSet first;
  MpSet all;
  AFTER(generate_desc) {
    if (call.count < 2 || call.resources[0].type != kMpResource) return;
    first = all = mps_in(call.resources);
    for (const Resource& resource : resources_of(call)) all |= mps_in(&resource);
  }
  MpSet place(const Job& /*job*/, const MpSet& mps) override { return mps == all ? first : mps; }
};

struct DEFECT(isolation, shared_queues_displace_the_mps, h100,
              "A descriptor that ends with a shared work-queue configuration forgets its MPs.") {
  BEFORE(generate_desc) {
    if (resources_of(call).size() != 2) return;
    Resource& last = call.resources[1];
    if (last.type == kQueueConfigResource && last.queues.scope == kQueuesShared)
      call = {call.descriptor, &last, 1};
  }
};

struct DEFECT(isolation, mps_after_a_queue_resource_are_dropped, h100,
              "A descriptor that lists its work queues before its MPs gives the whole device.") {
  AFTER(generate_desc) {
    if (call.resources[0].type != kMpResource) {
      api().generate_desc(call.descriptor, call.resources, 1);
    }
  }
};

}  // namespace
}  // namespace greencts::reference
