#include "driver/clock.h"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "driver/api.h"
#include "driver/transcript.h"

namespace greencts {
namespace {

std::uint32_t the_scale = 1;

void transcribe(const char* kind, Duration duration) {
  if (!transcript::is_recording()) return;
  transcript::add(kind, fmt::format(R"("nanoseconds":{})", duration.count() * the_scale));
}

}  // namespace

bool has_virtual_time() { return driver().now != nullptr; }

bool emulated() {
  return has_virtual_time() || (driver().profile != nullptr && *driver().profile != '\0');
}

void set_time_scale(std::uint32_t scale) { the_scale = scale; }
std::uint32_t time_scale() { return the_scale; }

Duration now() {
  if (has_virtual_time()) return Duration{driver().now()} / the_scale;
  return std::chrono::steady_clock::now().time_since_epoch() / the_scale;
}

void pause(Duration duration) {
  transcribe("pause", duration);
  if (has_virtual_time()) {
    trace::enter_driver();
    driver().advance(duration.count() * the_scale);
    return trace::leave_driver();
  }
  // A simulator needs the core more than the wait needs to be exact.
  if (the_scale > 1) return std::this_thread::sleep_for(duration * the_scale);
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
