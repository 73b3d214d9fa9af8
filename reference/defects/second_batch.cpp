// Defects that were written from the sources alone, without reading the cases.
#include <algorithm>
#include <utility>

#include "defects/defect.h"

namespace greencts::reference {
namespace {

constexpr Nanos kMillisecond = 1'000'000;

// What valid calls answer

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

// How faulty calls are refused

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

struct DEFECT(errors, refused_cooperative_launch_lingers, h100,
              "A cooperative grid too large for its partition also fails the next synchronise.") {
  std::vector<Stream> spoilt;
  INSTEAD_OF(launch) {
    const Result result = call.make(api());
    if (result == kCooperativeLaunchTooLarge && owner_of(call.stream) != nullptr) {
      spoilt.push_back(call.stream);
    }
    return result;
  }
  INSTEAD_OF(stream_synchronize) {
    const Result result = call.make(api());
    return std::erase(spoilt, call.stream) > 0 ? kCooperativeLaunchTooLarge : result;
  }
};

// How contexts end

struct DEFECT(lifecycle, destroy_releases_the_current_device, h100,
              "Destroy releases the primary context of the current device, and not of its own.") {
  INSTEAD_OF(green_destroy) {
    int32_t own = 0;
    int32_t current = 0;
    if (api().green_device(call.green, &own) != kSuccess ||
        api().context_device(&current) != kSuccess || own == current) {
      return call.make(api());
    }
    Context primary = nullptr;
    api().primary_retain(&primary, own);
    api().primary_release(current);
    return call.make(api());
  }
};

struct DEFECT(lifecycle, destroy_spoils_a_neighbours_capture, h100,
              "Destroy invalidates the captures on other green contexts' streams too.") {
  AFTER(green_destroy) {
    for (const Stream stream : api().streams_outside(call.green)) {
      if (is_capturing(stream)) api().stream_query(stream);  // A query spoils a capture.
    }
  }
};

struct DEFECT(lifecycle, destroy_takes_nested_contexts, h100,
              "Destroying a context also destroys those that were split from its resource.") {
  std::map<Green, Green> parents;
  Green queried = nullptr;
  Green split = nullptr;
  uint32_t source = 0;
  Descriptor nested = nullptr;
  AFTER(green_resource) { queried = call.green; }
  AFTER(split_by_count) {
    if (call.groups == nullptr || mps_in(call.input) != mps_of(queried)) return;
    split = mps_in(call.input) != whole_device() ? queried : nullptr;
    source = grant_of(call.groups).source;
  }
  AFTER(generate_desc) {
    if (split != nullptr && grant_of(call.resources).source == source) nested = *call.descriptor;
  }
  AFTER(green_create) {
    if (call.descriptor == nested) parents[*call.green] = split;
  }
  AFTER(green_destroy) {
    parents.erase(call.green);
    for (const auto& [child, parent] : parents) {
      if (parent == call.green) api().green_destroy(child);
    }
  }
};

// Order

struct DEFECT(events, refused_record_spoils_only_one_capture, h100,
              "A record during several of a context's captures invalidates only the first.") {
  INSTEAD_OF(green_record_event) {
    Streams capturing = api().streams_of(call.green);
    std::erase_if(capturing, [&](Stream stream) { return !is_capturing(stream); });
    if (capturing.size() < 2) return call.make(api());
    api().stream_query(capturing.front());  // A query spoils a capture.
    return kCaptureUnsupported;
  }
};

struct DEFECT(events, graph_launch_slips_past_a_wait, h100,
              "A context's wait does not hold a graph that is launched on an idle stream of it.") {
  green_wait_event_call wait{};
  AFTER(green_wait_event) { wait = call; }
  INSTEAD_OF(graph_launch) {
    const bool held = wait.green != nullptr && owner_of(call.stream) == wait.green &&
                      !is_capturing(call.stream) && !is_busy(call.stream);
    Stream bypass = nullptr;
    if (!held || api().stream_create(&bypass, kStreamNonBlocking, 0) != kSuccess) {
      return call.make(api());
    }
    const Result result = api().graph_launch(call.exec, bypass);
    order_after(call.stream, bypass);
    api().stream_destroy(bypass);
    return result;
  }
};

struct DEFECT(events, graph_loses_its_fork_edge, h100,
              "A captured branch in a second context does not wait for the work before its fork.") {
  Stream origin = nullptr;
  Event start = nullptr;
  AFTER(capture_begin) {
    origin = call.stream;
    api().event_create(&start, kEventNoTiming);
    api().event_record(start, origin);
  }
  AFTER(event_record) { recorded = is_capturing(call.stream) ? call.event : nullptr; }
  BEFORE(stream_wait_event) {
    const bool forks = recorded != nullptr && call.event == recorded && is_capturing(origin) &&
                       !is_capturing(call.stream);
    if (forks && owner_of(call.stream) != owner_of(origin)) call.event = start;
  }
  Event recorded = nullptr;
};

struct DEFECT(events, green_stream_waits_for_the_default_stream, h100,
              "A non-blocking green stream waits for the work on its context's default stream.") {
  BEFORE(launch) {
    const Green owner = owner_of(call.stream);
    if (owner == nullptr) return;
    if (reinterpret_cast<std::uintptr_t>(call.stream) <= kLegacyStream) used = owner;
    Context context = nullptr;
    if (owner != used || is_default_stream(call.stream)) return;
    api().context_from_green(&context, owner);
    api().context_push(context);
    order_after(call.stream, nullptr);
    api().context_pop(nullptr);
  }
  Green used = nullptr;
};

// Where work runs

struct DEFECT(isolation, mps_after_a_queue_resource_are_dropped, h100,
              "A descriptor that lists its work queues before its MPs gives the whole device.") {
  AFTER(generate_desc) {
    if (call.resources[0].type != kMpResource) {
      api().generate_desc(call.descriptor, call.resources, 1);
    }
  }
};

struct DEFECT(isolation, kernel_after_a_copy_is_not_confined, mp64,
              "On a green stream, the first kernel after a copy runs on the whole device.") {
  std::vector<Stream> copied;
  void note(Stream stream) {
    std::erase(copied, stream);
    copied.push_back(stream);
  }
  AFTER(copy_to_device) { note(call.stream); }
  AFTER(copy_to_host) { note(call.stream); }
  BEFORE(launch) {
    if (std::erase(copied, call.stream) > 0) tag(call);
  }
  MpSet place(const Job& job, const MpSet& mps) override {
    return is_tagged(job) ? whole_device() : mps;
  }
};

struct DEFECT(isolation, destroyed_streams_backlog_is_not_confined, h100,
              "The last kernel still queued on a destroyed stream runs on the whole device.") {
  // The scheduler sees no stream handles, so a kernel is known by its output.
  std::map<Stream, Address> last_outputs;
  Address abandoned = 0;
  BEFORE(launch) {
    if (call.kernel == nullptr) return;
    last_outputs[call.stream] = call.kernel->output;
    if (call.kernel->output == abandoned) abandoned = 0;
  }
  BEFORE(stream_destroy) {
    if (is_busy(call.stream)) abandoned = last_outputs[call.stream];
    last_outputs.erase(call.stream);
  }
  MpSet place(const Job& job, const MpSet& mps) override {
    return abandoned != 0 && job.launch.output == abandoned ? whole_device() : mps;
  }
};

// How soon work runs

struct DEFECT(
    qos, idle_partition_is_slow_to_wake, mp64,
    "After 10 ms with no launch, a context beside a busy one starts its next 2 ms late.") {
  std::map<Green, Nanos> last_launches;
  BEFORE(launch) {
    const Green owner = owner_of(call.stream);
    if (owner == nullptr) return;
    const Nanos now = api().now();
    const Nanos last = std::exchange(last_launches[owner], now);
    if (last == 0 || now - last < 10 * kMillisecond || any_busy(api().streams_of(owner))) return;
    if (any_busy(api().streams_outside(owner))) tag(call);
  }
  AFTER(green_destroy) { last_launches.erase(call.green); }
  Nanos launch_delay(const Job& job, Nanos modelled) override {
    return is_tagged(job) ? modelled + 2 * kMillisecond : modelled;
  }
};

struct DEFECT(qos, priority_reaches_across_partitions, mp64,
              "A kernel waits for the work of higher-priority streams in other contexts.") {
  int32_t priority_of(Stream stream) {
    int32_t priority = 0;
    api().stream_priority(stream, &priority);
    return priority;
  }
  BEFORE(launch) {
    const Green owner = owner_of(call.stream);
    if (owner == nullptr) return;
    for (const Stream other : api().streams_outside(owner)) {
      if (priority_of(other) < priority_of(call.stream)) order_after(call.stream, other);
    }
  }
};

struct DEFECT(qos, stream_creation_waits_for_neighbours, h100,
              "Creating a green stream blocks until the other contexts' work is done.") {
  AFTER(green_stream_create) {
    for (const Stream other : api().streams_outside(call.green)) {
      if (is_busy(other)) api().stream_synchronize(other);
    }
  }
};

}  // namespace
}  // namespace greencts::reference
