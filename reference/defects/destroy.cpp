// Defects in what a destroy meets, and in what else it touches.
#include <set>

#include "defects/defect.h"

namespace greencts::reference {
namespace {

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
