// Defects in what the work on a green stream does.
#include "defects/defect.h"

namespace greencts::reference {
namespace {

struct DEFECT(api, green_fill_misses_the_last_word, mp64,
              "A fill on a green stream stops one word short.") {
  BEFORE(memory_fill) {
    if (call.words > 1 && owner_of(call.stream) != nullptr) --call.words;
  }
};

struct DEFECT(api, green_copy_misses_the_last_word, mp64,
              "A copy to the device on a green stream stops one word short.") {
  BEFORE(copy_to_device) {
    if (call.bytes > 4 && owner_of(call.stream) != nullptr) call.bytes -= 4;
  }
};

struct DEFECT(api, second_kernel_overtakes_the_first, wave64,
              "A new green stream's second kernel does not wait for its first.") {
  Stream newest = nullptr;
  int launches = 0;
  AFTER(green_stream_create) {
    newest = *call.stream;
    launches = 0;
  }
  INSTEAD_OF(launch) {
    const bool second = newest != nullptr && call.stream == newest && ++launches == 2;
    if (!second || !is_busy(newest)) return call.make(api());
    api().green_stream_create(&call.stream, owner_of(newest), kStreamNonBlocking, 0);
    const Result result = call.make(api());
    order_after(newest, call.stream);
    api().stream_destroy(call.stream);
    return result;
  }
};

struct DEFECT(api, busy_green_stream_is_reported_ready, mp64,
              "A query says that a green stream is ready while it still has work.") {
  MISREPORTS(stream_query, kSuccess, result == kNotReady && owner_of(call.stream) != nullptr);
};

struct DEFECT(api, green_host_function_never_runs, h100,
              "A host function on a green stream is accepted and never called.") {
  ANSWERS(host_function, kSuccess, owner_of(call.stream) != nullptr);
};

struct DEFECT(api, green_stream_cannot_allocate, h100,
              "Stream-ordered allocation is not supported on a green stream.") {
  ANSWERS(stream_allocate, kNotSupported, owner_of(call.stream) != nullptr);
};

struct DEFECT(api, allocation_fails_under_a_green_context, mp64,
              "Memory cannot be allocated while a green context is current.") {
  ANSWERS(memory_allocate, kInvalidContext, current_green() != nullptr);
};

struct DEFECT(api, green_kernel_skips_the_end_of_its_data, mp64,
              "On a green stream, the guide's vector kernel leaves its last element as it was.") {
  INSTEAD_OF(launch) {
    if (call.kernel == nullptr || call.kernel->probe != kVectorMultiply) return call.make(api());
    Launch shortened = *call.kernel;
    if (shortened.count > 0 && owner_of(call.stream) != nullptr) --shortened.count;
    return api().launch(&shortened, call.stream);
  }
};

}  // namespace
}  // namespace greencts::reference
