// Defects in a context's wait.
#include "defects/defect.h"

namespace greencts::reference {
namespace {

// Makes the wait on these streams alone. A wait that has nothing to hold is made as it is.
Result wait_on(Ledger& api, const green_wait_event_call& call, const Streams& streams) {
  if (api.event_query(call.event) != kNotReady || api.streams_of(call.green).empty()) {
    return call.make(api);
  }
  for (const Stream stream : streams) api.stream_wait_event(stream, call.event);
  return kSuccess;
}

// Moves a small source to pageable memory, which the driver reads before the call returns.
void read_at_once(copy_to_device_call& call, std::vector<char>& pageable) {
  if (call.from == nullptr || call.bytes > 64) return;
  const auto* first = static_cast<const char*>(call.from);
  pageable.assign(first, first + call.bytes);
  call.from = pageable.data();
}

struct DEFECT(errors, wait_accepts_a_null_context, mp64,
              "A context's wait succeeds with a null context.") {
  MISREPORTS(green_wait_event, kSuccess, call.green == nullptr);
};

struct DEFECT(errors, wait_swaps_its_codes, h100,
              "A context's wait calls a bad context a bad handle, and a bad event a bad context.") {
  MISREPORTS(green_wait_event, result == kInvalidHandle ? kInvalidContext : kInvalidHandle,
             result == kInvalidHandle || result == kInvalidContext);
};

struct DEFECT(events, wait_misses_later_streams, h100,
              "A context's wait does not hold the streams that are created after it.") {
  INSTEAD_OF(green_wait_event) {
    const Streams streams = api().streams_of(call.green);
    if (any_capturing(streams) || mps_of(call.green).none()) return call.make(api());
    if (streams.empty() && is_pending(call.event)) return kSuccess;
    return wait_on(api(), call, streams);
  }
};

struct DEFECT(events, wait_holds_only_the_first_stream, mp64,
              "A wait in a context of several streams holds only the first.") {
  INSTEAD_OF(green_wait_event) {
    const Streams streams = api().streams_of(call.green);
    return streams.size() > 1 ? wait_on(api(), call, {streams.front()}) : call.make(api());
  }
};

struct DEFECT(
    events, wait_takes_effect_at_the_next_launch, h100,
    "A wait reads its event at the next launch, so it misses copies and sees a later record.") {
  std::vector<green_wait_event_call> deferred;
  INSTEAD_OF(green_wait_event) {
    const bool valid = mps_of(call.green).any() && !any_capturing(api().streams_of(call.green));
    if (!valid || !is_pending(call.event)) return call.make(api());
    deferred.push_back(call);
    return kSuccess;
  }
  BEFORE(launch) {
    for (const auto& wait : deferred) wait.make(api());
    deferred.clear();
  }
};

struct DEFECT(events, small_copy_is_read_before_the_wait, h100,
              "After a context's wait, a small copy to the device reads its source at once.") {
  Green waited = nullptr;
  std::vector<char> pageable;
  AFTER(green_wait_event) { waited = call.green; }
  BEFORE(copy_to_device) {
    if (waited != nullptr && owner_of(call.stream) == waited) read_at_once(call, pageable);
  }
};

struct DEFECT(events, small_copy_is_read_before_the_implicit_wait, h100,
              "On a default stream, a small copy to the device reads its source at once.") {
  std::vector<char> pageable;
  BEFORE(copy_to_device) {
    if (is_default_stream(call.stream)) read_at_once(call, pageable);
  }
};

struct DEFECT(events, wait_holds_other_contexts, mp64,
              "A context's wait holds the other contexts too.") {
  AFTER(green_wait_event) {
    for (const Green green : api().greens()) api().green_wait_event(green, call.event);
  }
};

struct DEFECT(events, wait_holds_plain_streams, h100,
              "A green context's wait holds the primary context's streams too.") {
  Event awaited = nullptr;
  AFTER(green_wait_event) { awaited = call.event; }
  BEFORE(launch) {
    if (awaited == nullptr || owner_of(call.stream) != nullptr || is_capturing(call.stream)) return;
    api().stream_wait_event(call.stream, awaited);
  }
};

struct DEFECT(
    events, wait_stalls_earlier_work, wave64,
    "A wait for a pending event stalls, for 500 ms, a kernel that was queued before it.") {
  Green queued = nullptr;
  uint64_t stalled = 0;
  BEFORE(launch) {
    if (is_busy(call.stream)) queued = owner_of(call.stream);
  }
  AFTER(green_wait_event) {
    if (call.green != queued || !any_busy(api().streams_of(queued))) return;
    if (is_pending(call.event)) api().green_id(queued, &stalled);
  }
  Nanos launch_delay(const Job& job, Nanos modelled) override {
    if (stalled == 0 || job.partition.green != stalled) return modelled;
    stalled = 0;
    return modelled + 500'000'000;
  }
};

struct DEFECT(events, wait_blocks_the_host, h100,
              "A context's wait does not return until its event is complete.") {
  AFTER(green_wait_event) { api().event_synchronize(call.event); }
};

struct DEFECT(
    events, context_waits_for_one_event_at_a_time, mp64,
    "A context's wait is dropped while its last wait, on another event, is still pending.") {
  green_wait_event_call last{};
  INSTEAD_OF(green_wait_event) {
    if (call.green == last.green && call.event != last.event && is_pending(last.event)) {
      return kSuccess;
    }
    last = call;
    return call.make(api());
  }
};

struct DEFECT(events, wait_ignores_stream_events, h100,
              "A context's wait ignores an event that was recorded on a stream.") {
  Event on_stream = nullptr;
  AFTER(event_record) { on_stream = is_capturing(call.stream) ? nullptr : call.event; }
  ANSWERS(green_wait_event, kSuccess, call.event == on_stream && is_pending(on_stream));
};

struct DEFECT(events, wait_refuses_an_unrecorded_event, h100,
              "A context's wait refuses an event that was never recorded.") {
  Event fresh = nullptr;
  AFTER(event_create) { fresh = *call.event; }
  AFTER(event_record) { fresh = nullptr; }
  AFTER(green_record_event) { fresh = nullptr; }
  ANSWERS(green_wait_event, kInvalidHandle,
          fresh != nullptr && call.event == fresh && mps_of(call.green).any());
};

struct DEFECT(events, wait_ignores_other_devices, h100,
              "A context's wait ignores an event of another device.") {
  std::map<Event, int32_t> devices;
  AFTER(event_create) { api().context_device(&devices[*call.event]); }
  AFTER(event_destroy) { devices.erase(call.event); }
  int32_t own = 0;
  ANSWERS(green_wait_event, kSuccess,
          devices.contains(call.event) && api().green_device(call.green, &own) == kSuccess &&
              devices[call.event] != own);
};

struct DEFECT(
    events, wait_skips_the_contexts_own_event, h100,
    "A context's wait for its own event is skipped, as if its streams were in order already.") {
  green_record_event_call last{};
  AFTER(green_record_event) { last = call; }
  ANSWERS(green_wait_event, kSuccess,
          call.green == last.green && call.event == last.event && is_pending(call.event));
};

struct DEFECT(events, waiting_for_its_own_event_hangs, mp64,
              "A context that waits for its own pending event never returns from the call.") {
  static constexpr bool kHangs = true;
  green_record_event_call last{};
  AFTER(green_record_event) { last = call; }
  AFTER(green_wait_event) {
    if (call.green == last.green && call.event == last.event && is_pending(call.event)) hang();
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

}  // namespace
}  // namespace greencts::reference
