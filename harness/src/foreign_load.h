// The control that runs before and after a timed case.
#pragma once

#include <string>

namespace greencts {

// Empty, or the evidence that someone else is using the device.
std::string foreign_load();

}  // namespace greencts
