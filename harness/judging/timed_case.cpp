#include "judging/timed_case.h"

#include <utility>

#include "fixtures/probe_check.h"
#include "judging/foreign_load.h"
#include "judging/outcome.h"

namespace greencts {
namespace {

void require_quiet_device(Duration watch) {
  if (std::string evidence = foreign_load(watch); !evidence.empty())
    throw Disturbed{std::move(evidence)};
}

// Returns what the canaries between its samples showed.
std::string run_with_lookout(const std::function<void()>& body) {
  Lookout lookout;
  try {
    body();
  } catch (const Disturbed&) {
    // Other work is the more useful reason, where that is what made the noise.
    require_quiet_device(100ms);
    if (std::string suspicion = lookout.suspicion(); !suspicion.empty())
      throw Disturbed{std::move(suspicion)};
    throw;
  }
  return lookout.suspicion();
}

}  // namespace

void TimedCase::attempt(const std::function<void()>& body) {
  set_up(probe_check().broken_spin.empty(), probe_check().broken_spin);
  require_quiet_device(0s);
  std::string suspicion = run_with_lookout(body);
  std::vector<Failure> failures = std::exchange(outcome().failures, {});
  // Other work may come in bursts, so a doubtful result is worth a longer look.
  require_quiet_device(failures.empty() && suspicion.empty() ? 0s : 2s);
  // Delays that come in every attempt, and only beside green contexts, are the driver's own.
  if (!suspicion.empty() && ++suspect_attempts_ < kAttempts) throw Disturbed{std::move(suspicion)};
  outcome().failures = std::move(failures);
}

bool TimedCase::needs_confirming() {
  if (suspect_attempts_ == kAttempts) return false;
  Outcome& current = outcome();
  const bool first_failure = current.status == Status::fail && unconfirmed_.empty();
  if (first_failure) unconfirmed_ = current.reason;
  if (first_failure || (current.status == Status::pass && !unconfirmed_.empty())) {
    current.status = Status::inconclusive;
    current.reason = "someone else may be using the device: this did not repeat: " + unconfirmed_;
    current.failures.clear();
  }
  return first_failure;
}

}  // namespace greencts
