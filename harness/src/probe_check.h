// Tries each probe on the whole device, so that an adapter's fault is not blamed on its driver.
// It also warms them up: a kernel's first use may wait for a neighbour.
#pragma once

#include <greencts/clock.h>
#include <greencts/figures.h>

#include <string>

namespace greencts {

// What the probes do on the whole device. A `broken_` text is empty where the probe works.
struct ProbeCheck {
  std::string broken_mp_id;
  std::string broken_gate;
  std::string broken_spin;
  bool global_timer = false;
  MpSet mps;
  Duration marker_time{};
};

const ProbeCheck& probe_check();
void check_probes();

}  // namespace greencts
