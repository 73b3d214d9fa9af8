#include "defects/ledger.h"

namespace greencts::reference {

std::vector<Green> Ledger::greens() const {
  std::vector<Green> greens;
  greens.reserve(streams_.size());
  for (const auto& entry : streams_) greens.push_back(entry.first);
  return greens;
}

Streams Ledger::streams_of(Green green) const {
  const auto found = streams_.find(green);
  return found != streams_.end() ? found->second : Streams{};
}

Streams Ledger::streams_outside(Green green) const {
  Streams others;
  for (const auto& [owner, streams] : streams_) {
    if (owner != green) others.insert(others.end(), streams.begin(), streams.end());
  }
  return others;
}

Result Ledger::green_create(Green* green, Descriptor descriptor, int32_t device, uint32_t flags) {
  const Result result = inner().green_create(green, descriptor, device, flags);
  if (result == kSuccess) streams_[*green] = {};
  return result;
}

Result Ledger::green_destroy(Green green) {
  const Result result = inner().green_destroy(green);
  if (result == kSuccess) streams_.erase(green);
  return result;
}

Result Ledger::green_stream_create(Stream* stream, Green green, uint32_t flags, int32_t priority) {
  const Result result = inner().green_stream_create(stream, green, flags, priority);
  if (result == kSuccess) streams_[green].push_back(*stream);
  return result;
}

Result Ledger::stream_create(Stream* stream, uint32_t flags, int32_t priority) {
  const Result result = inner().stream_create(stream, flags, priority);
  Green green = nullptr;
  if (result == kSuccess) inner().stream_green(*stream, &green);
  if (green != nullptr) streams_[green].push_back(*stream);
  return result;
}

Result Ledger::stream_destroy(Stream stream) {
  const Result result = inner().stream_destroy(stream);
  if (result != kSuccess) return result;
  for (auto& entry : streams_) std::erase(entry.second, stream);
  return result;
}

}  // namespace greencts::reference
