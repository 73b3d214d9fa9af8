#include "driver/clock.h"

#include <algorithm>

#include "driver/api.h"

namespace greencts {

bool emulated() { return driver().now != nullptr; }

Duration now() {
  if (emulated()) return Duration{driver().now()};
  return std::chrono::steady_clock::now().time_since_epoch();
}

void pause(Duration duration) {
  if (emulated()) return driver().advance(duration.count());
  for (const Duration end = now() + duration; now() < end;) {
  }
}

bool eventually(const std::function<bool()>& condition, Duration bound) {
  const Duration start = now();
  while (true) {
    // Read first, so that a host that was descheduled past the bound still looks once more.
    const Duration waited = now() - start;
    if (condition()) return true;
    if (waited >= bound) return false;
    pause(std::max<Duration>(1us, waited / 16));
  }
}

}  // namespace greencts
