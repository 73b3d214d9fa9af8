// What a report keeps of a scenario: the split, its measurements and its pictures.
#pragma once

#include "scenarios/sweep.h"

namespace greencts {

void report_sweep(const Scenario& scenario, const Sweep& sweep);

}  // namespace greencts
