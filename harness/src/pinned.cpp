#include <greencts/api.h>
#include <greencts/outcome.h>
#include <greencts/pinned.h>

#include <algorithm>
#include <cstring>
#include <mutex>

namespace greencts {
namespace {

constexpr std::size_t kChunkBytes = std::size_t{2} << 20U;
// A cache line each, so that polling one word does not slow the stores to another.
constexpr std::size_t kAlignment = 128;

struct Chunk {
  void* host = nullptr;
  gcts_address address = 0;
  std::size_t bytes = 0;
  std::size_t used = 0;
};

std::mutex mutex;
std::vector<Chunk> chunks;

Chunk& chunk_with_room(std::size_t bytes) {
  for (Chunk& chunk : chunks) {
    if (chunk.bytes - chunk.used >= bytes) return chunk;
  }
  Chunk added{.bytes = std::max(bytes, kChunkBytes)};
  set_up(api::pinned_allocate(&added.host, &added.address, added.bytes));
  return chunks.emplace_back(added);
}

}  // namespace

Pinned::Pinned(std::size_t bytes) {
  bytes = (bytes + kAlignment - 1) / kAlignment * kAlignment;
  const std::lock_guard lock{mutex};
  Chunk& chunk = chunk_with_room(bytes);
  host_ = static_cast<char*>(chunk.host) + chunk.used;
  address_ = chunk.address + chunk.used;
  chunk.used += bytes;
  std::memset(host_, 0, bytes);
}

std::uint32_t Pinned::load(std::size_t word) const {
  return __atomic_load_n(static_cast<std::uint32_t*>(host_) + word, __ATOMIC_ACQUIRE);
}

void Pinned::store(std::uint32_t value, std::size_t word) const {
  __atomic_store_n(static_cast<std::uint32_t*>(host_) + word, value, __ATOMIC_SEQ_CST);
}

void recycle_pinned_pool() {
  const std::lock_guard lock{mutex};
  for (Chunk& chunk : chunks) chunk.used = 0;
}

}  // namespace greencts
