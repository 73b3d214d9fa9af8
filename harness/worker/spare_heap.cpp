#include "spare_heap.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <new>

namespace {

thread_local bool uses_spare_heap = false;

void* take_spare(std::size_t bytes) {
  constexpr std::size_t kUnit = sizeof(std::max_align_t);
  static std::array<std::max_align_t, (64U << 20U) / kUnit> spare;
  static std::atomic<std::size_t> taken = 0;
  const std::size_t units = bytes / kUnit + 1;
  const std::size_t first = taken.fetch_add(units);
  return first + units <= spare.size() ? &spare[first] : nullptr;
}

}  // namespace

void greencts::use_spare_heap() { uses_spare_heap = true; }

void* operator new(std::size_t bytes) {
  void* memory = uses_spare_heap ? take_spare(bytes) : std::malloc(std::max<std::size_t>(bytes, 1));
  if (memory == nullptr) throw std::bad_alloc{};
  return memory;
}

void operator delete(void* memory) noexcept {
  if (!uses_spare_heap) std::free(memory);
}

void operator delete(void* memory, std::size_t /*bytes*/) noexcept { operator delete(memory); }
