// The parts of the worker's messages that speak of cells.
#pragma once

#include "json.h"
#include "judging/case_state.h"

namespace greencts::messages {

// The axes, and the cells of each status.
Json cells_as_json(const Crossing& crossing);

// What a dying worker says of the cells before the running one. The runner adds that one's fate,
// and hands it all to the next worker.
Json progress_as_json(const Outcome& outcome);
Resumption resumption_from(const Json& progress);

}  // namespace greencts::messages
