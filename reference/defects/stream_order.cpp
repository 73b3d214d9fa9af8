// Defects in the order that single streams and synchronisation give.
#include "defects/defect.h"

namespace greencts::reference {
namespace {

struct DEFECT(events, stream_ignores_context_events, h100,
              "A stream's wait ignores an event that a context recorded.") {
  Event of_context = nullptr;
  AFTER(green_record_event) { of_context = call.event; }
  ANSWERS(stream_wait_event, kSuccess, call.event == of_context && is_pending(of_context));
};

struct DEFECT(events, synchronising_a_context_event_returns_early, wave64,
              "Synchronising an event that a context recorded returns at once.") {
  Event of_context = nullptr;
  AFTER(green_record_event) { of_context = call.event; }
  ANSWERS(event_synchronize, kSuccess, call.event == of_context && is_pending(of_context));
};

struct DEFECT(events, green_streams_do_not_wait_for_each_other, h100,
              "A green stream's wait ignores an event that another context's stream recorded.") {
  event_record_call last{};
  AFTER(event_record) { last = is_capturing(call.stream) ? event_record_call{} : call; }
  ANSWERS(stream_wait_event, kSuccess,
          call.event == last.event && is_pending(last.event) && owner_of(call.stream) != nullptr &&
              owner_of(call.stream) != owner_of(last.stream));
};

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
