// Defects in creating and asking about a stream.
#include <algorithm>

#include "defects/defect.h"

namespace greencts::reference {
namespace {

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
          call.priority != std::clamp(call.priority, kGreatestPriority, kLeastPriority));
};

struct DEFECT(api, green_stream_reports_no_flags, h100,
              "A non-blocking green stream reports flags of 0.") {
  AFTER(stream_flags) {
    if (owner_of(call.stream) != nullptr) *call.flags = 0;
  }
};

struct DEFECT(api, low_priority_is_clamped_to_the_highest, h100,
              "A green stream's priority below the lowest is clamped to the highest.") {
  BEFORE(green_stream_create) {
    if (call.priority > kLeastPriority) call.priority = kGreatestPriority;
  }
};

struct DEFECT(errors, stream_queries_accept_null_output, h100,
              "A stream's resource and green-context queries succeed with a null output.") {
  MISREPORTS(stream_resource, kSuccess, call.resource == nullptr);
  MISREPORTS(stream_green, kSuccess, call.green == nullptr);
};

struct DEFECT(
    errors, null_stream_owner_is_unwritten_without_a_context, h100,
    "With no current context, the null stream's owner query succeeds and writes nothing.") {
  MISREPORTS(stream_green, kSuccess, call.stream == nullptr && result == kInvalidContext);
};

struct DEFECT(errors, stream_create_accepts_null_output, h100,
              "Creating a green stream succeeds with a null output.") {
  MISREPORTS(green_stream_create, kSuccess, call.stream == nullptr);
};

struct DEFECT(errors, null_context_gives_a_plain_stream, mp64,
              "Creating a green stream in a null context gives a plain stream.") {
  INSTEAD_OF(green_stream_create) {
    return call.green == nullptr ? api().stream_create(call.stream, call.flags, call.priority)
                                 : call.make(api());
  }
};

struct DEFECT(errors, stream_create_ignores_its_flags, h100,
              "Creating a green stream accepts any flags, 0 and unknown ones among them.") {
  BEFORE(green_stream_create) { call.flags = kStreamNonBlocking; }
};

struct DEFECT(errors, refusal_poisons_the_context, h100,
              "Once a stream's creation has been refused, the context creates no more streams.") {
  Green poisoned = nullptr;
  INSTEAD_OF(green_stream_create) {
    if (call.green != nullptr && call.green == poisoned) return kIllegalState;
    const Result result = call.make(api());
    if (result == kInvalidValue) poisoned = call.green;
    return result;
  }
};

}  // namespace
}  // namespace greencts::reference
