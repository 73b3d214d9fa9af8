// Decides when a timed case's result is the driver's, and not the doing of someone else's work.
#pragma once

#include <functional>
#include <string>

namespace greencts {

inline constexpr int kAttempts = 3;

// Remembers a case's earlier attempts.
class TimedCase {
 public:
  // Runs `body` amid canaries. Throws Disturbed unless they show that it had the device to itself.
  void attempt(const std::function<void()>& body);

  // A burst can be too short for the canaries, so a failure counts only when it has come twice.
  // Holds the first one back from the outcome, and returns whether it did.
  bool needs_confirming();

 private:
  int suspect_attempts_ = 0;
  std::string unconfirmed_;
};

}  // namespace greencts
