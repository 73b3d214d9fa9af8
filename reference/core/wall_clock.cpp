#include "core/wall_clock.h"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <random>
#include <thread>

namespace greencts::reference {
namespace {

// How often the device runs while no call is made, in its own time.
constexpr Nanos kTick = 5'000;

class WallClock final : public Layer {
 public:
  WallClock(std::unique_ptr<Api> device, Nanos slowdown, Nanos jitter)
      : Layer(std::move(device)),
        slowdown_(slowdown),
        jitter_(0, jitter),
        first_instant_(inner().now()) {}

#define GREENCTS_PACE(name)                                                \
  Result name(GREENCTS_PARAMETERS_##name) override {                       \
    return paced([&] { return inner().name(GREENCTS_ARGUMENTS_##name); }); \
  }
  GREENCTS_ENTRY_POINTS(GREENCTS_PACE)
#undef GREENCTS_PACE

 private:
  using Clock = std::chrono::steady_clock;

  // A call that waits jumps ahead in the device's time, and the wall clock then catches up.
  template <typename Make>
  Result paced(const Make& call) {
    using namespace std::chrono_literals;
    const std::lock_guard lock(mutex_);
    run_to_the_present();
    const Result result = call();
    const Clock::time_point due =
        start_ + on_the_wall(inner().now() - first_instant_ + jitter_(dice_));
    // A sleep may last 100 us too long, so a short wait spins.
    if (due - Clock::now() > 200us) std::this_thread::sleep_until(due - 100us);
    while (Clock::now() < due) {
    }
    return result;
  }

  [[nodiscard]] std::chrono::nanoseconds on_the_wall(Nanos device_time) const {
    return std::chrono::nanoseconds(device_time * slowdown_);
  }

  void run_to_the_present() {
    const Nanos present = first_instant_ + (Clock::now() - start_) / on_the_wall(1);
    if (present > inner().now()) inner().advance(present - inner().now());
  }

  void keep_running(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      std::unique_lock lock(mutex_);
      run_to_the_present();
      const auto rest = on_the_wall(kTick + jitter_(dice_));
      lock.unlock();
      std::this_thread::sleep_for(rest);
    }
  }

  Nanos slowdown_;
  std::uniform_int_distribution<Nanos> jitter_;
  std::minstd_rand dice_{std::random_device{}()};
  Nanos first_instant_;
  Clock::time_point start_ = Clock::now();
  std::recursive_mutex mutex_;  // A host function may call in, to be refused.
  std::jthread runner_{[this](const std::stop_token& stop) { keep_running(stop); }};
};

}  // namespace

std::unique_ptr<Api> on_the_wall_clock(std::unique_ptr<Api> device, Nanos slowdown, Nanos jitter) {
  return std::make_unique<WallClock>(std::move(device), slowdown, jitter);
}

}  // namespace greencts::reference
