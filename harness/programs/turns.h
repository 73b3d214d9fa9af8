// The threads of a program. They take turns, and each keeps its own stack of contexts.
#pragma once

#include <array>
#include <functional>
#include <memory>

#include "programs/text.h"

namespace greencts::programs {

class Turns {
 public:
  Turns();
  ~Turns();

  // Thread 0 is the caller's. Returns when `calls` has; what it throws is thrown here.
  void run(int thread, const std::function<void()>& calls);

 private:
  class Helper;
  std::array<std::unique_ptr<Helper>, kThreads> helpers_;
};

}  // namespace greencts::programs
