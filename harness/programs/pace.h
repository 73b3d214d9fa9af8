// How long a program's kernels and checks take, in multiples of the device's own launch time.
#pragma once

#include <algorithm>

#include "fixtures/probe_check.h"
#include "fixtures/waits.h"

namespace greencts::programs {

struct Pace {
  Duration slow_kernel;
  Duration survey_block;
  Duration watch;  // How long held work is given to start, if it is going to.
  Duration gate_bound;

  // Quick enough for a thousand programs a second. It may miss a fault, but never invents one.
  static Pace quick() { return {5 * unit(), 10us, 2 * unit(), 2000 * unit()}; }
  // A survey outlasts the few calls between opening its gate and a synchronise that returns early.
  static Pace careful() {
    return {a_while(100 * unit()), 10 * unit(), a_while(200 * unit()),
            std::max(std::min<Duration>(30000 * unit(), 1s), 5000 * unit())};
  }

 private:
  static Duration unit() { return std::max<Duration>(probe_check().marker_time, 10us); }
};

}  // namespace greencts::programs
