// Defects in what a destroyed context, or a stream of one, answers.
#include "defects/defect.h"

namespace greencts::reference {
namespace {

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

}  // namespace
}  // namespace greencts::reference
