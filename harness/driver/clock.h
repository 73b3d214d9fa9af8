// The one clock that cases may use: the host's on hardware, virtual time on an emulated device.
#pragma once

#include <chrono>
#include <functional>

namespace greencts {

using namespace std::chrono_literals;
using Duration = std::chrono::nanoseconds;

bool emulated();
Duration now();

// Spins rather than sleeps: a sleeping core wakes too late for microsecond measurements.
void pause(Duration duration);

// Whether `condition` came true within `bound`.
bool eventually(const std::function<bool()>& condition, Duration bound);

inline double microseconds(Duration duration) {
  return static_cast<double>(duration.count()) / 1e3;
}

template <class Action>
double microseconds_taken(const Action& action) {
  const Duration start = now();
  action();
  return microseconds(now() - start);
}

}  // namespace greencts
