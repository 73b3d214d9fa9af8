#include "driver/clock.h"

#include <fmt/core.h>

#include <algorithm>

#include "driver/api.h"
#include "driver/transcript.h"

namespace greencts {
namespace {

void transcribe(const char* kind, Duration duration) {
  if (!transcript::is_recording()) return;
  transcript::add(kind, fmt::format(R"("nanoseconds":{})", duration.count()));
}

}  // namespace

bool emulated() { return driver().now != nullptr; }

Duration now() {
  if (emulated()) return Duration{driver().now()};
  return std::chrono::steady_clock::now().time_since_epoch();
}

void pause(Duration duration) {
  transcribe("pause", duration);
  if (emulated()) {
    trace::enter_driver();
    driver().advance(duration.count());
    return trace::leave_driver();
  }
  for (const Duration end = now() + duration; now() < end;) {
  }
}

bool eventually(const std::function<bool()>& condition, Duration bound) {
  transcribe("poll", bound);
  const Duration start = now();
  while (true) {
    // Read first, so that a host that was descheduled past the bound still looks once more.
    const Duration waited = now() - start;
    transcript::add("look");
    const bool holds = condition();
    if (holds || waited >= bound) {
      transcript::add("polled", holds ? R"("held":true)" : R"("held":false)");
      return holds;
    }
    pause(std::max<Duration>(1us, waited / 16));
  }
}

}  // namespace greencts
