// A scenario, as the runner gives it to --scenario.
#pragma once

#include "scenarios/scenario.h"

namespace greencts {

// Throws Unavailable unless it follows docs/worker-protocol.md.
Scenario parse_scenario(const std::string& text);

}  // namespace greencts
