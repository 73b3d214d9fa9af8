// Defects in the order that events and synchronisation give.
#include "defects/defect.h"

namespace greencts::reference {
namespace {

// Records the event again, on these streams alone.
void record_on(Api& api, Event event, const Streams& streams) {
  Stream collector = nullptr;
  if (api.stream_create(&collector, kStreamNonBlocking, 0) != kSuccess) return;
  for (const Stream stream : streams) {
    api.event_record(event, stream);
    api.stream_wait_event(collector, event);
  }
  api.event_record(event, collector);
  api.stream_destroy(collector);
}

bool is_pending(Api& api, Event event) { return api.event_query(event) == kNotReady; }

// Makes the wait on these streams alone. A wait that has nothing to hold is made as it is.
Result wait_on(Ledger& api, const green_wait_event_call& call, const Streams& streams) {
  if (!is_pending(api, call.event) || api.streams_of(call.green).empty()) return call.make(api);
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

// Record

struct DEFECT(events, record_covers_only_the_newest_stream, mp64,
              "A context's record covers only the stream that was created last.") {
  AFTER(green_record_event) {
    const Streams streams = api().streams_of(call.green);
    if (streams.size() > 1) record_on(api(), call.event, {streams.back()});
  }
};

struct DEFECT(events, record_covers_two_streams, wave64,
              "A context's record covers only its first two streams.") {
  AFTER(green_record_event) {
    const Streams streams = api().streams_of(call.green);
    if (streams.size() > 2) record_on(api(), call.event, {streams[0], streams[1]});
  }
};

struct DEFECT(events, record_misses_priority_streams, h100,
              "A context's record leaves out its streams of a raised priority.") {
  AFTER(green_record_event) {
    Streams streams = api().streams_of(call.green);
    const size_t left_out = std::erase_if(streams, [&](Stream stream) {
      int32_t priority = 0;
      return api().stream_priority(stream, &priority) == kSuccess && priority != 0;
    });
    if (left_out > 0) record_on(api(), call.event, streams);
  }
};

struct DEFECT(events, record_misses_the_default_stream, h100,
              "A context's record leaves out the work on its default stream.") {
  Green used = nullptr;
  AFTER(launch) {
    if (is_default_stream(call.stream)) used = current_green();
  }
  AFTER(green_record_event) {
    if (call.green == used) record_on(api(), call.event, api().streams_of(used));
  }
};

struct DEFECT(events, record_misses_destroyed_streams, h100,
              "A context's record leaves out the work that a destroyed stream left running.") {
  Green bereft = nullptr;
  BEFORE(stream_destroy) {
    if (is_busy(call.stream)) bereft = owner_of(call.stream);
  }
  AFTER(green_record_event) {
    if (call.green == bereft) record_on(api(), call.event, api().streams_of(bereft));
  }
};

struct DEFECT(events, record_misses_copies, mp64,
              "A context's record leaves out a stream whose last work is a copy or a fill.") {
  Stream copying = nullptr;
  AFTER(copy_to_device) { copying = call.stream; }
  AFTER(copy_to_host) { copying = call.stream; }
  AFTER(memory_fill) { copying = call.stream; }
  AFTER(launch) {
    if (call.stream == copying) copying = nullptr;
  }
  AFTER(green_record_event) {
    Streams streams = api().streams_of(call.green);
    if (std::erase(streams, copying) > 0) record_on(api(), call.event, streams);
  }
};

struct DEFECT(
    events, record_misses_queued_work, mp64,
    "A context's record leaves out its stream's last kernel, if that is queued behind another.") {
  Stream earlier = nullptr;  // Follows all but the last kernel of `queued`.
  Stream queued = nullptr;
  BEFORE(launch) {
    if (owner_of(call.stream) == nullptr) return;
    queued = is_busy(call.stream) ? call.stream : nullptr;
    if (queued == nullptr) return;
    api().stream_destroy(earlier);
    api().stream_create(&earlier, kStreamNonBlocking, 0);
    order_after(earlier, queued);
  }
  AFTER(green_record_event) {
    if (api().streams_of(call.green) == Streams{queued}) record_on(api(), call.event, {earlier});
  }
};

struct DEFECT(events, record_covers_later_work, mp64,
              "A context's event also waits for the work that was launched after its record.") {
  green_record_event_call last{};
  AFTER(green_record_event) { last = call; }
  AFTER(launch) {
    if (last.green == nullptr || owner_of(call.stream) != last.green) return;
    if (!any_capturing(api().streams_of(last.green))) last.make(api());
  }
};

struct DEFECT(events, record_covers_other_contexts, mp64,
              "A context's event also waits for the work of the other green contexts.") {
  AFTER(green_record_event) {
    const Streams others = api().streams_outside(call.green);
    if (any_busy(others) && !any_capturing(others)) {
      record_on(api(), call.event, api().streams_outside(nullptr));
    }
  }
};

struct DEFECT(events, record_covers_plain_streams, h100,
              "A context's event also waits for the plain stream that was created last.") {
  Stream plain = nullptr;
  AFTER(stream_create) { plain = current_green() == nullptr ? *call.stream : nullptr; }
  AFTER(green_record_event) {
    if (plain == nullptr || !is_busy(plain)) return;
    Streams streams = api().streams_of(call.green);
    streams.push_back(plain);
    record_on(api(), call.event, streams);
  }
};

struct DEFECT(events, record_joins_the_streams, mp64,
              "After a context's record, each of its streams waits for the earlier work of all.") {
  AFTER(green_record_event) {
    for (const Stream stream : api().streams_of(call.green))
      api().stream_wait_event(stream, call.event);
  }
};

struct DEFECT(events, record_blocks_the_host, mp64,
              "A context's record does not return until its work is done.") {
  AFTER(green_record_event) { api().event_synchronize(call.event); }
};

struct DEFECT(events, second_record_is_ignored, h100,
              "Recording an event for the second time in a row leaves it as it was.") {
  Event last = nullptr;
  INSTEAD_OF(green_record_event) {
    if (last != nullptr && call.event == last && mps_of(call.green).any()) return kSuccess;
    const Result result = call.make(api());
    if (result == kSuccess) last = call.event;
    return result;
  }
};

struct DEFECT(events, record_of_idle_context_stays_pending, mp64,
              "An event recorded on a context that has no stream is never reported complete.") {
  Event stuck = nullptr;
  AFTER(green_record_event) { stuck = api().streams_of(call.green).empty() ? call.event : nullptr; }
  ANSWERS(event_query, kNotReady, stuck != nullptr && call.event == stuck);
};

struct DEFECT(events, record_drops_an_earlier_wait, h100,
              "A record straight after a wait does not pass the wait's order on.") {
  Green waiting = nullptr;
  AFTER(green_wait_event) { waiting = call.green; }
  AFTER(green_record_event) {
    if (call.green == waiting && !any_busy(api().streams_of(waiting))) {
      record_on(api(), call.event, {});
    }
  }
};

// Wait

struct DEFECT(events, wait_misses_later_streams, h100,
              "A context's wait does not hold the streams that are created after it.") {
  INSTEAD_OF(green_wait_event) {
    const Streams streams = api().streams_of(call.green);
    if (any_capturing(streams) || mps_of(call.green).none()) return call.make(api());
    if (streams.empty() && is_pending(api(), call.event)) return kSuccess;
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
    if (!valid || !is_pending(api(), call.event)) return call.make(api());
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
    if (is_pending(api(), call.event)) api().green_id(queued, &stalled);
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
    if (call.green == last.green && call.event != last.event && is_pending(api(), last.event)) {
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
  ANSWERS(green_wait_event, kSuccess, call.event == on_stream && is_pending(api(), on_stream));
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
          call.green == last.green && call.event == last.event && is_pending(api(), call.event));
};

struct DEFECT(events, waiting_for_its_own_event_hangs, mp64,
              "A context that waits for its own pending event never returns from the call.") {
  static constexpr bool kHangs = true;
  green_record_event_call last{};
  AFTER(green_record_event) { last = call; }
  AFTER(green_wait_event) {
    if (call.green == last.green && call.event == last.event && is_pending(api(), call.event))
      hang();
  }
};

// A context's event, elsewhere

struct DEFECT(events, stream_ignores_context_events, h100,
              "A stream's wait ignores an event that a context recorded.") {
  Event of_context = nullptr;
  AFTER(green_record_event) { of_context = call.event; }
  ANSWERS(stream_wait_event, kSuccess, call.event == of_context && is_pending(api(), of_context));
};

struct DEFECT(events, synchronising_a_context_event_returns_early, wave64,
              "Synchronising an event that a context recorded returns at once.") {
  Event of_context = nullptr;
  AFTER(green_record_event) { of_context = call.event; }
  ANSWERS(event_synchronize, kSuccess, call.event == of_context && is_pending(api(), of_context));
};

struct DEFECT(events, green_streams_do_not_wait_for_each_other, h100,
              "A green stream's wait ignores an event that another context's stream recorded.") {
  event_record_call last{};
  AFTER(event_record) { last = is_capturing(call.stream) ? event_record_call{} : call; }
  ANSWERS(stream_wait_event, kSuccess,
          call.event == last.event && is_pending(api(), last.event) &&
              owner_of(call.stream) != nullptr && owner_of(call.stream) != owner_of(last.stream));
};

// Single streams

struct DEFECT(events, stream_event_covers_the_context, h100,
              "An event recorded on a green stream covers all of its context's streams.") {
  AFTER(event_record) {
    const Green owner = owner_of(call.stream);
    const Streams streams = api().streams_of(owner);
    if (streams.size() > 1 && !any_capturing(streams)) api().green_record_event(owner, call.event);
  }
};

struct DEFECT(events, green_stream_waits_for_the_null_stream, h100,
              "A green stream's kernel waits for the primary context's null stream.") {
  BEFORE(launch) {
    if (owner_of(call.stream) == nullptr || current_green() != nullptr) return;
    if (is_busy(nullptr)) order_after(call.stream, nullptr);
  }
};

// Synchronising a context

struct DEFECT(events, context_synchronise_waits_for_one_stream, h100,
              "Synchronising a green context of several streams waits only for the first.") {
  template <typename Call>
  Result first_only(Green green, const Call& call) {
    const Streams streams = api().streams_of(green);
    return streams.size() > 1 ? api().stream_synchronize(streams.front()) : call.make(api());
  }
  INSTEAD_OF(green_synchronize) { return first_only(call.green, call); }
  INSTEAD_OF(context_synchronize) { return first_only(current_green(), call); }
};

struct DEFECT(events, device_synchronise_skips_green_contexts, h100,
              "Synchronising the primary context does not wait for the work of green contexts.") {
  INSTEAD_OF(context_synchronize) {
    const bool skips = current_green() == nullptr && any_busy(api().streams_outside(nullptr));
    return skips ? api().stream_synchronize(nullptr) : call.make(api());
  }
};

// Captures

struct DEFECT(events, record_during_capture_succeeds, h100,
              "A context's record succeeds while one of its streams is capturing.") {
  ANSWERS(green_record_event, kSuccess, any_capturing(api().streams_of(call.green)));
};

struct DEFECT(events, refused_wait_spares_the_capture, h100,
              "A context's wait is refused during a capture, but does not invalidate it.") {
  ANSWERS(green_wait_event, kCaptureUnsupported, any_capturing(api().streams_of(call.green)));
};

struct DEFECT(events, wait_accepts_a_captured_event, h100,
              "A context's wait accepts an event that is part of a capture elsewhere.") {
  MISREPORTS(green_wait_event, kSuccess,
             result == kCaptureUnsupported && !any_capturing(api().streams_of(call.green)));
};

struct DEFECT(events, neighbours_capture_blocks_a_record, h100,
              "A context's record is refused while a stream of another context is capturing.") {
  ANSWERS(green_record_event, kCaptureUnsupported,
          any_capturing(api().streams_outside(call.green)));
};

// Captures, graphs and the default stream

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

}  // namespace
}  // namespace greencts::reference
