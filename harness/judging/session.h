// Starts the process's one device, and settles it between cases.
#pragma once

#include "driver/adapter_loader.h"

namespace greencts {

// Initialises the driver and attaches to the device, the first time only. It measures nothing, so
// another process may be using the device.
void attach_device();
// Attaches and checks the probes, the first time only.
void start_device();
bool device_started();
// Tells a transcript that the device is as start_device() leaves it.
void transcribe_start();

// Returns whether all work is known to have ended.
bool wait_for_the_device();

// `tainted`: kernels still run, but this process is not fit for another case.
enum class Health { sound, tainted, lost };

// Undoes what a case left on this thread, waits for the device, and launches once more.
Health settle_device();
// Whether leaks have taken enough of the device's memory to call for a new process.
bool memory_budget_spent();

}  // namespace greencts
