// How a call fails. Each call checks everything first, so a refusal leaves its outputs alone.
#pragma once

#include "core/types.h"

namespace greencts::reference {

// Never leaves the reference: the API's entrance returns the code.
struct Refusal {
  Result code;
};

[[noreturn]] inline void refuse(Result code) { throw Refusal{code}; }

inline void require(bool condition, Result otherwise = kInvalidValue) {
  if (!condition) refuse(otherwise);
}

}  // namespace greencts::reference
