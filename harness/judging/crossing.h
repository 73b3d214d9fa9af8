// Runs a case's body once for each cell of some axes, and judges each cell on its own.
#pragma once

#include <functional>
#include <string_view>

#include "judging/axis.h"

namespace greencts {

struct Cell {
  const Axes& axes;
  const Choice& choice;
  int attempt;  // From 0. A disturbed cell is tried again.

  // Null if the case does not cross that axis.
  const Kind* kind(std::string_view axis) const;

  template <class Detail>
  const Detail& detail(std::string_view axis) const {
    return std::any_cast<const Detail&>(kind(axis)->detail);
  }
};

// Whether the contract holds that case, at the running one's level or a higher one.
bool is_promised_by(std::string_view case_id);

// Leaves out the kinds that the driver, the device or the contract lacks. A case crosses once, as
// the last thing that it does. Pinned memory and gates last only as long as their cell.
void cross(Axes axes, const std::function<void(const Cell&)>& body);

}  // namespace greencts
