// Defects in how a context's record and wait meet captures and their graphs.
#include "defects/defect.h"

namespace greencts::reference {
namespace {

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

}  // namespace
}  // namespace greencts::reference
