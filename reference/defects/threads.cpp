// Defects that show on a second thread, or at exit.
#include <unistd.h>

#include <cstdlib>

#include "defects/defect.h"

namespace greencts::reference {
namespace {

struct DEFECT(lifecycle, only_the_creator_may_destroy, h100,
              "A context can be destroyed only by the thread that created it.") {
  std::map<Green, pid_t> creators;
  AFTER(green_create) { creators[*call.green] = gettid(); }
  INSTEAD_OF(green_destroy) {
    if (creators.contains(call.green) && creators[call.green] != gettid()) return kInvalidContext;
    creators.erase(call.green);
    return call.make(api());
  }
};

struct DEFECT(lifecycle, create_works_on_one_thread_only, wave64,
              "Create fails on every thread but the first.") {
  ANSWERS(green_create, kNotInitialized, !on_first_thread());
};

struct DEFECT(lifecycle, exit_with_a_live_context_crashes, mp64,
              "A process that exits with a live context crashes.") {
  static inline int live = 0;
  void alter(Profile& /*profile*/) override {
    std::atexit([] {
      if (live > 0) crash();
    });
  }
  AFTER(green_create) { ++live; }
  AFTER(green_destroy) { --live; }
};

}  // namespace
}  // namespace greencts::reference
