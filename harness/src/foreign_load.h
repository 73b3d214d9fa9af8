// The control that runs before and after a timed case.
#pragma once

#include <greencts/clock.h>

#include <string>

namespace greencts {

// Empty, or the evidence that someone else is using the device. It looks at least once, and again
// and again for `watch`.
std::string foreign_load(Duration watch);

}  // namespace greencts
