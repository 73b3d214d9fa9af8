// Says what must follow from each call: which work comes before which, where it runs and what it
// writes. It is drawn from the contracts, and shares no code with the reference. Where the
// documents are silent it adds no order, so that it demands less rather than too much.
#pragma once

#include "programs/state.h"

namespace greencts::programs {

class Model {
 public:
  const State& state() const { return state_; }

  // The call must be legal. A `finish` must follow its closing calls.
  void apply(const Call& call);

  // The calls that open every gate, wait for every stream and destroy what was made since `keep`;
  // with `all`, what was kept too. Each is legal once those before it are applied.
  std::vector<Call> closing_calls(int line, bool all) const;
  // For when the host has seen the end of the work that no closing call could wait for.
  void settle();

 private:
  State state_;
  State kept_;
};

}  // namespace greencts::programs
