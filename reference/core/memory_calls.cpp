// Allocation, copies and fills.
#include <cstring>

#include "core/driver.h"

namespace greencts::reference {
namespace {

Address address_of(const void* host) { return reinterpret_cast<Address>(host); }

Bytes staging_buffer(size_t size) {
  const auto buffer = std::make_shared<std::vector<unsigned char>>(size);
  return {buffer, buffer->data()};
}

std::function<void()> copier(Bytes to, Bytes from, size_t size) {
  return [to = std::move(to), from = std::move(from), size] {
    std::memmove(to.get(), from.get(), size);
  };
}

}  // namespace

Result Driver::allocate(Address* address, size_t bytes, const ContextState& context) {
  require(address != nullptr && bytes > 0);
  *address = memory_.allocate(context.partition.device, bytes, false);
  return kSuccess;
}

Result Driver::free_when_idle(Address address, bool pinned) {
  if (address == 0) return kSuccess;
  const Memory::Allocation* allocation = memory_.starting_at(address);
  require(allocation != nullptr && allocation->pinned == pinned);
  engine_.run_until_done(devices_[allocation->device].all_work);
  memory_.release(address);
  return kSuccess;
}

Result Driver::memory_allocate(Address* address, size_t bytes) {
  return allocate(address, bytes, *current());
}

Result Driver::memory_free(Address address) { return free_when_idle(address, false); }

Result Driver::memory_info(size_t* free_bytes, size_t* total_bytes) {
  const int32_t device = current()->partition.device;
  if (free_bytes != nullptr) *free_bytes = memory_.free_bytes(device);
  if (total_bytes != nullptr) *total_bytes = profile_.memory_bytes;
  return kSuccess;
}

Result Driver::pinned_allocate(void** host, Address* address, size_t bytes) {
  require(host != nullptr && address != nullptr && bytes > 0);
  *address = memory_.allocate(current()->partition.device, bytes, true);
  *host = reinterpret_cast<void*>(*address);
  return kSuccess;
}

bool Driver::is_pinned(const void* host) {
  const Memory::Allocation* allocation = memory_.holding(address_of(host), 1);
  return allocation != nullptr && allocation->pinned;
}

Result Driver::pinned_free(void* host) { return free_when_idle(address_of(host), true); }

Result Driver::stream_allocate(Address* address, size_t bytes, Stream stream) {
  const StreamState& state = stream_at(stream);
  forbid_capture(state.point);
  return allocate(address, bytes, *state.context);
}

// Queued work keeps the bytes, so the address can go at once.
Result Driver::stream_free(Address address, Stream stream) {
  forbid_capture(stream_at(stream).point);
  const Memory::Allocation* allocation = memory_.starting_at(address);
  require(allocation != nullptr && !allocation->pinned);
  memory_.release(address);
  return kSuccess;
}

Action Driver::transfer(size_t bytes, std::int64_t gb_per_s, std::function<void()> effect) const {
  return {profile_.launch_delay_ns + bytes / gb_per_s, std::move(effect)};
}

// The caller may reuse pageable memory as soon as a copy returns, so such copies are staged.
Result Driver::copy_to_device(Address to, const void* from, size_t bytes, Stream stream) {
  StreamState& state = stream_at(stream);
  if (bytes == 0) return kSuccess;
  require(from != nullptr);
  const Bytes target = memory_.bytes(to, bytes);
  const bool pageable = memory_.holding(address_of(from), 1) == nullptr;
  const Bytes source = pageable ? staging_buffer(bytes) : memory_.bytes(address_of(from), bytes);
  if (pageable) std::memcpy(source.get(), from, bytes);
  return enqueue(state,
                 transfer(bytes, profile_.host_link_gb_per_s, copier(target, source, bytes)));
}

Result Driver::copy_to_host(void* to, Address from, size_t bytes, Stream stream) {
  StreamState& state = stream_at(stream);
  if (bytes == 0) return kSuccess;
  require(to != nullptr);
  const Bytes source = memory_.bytes(from, bytes);
  const bool pageable = memory_.holding(address_of(to), 1) == nullptr;
  if (pageable) forbid_capture(state.point);
  const Bytes target = pageable ? staging_buffer(bytes) : memory_.bytes(address_of(to), bytes);
  enqueue(state, transfer(bytes, profile_.host_link_gb_per_s, copier(target, source, bytes)));
  if (pageable) {
    wait_for(state.tail);
    std::memcpy(to, target.get(), bytes);
  }
  return kSuccess;
}

Result Driver::memory_fill(Address to, uint32_t word, size_t words, Stream stream) {
  StreamState& state = stream_at(stream);
  if (words == 0) return kSuccess;
  require(to % sizeof word == 0 && words <= SIZE_MAX / sizeof word);
  const auto fill = [target = memory_.bytes(to, words * sizeof word), word, words] {
    std::fill_n(reinterpret_cast<uint32_t*>(target.get()), words, word);
  };
  return enqueue(state, transfer(words * sizeof word, profile_.memory_gb_per_s, fill));
}

Action Driver::byte_fill(Address to, uint32_t byte, size_t bytes) {
  return transfer(bytes, profile_.memory_gb_per_s,
                  [target = memory_.bytes(to, bytes), byte, bytes] {
                    std::memset(target.get(), static_cast<int>(byte), bytes);
                  });
}

Action Driver::device_copy(Address to, Address from, size_t bytes) {
  return transfer(bytes, profile_.memory_gb_per_s,
                  copier(memory_.bytes(to, bytes), memory_.bytes(from, bytes), bytes));
}

Result Driver::memory_fill_bytes(Address to, uint32_t byte, size_t bytes, Stream stream) {
  StreamState& state = stream_at(stream);
  return bytes == 0 ? kSuccess : enqueue(state, byte_fill(to, byte, bytes));
}

Result Driver::copy_on_device(Address to, Address from, size_t bytes, Stream stream) {
  StreamState& state = stream_at(stream);
  return bytes == 0 ? kSuccess : enqueue(state, device_copy(to, from, bytes));
}

Result Driver::stream_write_value(Stream stream, Address to, uint32_t word) {
  StreamState& state = stream_at(stream);
  require(to % sizeof word == 0);
  const auto write = [target = memory_.bytes(to, sizeof word), word] {
    word_at(target).store(word);
  };
  return enqueue(state, transfer(sizeof word, profile_.memory_gb_per_s, write));
}

// The comparison is cyclic, as for a counter that wraps.
Result Driver::stream_wait_value(Stream stream, Address at, uint32_t least) {
  StreamState& state = stream_at(stream);
  require(at % sizeof least == 0);
  return enqueue(state, Watch{[watched = memory_.bytes(at, sizeof least), least] {
                   return static_cast<int32_t>(word_at(watched).load() - least) >= 0;
                 }});
}

}  // namespace greencts::reference
