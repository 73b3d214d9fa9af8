// Tells the cells that failed for one cause once, by what they share.
#pragma once

#include "judging/outcome.h"

namespace greencts {

// One failure for each cause, that of its first cell, in the order of the cells.
std::vector<Failure> causes(const Crossing& crossing);

}  // namespace greencts
