#include "judging/foreign_load.h"

#include <fmt/core.h>

#include <algorithm>

#include "fixtures/latency.h"
#include "judging/case_state.h"
#include "judging/contract.h"

namespace greencts {
namespace {

// An H100 launches and synchronises in 9 us, and in 380 us beside another process's 100 us kernel.
// The limit is fixed: one that was measured at the start would include any load already there.
constexpr double kDelayedUs = 200;
// Fewer can be the host's doing, and move no median's interval.
constexpr int kTellingDelays = 3;
constexpr double kTellingShareOfTime = 0.05;

// How much longer than `spin` a kernel takes that spins for so long.
double delay_us(Duration spin, gcts_stream stream) {
  return latency_of(spin_kernel(1, spin), stream) - microseconds(spin);
}

// It goes by time lost: the canaries that run in a gap far outnumber those that a burst delays.
std::string load_within(Duration window, gcts_stream stream) {
  constexpr Duration kSpin = 200us;
  int delayed = 0;
  double lost = 0;
  for (auto left = window / kSpin; left > 0; --left) {
    const double delay = delay_us(kSpin, stream);
    if (delay < kDelayedUs) continue;
    ++delayed;
    lost += delay;
    if (delayed >= kTellingDelays && lost >= kTellingShareOfTime * microseconds(window)) {
      return fmt::format(
          "someone else seems to be using the device, or launches are too slow to time without "
          "--time-scale: with no "
          "green context, {} kernels each came back about {:.0f} us late",
          delayed, lost / delayed * time_scale());
    }
  }
  return {};
}

}  // namespace

std::string foreign_load(Duration watch) {
  const Stream stream = plain_stream();
  const Duration window = std::clamp<Duration>(watch, 5ms, 100ms);
  const Duration end = now() + watch;
  std::string evidence = load_within(window, stream);
  while (evidence.empty() && now() < end) evidence = load_within(window, stream);
  return evidence;
}

Lookout::Lookout() { case_state().lookout = this; }
Lookout::~Lookout() { case_state().lookout = nullptr; }

void Lookout::run_canary() {
  ++canaries_;
  if (delay_us(0us, stream_) >= kDelayedUs) ++delayed_;
}

std::string Lookout::suspicion() const {
  if (delayed_ < kTellingDelays) return {};
  return fmt::format(
      "someone else seems to be using the device: between the samples, {} of {} empty kernels on a "
      "plain stream took over {:.0f} us",
      delayed_, canaries_, kDelayedUs * time_scale());
}

void canary_between_samples() {
  Lookout* lookout = case_state().lookout;
  // Where contexts own their MPs, the case may have left a plain stream none.
  if (lookout != nullptr && !contract().exclusive_mps) lookout->run_canary();
}

}  // namespace greencts
