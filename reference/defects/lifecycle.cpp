// Defects in how contexts begin and end.
#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <set>
#include <utility>

#include "defects/defect.h"

namespace greencts::reference {
namespace {

constexpr size_t kMebibyte = 1 << 20;

// Leaks

struct DEFECT(lifecycle, context_leaks_device_memory, h100,
              "Each context loses 4 MiB of device memory until the primary context ends.") {
  Address lost = 0;
  AFTER(green_destroy) { api().memory_allocate(&lost, 4 * kMebibyte); }
};

struct DEFECT(lifecycle, stream_leaks_device_memory, mp64,
              "Each green stream loses 256 KiB of device memory.") {
  Address lost = 0;
  AFTER(green_stream_create) { api().memory_allocate(&lost, kMebibyte / 4); }
};

struct DEFECT(lifecycle, context_leaks_host_memory, wave64,
              "Each context loses 32 KiB of host memory.") {
  std::vector<std::string> lost;
  AFTER(green_destroy) { lost.emplace_back(kMebibyte / 32, '\0'); }
};

struct DEFECT(lifecycle, context_leaks_a_file, mp64, "Every fourth context leaves a file open.") {
  int destroyed = 0;
  AFTER(green_destroy) {
    if (++destroyed % 4 == 0) open("/dev/null", O_RDONLY | O_CLOEXEC);
  }
};

struct DEFECT(lifecycle, context_slots_are_never_reused, mp64,
              "After 128 contexts have been destroyed, no more can be created.") {
  int destroyed = 0;
  AFTER(green_destroy) { ++destroyed; }
  ANSWERS(green_create, kOutOfMemory, destroyed >= 128);
};

// The primary context

struct DEFECT(lifecycle, destroy_keeps_the_primary_context, h100,
              "Destroy does not release the primary context that create retained.") {
  Context primary = nullptr;
  AFTER(green_create) { api().primary_retain(&primary, call.device); }
};

struct DEFECT(lifecycle, create_does_not_retain, h100,
              "A green context does not keep the primary context active.") {
  AFTER(green_create) { api().primary_release(call.device); }
  BEFORE(green_destroy) {
    Context primary = nullptr;
    int32_t device = 0;
    if (api().green_device(call.green, &device) == kSuccess) api().primary_retain(&primary, device);
  }
};

struct DEFECT(
    lifecycle, last_destroy_deactivates_the_primary, h100,
    "The last context's destroy marks the primary context inactive, whoever else retains it.") {
  bool inactive = false;
  AFTER(green_create) { inactive = false; }
  AFTER(primary_retain) { inactive = false; }
  AFTER(green_destroy) { inactive = api().greens().empty(); }
  AFTER(primary_active) {
    if (inactive) *call.active = 0;
  }
};

struct DEFECT(lifecycle, refused_create_retains, h100,
              "A create that is refused still retains the primary context.") {
  Context primary = nullptr;
  INSTEAD_OF(green_create) {
    const Result result = call.make(api());
    if (result != kSuccess) api().primary_retain(&primary, call.device);
    return result;
  }
};

struct DEFECT(lifecycle, create_needs_a_current_context, h100,
              "Create fails on a thread that has no current context.") {
  int32_t device = 0;
  ANSWERS(green_create, kInvalidContext, api().context_device(&device) == kInvalidContext);
};

// Destroyed contexts

struct DEFECT(lifecycle, double_destroy_succeeds, mp64, "Destroying a context twice succeeds.") {
  MISREPORTS(green_destroy, kSuccess, is_destroyed(call.green));
};

struct DEFECT(lifecycle, double_destroy_crashes, h100, "Destroying a context twice crashes.") {
  BEFORE(green_destroy) {
    if (is_destroyed(call.green)) crash();
  }
};

struct DEFECT(lifecycle, stale_handle_means_the_next_context, mp64,
              "A destroyed context's handle comes to mean a context that was created later.") {
  void revive(Green& green) {
    if (is_destroyed(green) && newest_green() > green) green = newest_green();
  }
  BEFORE(green_destroy) { revive(call.green); }
  BEFORE(green_resource) { revive(call.green); }
  BEFORE(green_stream_create) { revive(call.green); }
};

struct DEFECT(lifecycle, destroyed_context_answers_queries, h100,
              "A destroyed context's resource and id can be queried, and it can be converted.") {
  MISREPORTS(green_resource, kSuccess, is_destroyed(call.green));
  MISREPORTS(green_id, kSuccess, is_destroyed(call.green));
  MISREPORTS(context_from_green, kSuccess, is_destroyed(call.green));
};

struct DEFECT(lifecycle, destroyed_context_makes_streams, mp64,
              "A destroyed context still creates streams, which run on the whole device.") {
  INSTEAD_OF(green_stream_create) {
    return is_destroyed(call.green) ? api().stream_create(call.stream, call.flags, call.priority)
                                    : call.make(api());
  }
};

struct DEFECT(lifecycle, destroyed_context_takes_events, mp64,
              "Record and wait succeed on a destroyed context.") {
  MISREPORTS(green_record_event, kSuccess, is_destroyed(call.green));
  MISREPORTS(green_wait_event, kSuccess, is_destroyed(call.green));
};

// Orphaned streams

struct DEFECT(
    lifecycle, orphan_has_the_old_code, h100,
    "A stream whose context is gone gives the code of CUDA 13.0, and not STREAM_DETACHED.") {
  void alter(Profile& profile) override { profile.rules.orphaned_stream = kContextIsDestroyed; }
};

struct DEFECT(lifecycle, orphan_swallows_launches, h100,
              "A launch on a stream whose context is gone succeeds, and runs nothing.") {
  MISREPORTS(launch, kSuccess, result == profile().rules.orphaned_stream);
};

struct DEFECT(lifecycle, orphan_cannot_be_destroyed, h100,
              "A stream whose context is gone cannot be destroyed.") {
  void alter(Profile& profile) override { profile.rules.orphans_can_be_destroyed = false; }
};

struct DEFECT(lifecycle, destroying_an_orphan_crashes, mp64,
              "Destroying a stream after its context, the guide's fourth pitfall, crashes.") {
  BEFORE(stream_destroy) {
    if (api().stream_flags(call.stream, &flags) == profile().rules.orphaned_stream) crash();
  }
  uint32_t flags = 0;
};

// What destroy meets

struct DEFECT(lifecycle, destroy_refuses_live_streams, h100,
              "A context cannot be destroyed while it has a stream.") {
  ANSWERS(green_destroy, kIllegalState, !api().streams_of(call.green).empty());
};

struct DEFECT(
    lifecycle, older_stream_is_never_unlinked, h100,
    "Destroying the older of a context's two streams first makes the context's destroy fail.") {
  Green tangled = nullptr;
  BEFORE(stream_destroy) {
    const Streams streams = api().streams_of(owner_of(call.stream));
    if (streams.size() == 2 && call.stream == streams[0]) tangled = owner_of(call.stream);
  }
  ANSWERS(green_destroy, kIllegalState, tangled != nullptr && call.green == tangled);
};

struct DEFECT(
    lifecycle, destroy_drops_queued_work, h100,
    "Kernels still queued on a destroyed stream never run once its context is destroyed too.") {
  Green abandoned = nullptr;
  uint64_t dropped = 0;
  BEFORE(stream_destroy) {
    if (is_busy(call.stream)) abandoned = owner_of(call.stream);
  }
  BEFORE(green_destroy) {
    if (abandoned != nullptr && call.green == abandoned) api().green_id(abandoned, &dropped);
  }
  MpSet place(const Job& job, const MpSet& mps) override {
    return job.partition.green == dropped ? MpSet{} : mps;
  }
};

struct DEFECT(lifecycle, destroy_while_busy_hangs, h100,
              "Destroying a context with work in flight never returns.") {
  static constexpr bool kHangs = true;
  BEFORE(green_destroy) {
    if (any_busy(api().streams_of(call.green))) hang();
  }
};

struct DEFECT(lifecycle, destroy_while_busy_kills_neighbours, mp64,
              "Destroying a context with work in flight destroys the other contexts' streams.") {
  Green abandoned = nullptr;  // It had work on a stream that has been destroyed.
  BEFORE(stream_destroy) {
    if (is_busy(call.stream)) abandoned = owner_of(call.stream);
  }
  BEFORE(green_destroy) {
    if (call.green == nullptr) return;
    if (call.green != abandoned && !any_busy(api().streams_of(call.green))) return;
    for (const Stream stream : api().streams_outside(call.green)) api().stream_destroy(stream);
  }
};

struct DEFECT(
    lifecycle, destroy_refuses_a_capturing_context, h100,
    "Destroy fails while a stream is capturing, where it should invalidate the capture.") {
  ANSWERS(green_destroy, kCaptureUnsupported, any_capturing(api().streams_of(call.green)));
};

struct DEFECT(
    lifecycle, capture_stays_active_after_destroy, h100,
    "A capture is still reported active after the context of one of its streams is destroyed.") {
  bool bereft = false;
  BEFORE(green_destroy) { bereft = any_capturing(api().streams_of(call.green)); }
  AFTER(capture_status) {
    if (bereft && *call.status == kCaptureBroken) *call.status = kCaptureActive;
  }
};

struct DEFECT(
    lifecycle, destroyed_contexts_capture_never_ends, h100,
    "After a capturing context is destroyed, the device refuses to synchronise for good.") {
  bool stuck = false;
  BEFORE(green_destroy) { stuck = stuck || any_capturing(api().streams_of(call.green)); }
  ANSWERS(context_synchronize, kCaptureUnsupported, stuck);
};

struct DEFECT(lifecycle, destroy_refuses_the_current_context, h100,
              "A context cannot be destroyed while it is current.") {
  ANSWERS(green_destroy, kIllegalState, call.green != nullptr && call.green == current_green());
};

struct DEFECT(lifecycle, destroy_frees_the_contexts_memory, h100,
              "Destroy frees the last memory that was allocated while the context was current.") {
  Green owner = nullptr;
  Address memory = 0;
  AFTER(memory_allocate) {
    if (current_green() == nullptr) return;
    owner = current_green();
    memory = *call.address;
  }
  AFTER(green_destroy) {
    if (call.green == owner) api().memory_free(memory);
  }
};

struct DEFECT(
    lifecycle, memory_belongs_to_the_context_that_wrote_it, h100,
    "A green context's kernel is refused memory that another green context has just written.") {
  Green writer = nullptr;
  Address written = 0;
  AFTER(copy_to_device) {
    writer = owner_of(call.stream);
    written = call.to;
  }
  ANSWERS(launch, kInvalidValue,
          call.kernel != nullptr && writer != nullptr && call.kernel->output == written &&
              owner_of(call.stream) != nullptr && owner_of(call.stream) != writer);
};

struct DEFECT(lifecycle, destroy_takes_the_recorded_event, mp64,
              "Destroy also destroys the event that the context recorded last.") {
  green_record_event_call last{};
  AFTER(green_record_event) { last = call; }
  AFTER(green_destroy) {
    if (call.green == last.green) api().event_destroy(last.event);
  }
};

struct DEFECT(lifecycle, last_stream_closes_the_context, wave64,
              "Once a context's last stream is destroyed, it creates no more.") {
  Green emptied = nullptr;
  BEFORE(stream_destroy) {
    const Green owner = owner_of(call.stream);
    if (api().streams_of(owner).size() == 1) emptied = owner;
  }
  ANSWERS(green_stream_create, kInvalidContext, emptied != nullptr && call.green == emptied);
};

// Making a context again

struct DEFECT(lifecycle, descriptor_works_only_once, h100,
              "Create consumes its descriptor, so a second context cannot be made from it.") {
  Descriptor consumed = nullptr;
  INSTEAD_OF(green_create) {
    if (consumed != nullptr && call.descriptor == consumed) return kInvalidValue;
    const Result result = call.make(api());
    if (result == kSuccess) consumed = call.descriptor;
    return result;
  }
};

struct DEFECT(
    lifecycle, rebuilt_context_keeps_the_old_mps, mp64,
    "A context that is rebuilt larger still runs on the MPs of the one that it replaced.") {
  MpSet old;
  BEFORE(green_destroy) { old = mps_of(call.green); }
  MpSet place(const Job& /*job*/, const MpSet& mps) override {
    return old.any() && (old & ~mps).none() ? old : mps;
  }
};

struct DEFECT(lifecycle, destroy_never_releases_the_last_mp, mp64,
              "Destroy does not release the device's last MP, so no later context can have it.") {
  bool lost = false;
  bool holds_last(Green green) { return mps_of(green)[profile().mp_count - 1]; }
  BEFORE(green_destroy) { lost = lost || holds_last(call.green); }
  INSTEAD_OF(green_create) {
    const Result result = call.make(api());
    if (result != kSuccess || !lost || !holds_last(*call.green)) return result;
    api().green_destroy(std::exchange(*call.green, nullptr));
    return kOutOfMemory;
  }
};

struct DEFECT(lifecycle, exhaustion_has_the_wrong_code, mp64,
              "When its MPs are taken, create gives an invalid value and not out of memory.") {
  MISREPORTS(green_create, kInvalidValue, result == kOutOfMemory);
};

struct DEFECT(lifecycle, exhaustion_is_permanent, mp64,
              "Once create has run out of MPs, destroying contexts does not cure it.") {
  bool exhausted = false;
  INSTEAD_OF(green_create) {
    const Result result = exhausted ? kOutOfMemory : call.make(api());
    exhausted = result == kOutOfMemory;
    return result;
  }
};

// Threads and exit

struct DEFECT(lifecycle, only_the_creator_may_destroy, h100,
              "A context can be destroyed only by the thread that created it.") {
  std::map<Green, pid_t> creators;
  AFTER(green_create) { creators[*call.green] = gettid(); }
  INSTEAD_OF(green_destroy) {
    if (creators.contains(call.green) && creators[call.green] != gettid()) return kInvalidContext;
    creators.erase(call.green);
    return call.make(api());
  }
};

struct DEFECT(lifecycle, create_works_on_one_thread_only, wave64,
              "Create fails on every thread but the first.") {
  ANSWERS(green_create, kNotInitialized, !on_first_thread());
};

struct DEFECT(lifecycle, exit_with_a_live_context_crashes, mp64,
              "A process that exits with a live context crashes.") {
  static inline int live = 0;
  void alter(Profile& /*profile*/) override {
    std::atexit([] {
      if (live > 0) crash();
    });
  }
  AFTER(green_create) { ++live; }
  AFTER(green_destroy) { --live; }
};

// What else a destroy touches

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

struct DEFECT(lifecycle, last_stream_drains_on_destroy, h100,
              "Destroying the last stream of a green context waits for its work.") {
  BEFORE(stream_destroy) {
    if (api().streams_of(owner_of(call.stream)).size() == 1 && is_busy(call.stream)) {
      api().stream_synchronize(call.stream);
    }
  }
};

struct DEFECT(lifecycle, twin_takes_the_mask_with_it, h100,
              "Contexts of one descriptor share a mask, and the first to be destroyed frees it.") {
  std::map<Green, Descriptor> sources;
  std::set<uint64_t> unmasked;
  AFTER(green_create) { sources[*call.green] = call.descriptor; }
  AFTER(green_destroy) {
    const Descriptor gone = sources[call.green];
    sources.erase(call.green);
    for (const auto& [green, descriptor] : sources) {
      uint64_t id = 0;
      api().green_id(green, &id);
      if (descriptor == gone) unmasked.insert(id);
    }
  }
  MpSet place(const Job& job, const MpSet& mps) override {
    return unmasked.contains(job.partition.green) ? whole_device() : mps;
  }
};

struct DEFECT(
    lifecycle, borrowed_queues_die_with_their_lender, h100,
    "A context that borrowed work queues refuses launches once their lender is destroyed.") {
  Green lender = nullptr;
  Green borrower = nullptr;
  AFTER(green_resource) {
    if (call.type == kQueueResource) lender = call.green;
  }
  ANSWERS(launch, kInvalidContext,
          is_destroyed(lender) && owner_of(call.stream) == borrower && borrower != nullptr);
  AFTER(green_create) {
    if (lender != nullptr && !is_destroyed(lender)) borrower = *call.green;
  }
};

}  // namespace
}  // namespace greencts::reference
