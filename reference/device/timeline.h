// Virtual time: a clock that jumps from one timer to the next.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "core/types.h"

namespace greencts::reference {

// Saturates, so that no duration can turn the clock back.
constexpr Nanos later(Nanos time, Nanos delay) { return time + std::min(delay, UINT64_MAX - time); }

class Timeline {
 public:
  // Timers of one instant fire in the order that they were set.
  using Timer = std::pair<Nanos, std::uint64_t>;

  [[nodiscard]] Nanos now() const { return now_; }

  Timer after(Nanos delay, std::function<void()> action) {
    return timers_.emplace(Timer{later(now_, delay), ++serial_}, std::move(action)).first->first;
  }

  void cancel(const Timer& timer) { timers_.erase(timer); }

  // Fires the timers of the next instant, unless that is after the deadline or there is none.
  bool step(Nanos deadline) {
    if (timers_.empty() || timers_.begin()->first.first > deadline) return false;
    now_ = timers_.begin()->first.first;
    while (!timers_.empty() && timers_.begin()->first.first == now_) {
      timers_.extract(timers_.begin()).mapped()();
    }
    return true;
  }

  void skip_to(Nanos time) { now_ = time; }

 private:
  // Not 0, which in a block's record means that the device has no timer.
  Nanos now_ = 1'000'000;
  std::uint64_t serial_ = 0;
  std::map<Timer, std::function<void()>> timers_;
};

}  // namespace greencts::reference
