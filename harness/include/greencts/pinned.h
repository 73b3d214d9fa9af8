// Host memory that kernels can reach.
#pragma once

#include <greencts/adapter.h>

#include <cstddef>
#include <cstdint>

namespace greencts {

// Zeroed, and valid until the case ends. It comes from a pool that is never freed: freeing would
// wait for a neighbour's kernel, and a kernel may outlive the scope that launched it.
class Pinned {
 public:
  explicit Pinned(std::size_t bytes = sizeof(std::uint32_t));

  gcts_address address(std::size_t word = 0) const {
    return address_ + word * sizeof(std::uint32_t);
  }
  void* data() const { return host_; }
  std::uint32_t load(std::size_t word = 0) const;
  void store(std::uint32_t value, std::size_t word = 0) const;

 private:
  void* host_;
  gcts_address address_;
};

// Only when the device is idle.
void recycle_pinned_pool();

}  // namespace greencts
