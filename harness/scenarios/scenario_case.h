// Makes a case of a scenario, which finds a split that meets its target.
#pragma once

#include "scenarios/scenario.h"

namespace greencts {

// Declares qos.scenario_NAME. A rate or a length of 0 gets its default.
void declare_scenario(Scenario scenario);

}  // namespace greencts
