#include "judging/case_state.h"

namespace greencts {

void CaseState::begin_attempt(const Case& chosen, const Clause& clause) {
  running = &chosen;
  outcome = {clause};
}

void CaseState::end_attempt(bool device_is_idle) {
  cell.clear();
  points.clear();
  gates.clear();
  if (device_is_idle) pinned_bytes.clear();
}

CaseState& case_state() {
  static CaseState state;
  return state;
}

}  // namespace greencts
