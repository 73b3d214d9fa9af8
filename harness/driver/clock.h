// The one clock that cases may use: the host's, or virtual time where the device has that. It runs
// as many times slower as --time-scale says, so a case gives its times as for a GPU.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>

namespace greencts {

using namespace std::chrono_literals;
using Duration = std::chrono::nanoseconds;

bool has_virtual_time();
bool emulated();

void set_time_scale(std::uint32_t scale);
std::uint32_t time_scale();
Duration now();

// It spins, unless time is stretched: a sleeping core wakes too late for microsecond measurements.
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
