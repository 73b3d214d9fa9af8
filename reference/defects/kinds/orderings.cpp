// One ordering call each goes wrong, in a way that spares the set-up of the other kinds' cells.
#include "defects/kinds/kinds.h"

namespace greencts::reference {
namespace {

class MissedWrite final : public KindDefect {
 public:
  AFTER(stream_write_value) {
    written_ = call.stream;
    kernels_since_ = 0;
  }
  AFTER(launch) { ++kernels_since_; }

  ANSWERS(event_record, kSuccess,
          call.stream == written_ ? misses("stream record") : misses("implicit record", 1));
  ANSWERS(stream_synchronize, kSuccess, call.stream == written_ && misses("stream synchronise"));
  ANSWERS(stream_query, kSuccess, misses("stream query"));
  ANSWERS(green_record_event, kSuccess, misses("context record"));
  ANSWERS(green_synchronize, kSuccess, misses("context synchronise"));
  ANSWERS(context_synchronize, kSuccess,
          misses(current_green() != nullptr ? "synchronise while current" : "device synchronise"));
  ANSWERS(context_record_event, kSuccess,
          misses(is_converted(call.context) ? "converted record" : "primary record"));
  ANSWERS(context_synchronize_named, kSuccess,
          misses(is_converted(call.context) ? "converted synchronise" : "primary synchronise"));

 private:
  [[nodiscard]] bool misses(const char* ordering, size_t kernels_between = 0) const {
    return kind == ordering && kernels_since_ == kernels_between;
  }

  Stream written_ = nullptr;
  size_t kernels_since_ = SIZE_MAX / 2;
};

class DroppedWait final : public KindDefect {
 public:
  AFTER(green_record_event) { of_a_context_ = call.event; }

  ANSWERS(stream_wait_event, kSuccess,
          call.event == of_a_context_ && kind == of_stream(call.stream));
  ANSWERS(green_wait_event, kSuccess, kind == "context wait");
  ANSWERS(context_wait_event, kSuccess,
          kind == (is_converted(call.context) ? "converted wait" : "primary wait"));

 private:
  std::string of_stream(Stream stream) {
    uint32_t flags = 0;
    api().stream_flags(stream, &flags);
    return flags == kStreamNonBlocking ? "stream wait" : "";
  }

  Event of_a_context_ = nullptr;
};

class OvertakingWrite final : public KindDefect {
 public:
  AFTER(stream_wait_event) { waiting_ = call.stream; }
  AFTER(stream_synchronize) { waiting_.reset(); }

  INSTEAD_OF(stream_write_value) {
    if (!waiting_ || *waiting_ == call.stream) return call.make(api());
    api().stream_create(&call.stream, kStreamNonBlocking, 0);
    const Result result = call.make(api());
    api().stream_destroy(call.stream);
    return result;
  }

 private:
  std::optional<Stream> waiting_;
};

[[maybe_unused]] const bool kMissedWrites = register_family<MissedWrite>(
    {"events",
     "ordering",
     "The write of a value is missed by",
     {{"stream record", "its stream's record"},
      {"context record", "its green context's record"},
      {"context synchronise", "its green context's own synchronise"},
      {"synchronise while current", "a synchronise while its green context is current"},
      {"converted record", "a record of its converted context"},
      {"converted synchronise", "a synchronise of its converted context"},
      {"primary record", "the primary context's record"},
      {"primary synchronise", "a synchronise that names the primary context"},
      {"device synchronise", "a synchronise while the primary context is current"},
      {"implicit record", "the record of a stream that implicitly follows its own"}}});

[[maybe_unused]] const bool kMissedByStreams = register_family<MissedWrite>(
    {"api",
     "ordering",
     "The write of a value is missed by",
     {{"stream synchronise", "its stream's synchronise"}, {"stream query", "its stream's query"}}});

[[maybe_unused]] const bool kDropped = register_family<DroppedWait>(
    {"events",
     "ordering",
     "A wait does nothing if it is",
     {{"stream wait", "a non-blocking stream's, for a context's event"},
      {"context wait", "a green context's"},
      {"converted wait", "a converted context's"},
      {"primary wait", "the primary context's"}}});

[[maybe_unused]] const bool kOvertaking = register_family<OvertakingWrite>(
    {"events",
     "ordering",
     "The write of a value overtakes",
     {{"implicit wait", "a waiting stream that its own implicitly follows"}}});

}  // namespace
}  // namespace greencts::reference
