// Defects in making a context again.
#include <utility>

#include "defects/defect.h"

namespace greencts::reference {
namespace {

struct DEFECT(lifecycle, descriptor_works_only_once, h100,
              "Create consumes its descriptor, so a second context cannot be made from it.") {
  Descriptor consumed = nullptr;
  INSTEAD_OF(green_create) {
    if (consumed != nullptr && call.descriptor == consumed) return kInvalidValue;
    const Result result = call.make(api());
    if (result == kSuccess) consumed = call.descriptor;
    return result;
  }
};

struct DEFECT(
    lifecycle, rebuilt_context_keeps_the_old_mps, mp64,
    "A context that is rebuilt larger still runs on the MPs of the one that it replaced.") {
  MpSet old;
  BEFORE(green_destroy) { old = mps_of(call.green); }
  MpSet place(const Job& /*job*/, const MpSet& mps) override {
    return old.any() && (old & ~mps).none() ? old : mps;
  }
};

struct DEFECT(lifecycle, destroy_never_releases_the_last_mp, mp64,
              "Destroy does not release the device's last MP, so no later context can have it.") {
  bool lost = false;
  bool holds_last(Green green) { return mps_of(green)[profile().mp_count - 1]; }
  BEFORE(green_destroy) { lost = lost || holds_last(call.green); }
  INSTEAD_OF(green_create) {
    const Result result = call.make(api());
    if (result != kSuccess || !lost || !holds_last(*call.green)) return result;
    api().green_destroy(std::exchange(*call.green, nullptr));
    return kOutOfMemory;
  }
};

struct DEFECT(lifecycle, exhaustion_has_the_wrong_code, mp64,
              "When its MPs are taken, create gives an invalid value and not out of memory.") {
  MISREPORTS(green_create, kInvalidValue, result == kOutOfMemory);
};

struct DEFECT(lifecycle, exhaustion_is_permanent, mp64,
              "Once create has run out of MPs, destroying contexts does not cure it.") {
  bool exhausted = false;
  INSTEAD_OF(green_create) {
    const Result result = exhausted ? kOutOfMemory : call.make(api());
    exhausted = result == kOutOfMemory;
    return result;
  }
};

}  // namespace
}  // namespace greencts::reference
