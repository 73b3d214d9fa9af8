// The process's one adapter and device, from loading to the checks between cases.
#pragma once

#include <greencts/adapter.h>
#include <greencts/clock.h>
#include <greencts/figures.h>

#include <cstdint>
#include <string>
#include <vector>

namespace greencts {

struct Options {
  std::string adapter = "reference";
  std::string driver;
  std::string profile;
  std::string defect;
  std::int32_t device = 0;
  std::uint64_t seed = 0;
  std::string child_case;  // Set in a process that fate_of_child() started.
};

// Thrown when there is nothing that can be tested.
struct Unavailable {
  enum class Why { absent, refused, unusable };
  Why why;
  std::string reason;
};

// Opens the adapter and leaves the driver uninitialised.
void load_adapter(const Options& options);
// For the harness's own tests.
void use_driver(const gcts_driver& opened);
const Options& options();

// Initialises the driver, attaches to the device and checks the probes, the first time only.
void start_device();
bool device_started();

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

// `tainted`: kernels still run, but this process can no longer wait for the whole device.
enum class Health { sound, tainted, lost };

// Undoes what a case left on this thread, waits for the device, and launches once more.
Health settle_device();
// Whether leaks have taken enough of the device's memory to call for a new process.
bool memory_budget_spent();

// Empty, or the evidence that someone else is using the device.
std::string foreign_load();

}  // namespace greencts
