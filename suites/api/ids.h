// What the cases about ids share.
#pragma once

#include "suite.h"

inline std::uint64_t id_of(gcts_green green) {
  std::uint64_t id = 0;
  ASSERT_THAT(api::green_id(green, &id), Succeeds());
  return id;
}
