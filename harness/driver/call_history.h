// Which objects each recorded call used, and which calls matter to the latest ones.
#pragma once

#include "driver/call_record.h"

namespace greencts::trace {

// Drivers give a destroyed object's handle to the next one, so a handle alone names nothing.
struct Use {
  std::size_t object = 0;  // From 1; 0 for no object.
  bool destroyed = false;  // Before this call.
};

struct Step {
  const Call* call;
  std::array<Use, table::kMostParameters> uses;  // By parameter.
  std::vector<std::size_t> needs;                // The earlier steps that made or ended its inputs.
  bool matters = false;
};

std::vector<Step> history_of(const std::vector<const Call*>& calls);

// The handle that a call was given or wrote as a parameter; 0 for none.
std::uint64_t handle_at(const Call& call, std::size_t parameter);

}  // namespace greencts::trace
