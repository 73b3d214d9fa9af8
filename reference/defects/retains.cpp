// Defects in a green context's hold on the primary one.
#include "defects/defect.h"

namespace greencts::reference {
namespace {

struct DEFECT(lifecycle, destroy_keeps_the_primary_context, h100,
              "Destroy does not release the primary context that create retained.") {
  Context primary = nullptr;
  AFTER(green_create) { api().primary_retain(&primary, call.device); }
};

struct DEFECT(lifecycle, create_does_not_retain, h100,
              "A green context does not keep the primary context active.") {
  AFTER(green_create) { api().primary_release(call.device); }
  BEFORE(green_destroy) {
    Context primary = nullptr;
    int32_t device = 0;
    if (api().green_device(call.green, &device) == kSuccess) api().primary_retain(&primary, device);
  }
};

struct DEFECT(
    lifecycle, last_destroy_deactivates_the_primary, h100,
    "The last context's destroy marks the primary context inactive, whoever else retains it.") {
  bool inactive = false;
  AFTER(green_create) { inactive = false; }
  AFTER(primary_retain) { inactive = false; }
  AFTER(green_destroy) { inactive = api().greens().empty(); }
  AFTER(primary_active) {
    if (inactive) *call.active = 0;
  }
};

struct DEFECT(lifecycle, refused_create_retains, h100,
              "A create that is refused still retains the primary context.") {
  Context primary = nullptr;
  INSTEAD_OF(green_create) {
    const Result result = call.make(api());
    if (result != kSuccess) api().primary_retain(&primary, call.device);
    return result;
  }
};

struct DEFECT(lifecycle, destroy_releases_the_current_device, h100,
              "Destroy releases the primary context of the current device, and not of its own.") {
  INSTEAD_OF(green_destroy) {
    int32_t own = 0;
    int32_t current = 0;
    if (api().green_device(call.green, &own) != kSuccess ||
        api().context_device(&current) != kSuccess || own == current) {
      return call.make(api());
    }
    Context primary = nullptr;
    api().primary_retain(&primary, own);
    api().primary_release(current);
    return call.make(api());
  }
};

}  // namespace
}  // namespace greencts::reference
