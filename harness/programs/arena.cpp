#include "programs/arena.h"

#include "programs/work_model.h"

namespace greencts::programs {
namespace {

constexpr std::size_t kSourceBytes = std::size_t{1} << 18U;
constexpr std::size_t kBytes = std::size_t{2} << 20U;
constexpr std::size_t kWord = sizeof(std::uint32_t);

}  // namespace

Arena::Arena() : memory_{kBytes}, stream_{plain_stream()}, used_{kBytes} {
  set_up(api::memory_fill(source(), 0x0101'0101U * kSourceByte, kSourceBytes / kWord, stream_));
  // The first fill or copy of each kind may load a kernel, which would wait for every gate.
  set_up(api::memory_fill(Pinned{}.address(), 0, 1, stream_));
  if (is_met(Feature::byte_transfers)) {
    for (const std::size_t bytes : {13, 65541}) {
      set_up(api::memory_fill_bytes(source() + kSourceBytes, 0, bytes, stream_));
      set_up(api::copy_on_device(source() + kSourceBytes, source(), bytes, stream_));
    }
  }
  clear();
}

gcts_address Arena::take(std::size_t bytes) {
  constexpr std::size_t kAlignment = 256;
  const gcts_address taken = memory_.address() + used_;
  used_ += (bytes + kAlignment - 1) / kAlignment * kAlignment;
  return taken;
}

Pinned Arena::read(gcts_address from, std::size_t bytes) const {
  const Pinned copy{bytes};
  set_up(api::copy_to_host(copy.data(), from, bytes, stream_));
  synchronize(stream_);
  return copy;
}

void Arena::clear() {
  if (used_ == kSourceBytes) return;
  set_up(api::memory_fill(source() + kSourceBytes, 0, (used_ - kSourceBytes) / kWord, stream_));
  synchronize(stream_);
  used_ = kSourceBytes;
}

}  // namespace greencts::programs
