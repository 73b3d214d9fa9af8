// Defects in what valid calls answer.
#include <algorithm>
#include <utility>

#include "defects/defect.h"

namespace greencts::reference {
namespace {

// Resources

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
    Grant grant = grant_of(call.resource);
    grant.min_partition = 2;
    if (call.type == kMpResource) rewrite(*call.resource, grant);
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

// Splits by count

struct DEFECT(api, split_rounds_minimum_down, h100,
              "A minimum between two multiples of the alignment is rounded down, not up.") {
  BEFORE(split_by_count) {
    if (call.flags == 0 && call.min_count < 128) call.min_count -= call.min_count % 8;
  }
};

struct DEFECT(api, last_group_takes_the_remainder, s5000,
              "A remainder smaller than a group is added to the last of several groups.") {
  AFTER(split_by_count) {
    const auto groups = groups_of(call);
    const MpSet rest = mps_in(call.remainder);
    if (groups.size() < 2 || rest.none() || rest.count() >= groups.back().mp.count) return;
    set_mps(groups.back(), mps_in(&groups.back()) | rest);
    *call.remainder = {};
  }
};

struct DEFECT(
    api, spare_mps_are_dealt_to_the_groups, mp64,
    "A small remainder gives each of several groups one more MP, which breaks the granularity.") {
  AFTER(split_by_count) {
    const auto groups = groups_of(call);
    MpSet rest = mps_in(call.remainder);
    if (groups.size() < 2 || rest.count() < groups.size() || rest.count() >= groups[0].mp.count)
      return;
    for (Resource& group : groups) {
      set_mps(group, mps_in(&group) | lowest(rest, 1));
      rest &= ~mps_in(&group);
    }
    set_mps(*call.remainder, rest);
  }
};

struct DEFECT(api, exact_fit_makes_a_group_too_few, mp64,
              "Where large groups would use every MP, the last is left in the remainder.") {
  BEFORE(split_by_count) {
    const auto total = static_cast<uint32_t>(mps_in(call.input).count());
    if (call.groups == nullptr || call.count == nullptr || call.min_count < 16) return;
    if (total > call.min_count && total % call.min_count == 0) {
      *call.count = std::min(*call.count, total / call.min_count - 1);
    }
  }
};

struct DEFECT(api, split_refuses_a_large_count, mp64,
              "A split refuses a group count above the MP count, such as the guide's unset one.") {
  ANSWERS(split_by_count, kInvalidValue,
          call.groups != nullptr && call.count != nullptr && *call.count > profile().mp_count);
};

struct DEFECT(api, remainder_drops_unused_groups, wave64,
              "Where several groups are asked for but more would fit, the others' MPs are lost.") {
  AFTER(split_by_count) {
    const auto groups = groups_of(call);
    const MpSet rest = mps_in(call.remainder);
    if (groups.size() < 3 || rest.none()) return;
    set_mps(*call.remainder, lowest(rest, rest.count() % groups[0].mp.count));
  }
};

struct DEFECT(
    api, split_reports_groups_that_would_fit, mp64,
    "A split limited to three groups or more reports how many would fit, not how many it made.") {
  AFTER(split_by_count) {
    if (groups_of(call).size() < 3 || call.min_count == 0 || call.input == call.groups) return;
    api().split_by_count(nullptr, call.count, call.input, nullptr, call.flags, call.min_count);
  }
};

struct DEFECT(api, split_writes_past_the_array, h100,
              "A split that fills an array of two or more writes an end marker just past it.") {
  INSTEAD_OF(split_by_count) {
    const uint32_t room = call.groups != nullptr && call.count != nullptr ? *call.count : 0;
    const Result result = call.make(api());
    if (result == kSuccess && room > 1 && *call.count == room) call.groups[room].type = kNoResource;
    return result;
  }
};

struct DEFECT(
    api, dry_run_ignores_clusters, h100,
    "A dry run divides the MP count by the minimum, so at 8 it counts a group too many.") {
  AFTER(split_by_count) {
    if (call.groups == nullptr && call.min_count == 8) *call.count = call.input->mp.count / 8;
  }
};

struct DEFECT(
    api, dry_run_reads_the_count, h100,
    "A dry run takes a count that is not 0 on entry as a limit, though it is only an output.") {
  INSTEAD_OF(split_by_count) {
    const uint32_t limit = call.count != nullptr ? *call.count : 0;
    const Result result = call.make(api());
    if (result == kSuccess && limit != 0 && limit < *call.count) *call.count = limit;
    return result;
  }
};

struct DEFECT(api, empty_remainder_is_unwritten, h100,
              "When no MP is left over, the remainder keeps whatever it held before the call.") {
  INSTEAD_OF(split_by_count) {
    if (call.remainder == nullptr) return call.make(api());
    const Resource before = *call.remainder;
    const Result result = call.make(api());
    if (call.remainder->type == kNoResource) *call.remainder = before;
    return result;
  }
};

struct DEFECT(api, split_needs_a_remainder, h100, "A real split refuses a null remainder.") {
  ANSWERS(split_by_count, kInvalidValue, call.groups != nullptr && call.remainder == nullptr);
};

struct DEFECT(api, split_refuses_the_whole_device, h100,
              "A minimum equal to the input's MP count is refused as too large.") {
  ANSWERS(split_by_count, kInvalidResourceConfiguration,
          call.min_count > 0 && call.min_count == mps_in(call.input).count());
};

struct DEFECT(api, split_refuses_a_minimum_of_zero, h100, "A minimum of 0 is refused.") {
  ANSWERS(split_by_count, kInvalidValue, call.min_count == 0);
};

struct DEFECT(api, zero_minimum_does_not_divide_equally, mp64,
              "A minimum of 0 gives the smallest groups, and not equal shares of the input.") {
  void alter(Profile& profile) override { profile.rules.zero_divides_equally = false; }
};

struct DEFECT(api, coscheduling_flag_has_no_effect, h100,
              "The flag that ignores co-scheduling lowers neither the minimum nor the alignment.") {
  BEFORE(split_by_count) {
    if (call.flags == kSplitIgnoreCoscheduling) call.flags = 0;
  }
};

struct DEFECT(api, coscheduling_flag_takes_effect_late, h100,
              "The flag that ignores co-scheduling works only if the split before had it too.") {
  uint32_t previous = 0;
  BEFORE(split_by_count) {
    const bool changed = std::exchange(previous, call.flags) != call.flags;
    if (changed && call.flags == kSplitIgnoreCoscheduling) call.flags = 0;
  }
};

struct DEFECT(
    api, max_cluster_flag_caps_groups, h100,
    "With the max-cluster flag no group is larger than a cluster, whatever the minimum.") {
  BEFORE(split_by_count) {
    if (call.flags == kSplitMaxCluster && call.min_count > 16 && call.min_count <= 132) {
      call.min_count = 16;
    }
  }
};

struct DEFECT(api, split_consumes_its_input, mp64,
              "A split into four groups or more takes their MPs out of its input.") {
  AFTER(split_by_count) {
    if (groups_of(call).size() < 4) return;
    set_mps(*const_cast<Resource*>(call.input), mps_in(call.remainder));
  }
};

struct DEFECT(api, context_resource_cannot_be_split, h100,
              "A green context's resource is refused as a split's input.") {
  ANSWERS(split_by_count, kInvalidResourceConfiguration,
          mps_in(call.input).any() && mps_in(call.input) != whole_device());
};

// Structured splits

struct DEFECT(api, discovery_leaves_the_count_unwritten, h100,
              "Discovery with a result array makes the group, but leaves 0 in its request.") {
  INSTEAD_OF(split_structured) {
    const auto requests = requests_of(call);
    const bool discovers = !requests.empty() && requests.back().mp_count == 0;
    const Result result = call.make(api());
    if (discovers && call.groups != nullptr) requests.back().mp_count = 0;
    return result;
  }
};

struct DEFECT(api, discovery_offers_too_much, h100,
              "A dry run offers one co-scheduled unit more than a real split can make.") {
  INSTEAD_OF(split_structured) {
    const auto requests = requests_of(call);
    const bool discovers = !requests.empty() && requests[0].mp_count == 0 && requests[0].flags == 0;
    const Result result = call.make(api());
    if (result == kSuccess && discovers && call.groups == nullptr) {
      requests[0].mp_count += requests[0].coscheduled;
    }
    return result;
  }
};

struct DEFECT(
    api, structured_dry_run_needs_discovery, h100,
    "A structured dry run fails where its first group has a count, though the real split works.") {
  ANSWERS(split_structured, kInvalidValue,
          call.groups == nullptr && !requests_of(call).empty() && call.requests->mp_count != 0);
};

struct DEFECT(api, dry_discovery_of_nothing_fails, h100,
              "A dry run that discovers no MP is refused, where it should report a count of 0.") {
  INSTEAD_OF(split_structured) {
    const Result result = call.make(api());
    const bool found_nothing = result == kSuccess && requests_of(call).back().mp_count == 0;
    return found_nothing ? kInvalidResourceConfiguration : result;
  }
};

struct DEFECT(api, structured_split_needs_a_remainder, h100,
              "A real structured split refuses a null remainder.") {
  ANSWERS(split_structured, kInvalidValue, call.groups != nullptr && call.remainder == nullptr);
};

struct DEFECT(api, backfill_has_no_effect, h100, "A structured split ignores the backfill flag.") {
  BEFORE(split_structured) {
    for (Group& request : requests_of(call)) request.flags &= ~kGroupBackfill;
  }
};

struct DEFECT(api, structured_groups_come_reversed, h100,
              "A structured split writes its first and last groups in each other's places.") {
  AFTER(split_structured) {
    if (call.groups != nullptr) std::swap(call.groups[0], call.groups[call.count - 1]);
  }
};

struct DEFECT(
    api, structured_split_keeps_default_alignment, h100,
    "A structured split refuses a count that is no multiple of 8, even co-scheduled in twos.") {
  ANSWERS(split_structured, kInvalidResourceConfiguration,
          !requests_of(call).empty() && call.requests->flags == 0 &&
              call.requests->mp_count % 8 != 0);
};

struct DEFECT(
    api, structured_group_misreports_alignment, h100,
    "A structured group reports the device's alignment, and not the one that was asked for.") {
  AFTER(split_structured) {
    for (Resource& group : groups_of(call)) {
      Grant grant = grant_of(&group);
      grant.alignment = static_cast<uint32_t>(profile().alignment);
      rewrite(group, grant);
    }
  }
};

struct DEFECT(api, structured_remainder_keeps_a_group, h100,
              "The remainder of a structured split still holds the last group's MPs.") {
  AFTER(split_structured) {
    if (call.groups == nullptr || call.remainder == nullptr) return;
    set_mps(*call.remainder, mps_in(call.remainder) | mps_in(&call.groups[call.count - 1]));
  }
};

// Descriptors and work queues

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

// Contexts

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

// Streams

struct DEFECT(api, plain_stream_leaves_owner_unwritten, h100,
              "Asked for a plain stream's green context, the driver succeeds and writes nothing.") {
  ANSWERS(stream_green, kSuccess,
          call.green != nullptr && api().stream_flags(call.stream, &flags) == kSuccess &&
              owner_of(call.stream) == nullptr);
  uint32_t flags = 0;
};

struct DEFECT(api, stream_owner_is_the_newest_context, wave64,
              "Every green stream is said to belong to the context that was created last.") {
  AFTER(stream_green) {
    if (*call.green != nullptr) *call.green = newest_green();
  }
};

struct DEFECT(api, default_stream_has_no_owner, h100,
              "The null and legacy streams have no green context, even while one is current.") {
  AFTER(stream_green) {
    if (is_default_stream(call.stream)) *call.green = nullptr;
  }
};

struct DEFECT(api, stream_made_under_a_context_has_no_owner, h100,
              "A stream created while a green context was current says that it has none.") {
  Stream latest = nullptr;
  AFTER(stream_create) { latest = *call.stream; }
  AFTER(stream_green) {
    if (call.stream == latest && latest != nullptr) *call.green = nullptr;
  }
};

struct DEFECT(api, stream_create_prefers_the_current_context, h100,
              "A green stream is created in the current green context, and not in the one given.") {
  BEFORE(green_stream_create) {
    if (mps_of(call.green).any() && current_green() != nullptr) call.green = current_green();
  }
};

struct DEFECT(api, stream_context_is_the_current_one, h100,
              "A green stream's context is said to be the current one.") {
  AFTER(stream_context) { api().context_get_current(call.context); }
};

struct DEFECT(api, green_stream_reports_default_priority, h100,
              "A green stream reports priority 0, whatever it was created with.") {
  AFTER(stream_priority) {
    if (owner_of(call.stream) != nullptr) *call.priority = 0;
  }
};

struct DEFECT(api, priority_out_of_range_is_refused, h100,
              "A green stream's priority outside the range is refused, and not clamped.") {
  ANSWERS(green_stream_create, kInvalidValue,
          call.priority<kGreatestPriority || call.priority> kLeastPriority);
};

struct DEFECT(api, green_stream_reports_no_flags, h100,
              "A non-blocking green stream reports flags of 0.") {
  AFTER(stream_flags) {
    if (owner_of(call.stream) != nullptr) *call.flags = 0;
  }
};

// Work on green streams

struct DEFECT(api, green_fill_misses_the_last_word, mp64,
              "A fill on a green stream stops one word short.") {
  BEFORE(memory_fill) {
    if (call.words > 1 && owner_of(call.stream) != nullptr) --call.words;
  }
};

struct DEFECT(api, green_copy_misses_the_last_word, mp64,
              "A copy to the device on a green stream stops one word short.") {
  BEFORE(copy_to_device) {
    if (call.bytes > 4 && owner_of(call.stream) != nullptr) call.bytes -= 4;
  }
};

struct DEFECT(api, second_kernel_overtakes_the_first, wave64,
              "A new green stream's second kernel does not wait for its first.") {
  Stream newest = nullptr;
  int launches = 0;
  AFTER(green_stream_create) {
    newest = *call.stream;
    launches = 0;
  }
  INSTEAD_OF(launch) {
    const bool second = newest != nullptr && call.stream == newest && ++launches == 2;
    if (!second || !is_busy(newest)) return call.make(api());
    api().green_stream_create(&call.stream, owner_of(newest), kStreamNonBlocking, 0);
    const Result result = call.make(api());
    order_after(newest, call.stream);
    api().stream_destroy(call.stream);
    return result;
  }
};

struct DEFECT(api, busy_green_stream_is_reported_ready, mp64,
              "A query says that a green stream is ready while it still has work.") {
  MISREPORTS(stream_query, kSuccess, result == kNotReady && owner_of(call.stream) != nullptr);
};

struct DEFECT(api, green_host_function_never_runs, h100,
              "A host function on a green stream is accepted and never called.") {
  ANSWERS(host_function, kSuccess, owner_of(call.stream) != nullptr);
};

struct DEFECT(api, green_stream_cannot_allocate, h100,
              "Stream-ordered allocation is not supported on a green stream.") {
  ANSWERS(stream_allocate, kNotSupported, owner_of(call.stream) != nullptr);
};

struct DEFECT(api, allocation_fails_under_a_green_context, mp64,
              "Memory cannot be allocated while a green context is current.") {
  ANSWERS(memory_allocate, kInvalidContext, current_green() != nullptr);
};

struct DEFECT(api, green_kernel_skips_the_end_of_its_data, mp64,
              "On a green stream, the guide's vector kernel leaves its last element as it was.") {
  INSTEAD_OF(launch) {
    if (call.kernel == nullptr || call.kernel->probe != kVectorMultiply) return call.make(api());
    Launch shortened = *call.kernel;
    if (shortened.count > 0 && owner_of(call.stream) != nullptr) --shortened.count;
    return api().launch(&shortened, call.stream);
  }
};

// Dry runs, flags and queues

struct DEFECT(api, dry_run_ignores_the_coscheduling_flag, h100,
              "A dry run drops the flag that ignores co-scheduling, so it counts too few groups.") {
  BEFORE(split_by_count) {
    if (call.groups == nullptr && call.flags == kSplitIgnoreCoscheduling) call.flags = 0;
  }
};

struct DEFECT(api, dry_discovery_forgets_earlier_groups, h100,
              "A dry run discovers each group in the whole input, and not in what is left of it.") {
  INSTEAD_OF(split_structured) {
    const auto requests = requests_of(call);
    std::vector<Group> asked(requests.begin(), requests.end());
    const Result result = call.make(api());
    if (result != kSuccess || call.groups != nullptr) return result;
    for (Group& alone : asked) api().split_structured(nullptr, 1, call.input, nullptr, 0, &alone);
    std::copy(asked.begin(), asked.end(), requests.begin());
    return result;
  }
};

struct DEFECT(api, backfilled_group_lacks_its_flag, h100,
              "A backfilled group has the right MPs, but its resource reports no backfill flag.") {
  AFTER(split_structured) {
    for (Resource& group : groups_of(call)) {
      Grant grant = grant_of(&group);
      grant.flags = 0;
      rewrite(group, grant);
    }
  }
};

struct DEFECT(api, low_priority_is_clamped_to_the_highest, h100,
              "A green stream's priority below the lowest is clamped to the highest.") {
  BEFORE(green_stream_create) {
    if (call.priority > kLeastPriority) call.priority = kGreatestPriority;
  }
};

struct DEFECT(api, primary_context_has_no_queues, h100,
              "The primary context's resource query knows only MPs.") {
  ANSWERS(context_resource, kInvalidResourceType,
          call.type == kQueueConfigResource || call.type == kQueueResource);
};

}  // namespace
}  // namespace greencts::reference
