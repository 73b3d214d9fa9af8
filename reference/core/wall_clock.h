// Runs an emulated device on the wall clock, as a simulator would.
#pragma once

#include "core/api.h"

namespace greencts::reference {

// The device's time passes by itself, `slowdown` times slower than the host's, and each call
// returns when its time has come. Calls, and the device's writes, come up to `jitter` of its time
// late.
std::unique_ptr<Api> on_the_wall_clock(std::unique_ptr<Api> device, Nanos slowdown, Nanos jitter);

}  // namespace greencts::reference
