#include "core/grant.h"

#include <cstddef>
#include <cstring>

namespace greencts::reference {
namespace {

static_assert(sizeof(Resource) == 144 && offsetof(Resource, mp) == 96);

// Without the padding at a Grant's end, whose bytes are not ours to copy.
constexpr size_t kGrantBytes = offsetof(Grant, domain) + sizeof(Grant::domain);
static_assert(kGrantBytes + sizeof(uint32_t) <= sizeof(Resource::opaque));

uint32_t checksum(const Resource& resource) {
  uint32_t hash = 0x811C9DC5 + resource.type;  // FNV-1a
  const auto mix = [&](unsigned char byte) { hash = (hash ^ byte) * 0x01000193; };
  for (size_t i = 0; i < kGrantBytes; ++i) mix(resource.opaque[i]);
  for (const unsigned char byte : resource.bytes) mix(byte);
  return hash;
}

}  // namespace

Resource seal(const Grant& grant, const Rules& rules, int32_t type) {
  Resource resource{.type = type};
  if (type == kMpResource) {
    resource.mp = {static_cast<uint32_t>(grant.mps.count()),
                   rules.reports_alignment ? grant.min_partition : 0,
                   rules.reports_alignment ? grant.alignment : 0,
                   rules.reports_group_flags ? grant.flags : 0, grant.domain};
  }
  std::memcpy(resource.opaque.data(), &grant, kGrantBytes);
  const uint32_t sum = checksum(resource);
  std::memcpy(&resource.opaque[kGrantBytes], &sum, sizeof sum);
  return resource;
}

std::optional<Grant> unseal(const Resource& resource) {
  const uint32_t sum = checksum(resource);
  if (std::memcmp(&resource.opaque[kGrantBytes], &sum, sizeof sum) != 0) return std::nullopt;
  Grant grant;
  std::memcpy(static_cast<void*>(&grant), resource.opaque.data(), kGrantBytes);
  return grant;
}

}  // namespace greencts::reference
