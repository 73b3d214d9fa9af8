// What a resource really holds. It travels inside the resource, under a checksum, so that a copy
// works, a forgery is noticed, and the driver keeps nothing for a split.
#pragma once

#include <optional>

#include "device/topology.h"

namespace greencts::reference {

struct Grant {
  MpSet mps;
  uint32_t source = 0;  // The split that made it, from 1, or 0; for a queue, the queue set's id.
  int32_t device = 0;
  uint32_t min_partition = 0;
  uint32_t alignment = 0;
  uint32_t flags = 0;
  uint32_t domain = 0;  // 0 unless the flags name one.
};

Resource seal(const Grant& grant, const Rules& rules, int32_t type = kMpResource);
// Nothing if seal did not make the resource, or if it was changed since.
std::optional<Grant> unseal(const Resource& resource);

}  // namespace greencts::reference
