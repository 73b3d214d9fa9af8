#include "device/memory.h"

#include <sys/mman.h>

#include "core/refusal.h"

namespace greencts::reference {
namespace {

constexpr size_t kAlignment = 512;

// Zeroed pages that cost nothing until they are touched.
Bytes map_pages(size_t size) {
  void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  require(pages != MAP_FAILED, kOutOfMemory);
  return {static_cast<unsigned char*>(pages), [size](void* start) { munmap(start, size); }};
}

}  // namespace

Memory::Memory(const Profile& profile) : free_(profile.devices, profile.memory_bytes) {}

Address Memory::allocate(int32_t device, size_t size, bool pinned) {
  Allocation allocation{device, size, pinned};
  Address address = next_address_;
  if (pinned) {
    allocation.backing = map_pages(size);
    address = reinterpret_cast<Address>(allocation.backing.get());
  } else {
    charge(device, size);
    next_address_ += (size / kAlignment + 2) * kAlignment;  // With a gap, to catch overruns.
  }
  allocations_.emplace(address, std::move(allocation));
  return address;
}

void Memory::release(Address address) {
  const auto node = allocations_.extract(address);
  if (!node.mapped().pinned) refund(node.mapped().device, node.mapped().size);
}

void Memory::release_all(int32_t device) {
  for (auto next = allocations_.begin(); next != allocations_.end();) {
    const auto& [address, allocation] = *next++;
    if (allocation.device == device) release(address);
  }
}

const Memory::Allocation* Memory::starting_at(Address address) const {
  const auto found = allocations_.find(address);
  return found == allocations_.end() ? nullptr : &found->second;
}

const Memory::Allocation* Memory::holding(Address address, uint64_t size) const {
  auto found = allocations_.upper_bound(address);
  if (found == allocations_.begin()) return nullptr;
  const auto& [start, allocation] = *--found;
  const uint64_t offset = address - start;
  return offset < allocation.size && size <= allocation.size - offset ? &allocation : nullptr;
}

Bytes Memory::bytes(Address address, uint64_t size) {
  require(holding(address, size) != nullptr);
  auto& [start, allocation] = *--allocations_.upper_bound(address);
  if (!allocation.backing) allocation.backing = map_pages(allocation.size);
  return {allocation.backing, allocation.backing.get() + (address - start)};
}

void Memory::charge(int32_t device, size_t size) {
  require(size <= free_[device], kOutOfMemory);
  free_[device] -= size;
}

}  // namespace greencts::reference
