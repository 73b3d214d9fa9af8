// Defects in a context's record.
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

struct DEFECT(errors, record_accepts_null_arguments, h100,
              "A context's record succeeds with a null context or a null event.") {
  MISREPORTS(green_record_event, kSuccess, call.green == nullptr || call.event == nullptr);
};

struct DEFECT(errors, record_accepts_another_devices_event, h100,
              "A context's record accepts an event of another device.") {
  MISREPORTS(green_record_event, kSuccess,
             result == kInvalidHandle && api().event_query(call.event) != kInvalidHandle);
};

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

}  // namespace
}  // namespace greencts::reference
