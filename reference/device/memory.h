// Device and pinned memory, in one address space.
#pragma once

#include <map>
#include <vector>

#include "device/job.h"

namespace greencts::reference {

class Memory {
 public:
  struct Allocation {
    int32_t device;
    size_t size;
    bool pinned;
    Bytes backing;  // For device memory, null until work first refers to it.
  };

  explicit Memory(const Profile& profile);

  // A pinned allocation's address is also its host pointer.
  Address allocate(int32_t device, size_t size, bool pinned);
  void release(Address address);
  void release_all(int32_t device);

  // The allocation that starts at the address, or null.
  [[nodiscard]] const Allocation* starting_at(Address address) const;
  // The allocation that holds the whole range, or null.
  [[nodiscard]] const Allocation* holding(Address address, uint64_t size) const;
  // Refuses a range that no allocation holds.
  Bytes bytes(Address address, uint64_t size);

  [[nodiscard]] size_t free_bytes(int32_t device) const { return free_[device]; }
  // For memory that the driver itself takes.
  void charge(int32_t device, size_t size);
  void refund(int32_t device, size_t size) { free_[device] += size; }

 private:
  std::map<Address, Allocation> allocations_;
  std::vector<size_t> free_;
  // Above any host pointer, so the two never meet and the host cannot read device memory.
  Address next_address_ = Address{1} << 60;
};

}  // namespace greencts::reference
