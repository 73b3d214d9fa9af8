// The parts of a result that hold measurements and pictures.
#pragma once

#include "json.h"
#include "judging/outcome.h"

namespace greencts::messages {

Json measurement_as_json(const Measurement& measurement);
Json figure_as_json(const Figure& figure);

}  // namespace greencts::messages
