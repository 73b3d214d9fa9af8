// Canaries: kernels on a plain stream of an idle device, which only someone else's work can delay.
#pragma once

#include <string>

#include "driver/clock.h"
#include "fixtures/handles.h"

namespace greencts {

// Empty, or the evidence that someone else is using the device. No green context may be alive.
// It looks for 5 ms, or for `watch` if that is longer.
std::string foreign_load(Duration watch);

// While one lives, canary_between_samples() runs its canaries.
class Lookout {
 public:
  Lookout();
  Lookout(const Lookout&) = delete;
  Lookout& operator=(const Lookout&) = delete;
  ~Lookout();

  void run_canary();
  // Empty, or what the delayed canaries showed. The case's own contexts were alive, so the driver
  // may be the cause.
  std::string suspicion() const;

 private:
  Stream stream_ = plain_stream();
  int canaries_ = 0;
  int delayed_ = 0;
};

}  // namespace greencts
