// A kernel launch, as the scheduler sees it.
#pragma once

#include <atomic>
#include <memory>

#include "core/types.h"
#include "device/topology.h"

namespace greencts::reference {

// The MPs of a context.
struct Partition {
  int32_t device = 0;
  uint64_t green = 0;  // The green context's id, counted from 1; 0 for a primary context.
  MpSet mps;
};

enum class StreamKind { kLegacy, kPerThread, kPlain, kGreen };  // By how it came to be.

struct StreamTraits {
  uint64_t id = 0;  // Counts from 1, in order of creation.
  StreamKind kind = StreamKind::kPlain;
  uint32_t flags = 0;
  int32_t priority = 0;
};

// Checked bytes, which outlive their allocation's release for as long as work refers to them.
using Bytes = std::shared_ptr<unsigned char>;

// The host may read and write such a word at any time, from any thread.
inline std::atomic_ref<uint32_t> word_at(const Bytes& bytes, size_t index = 0) {
  return std::atomic_ref(reinterpret_cast<uint32_t*>(bytes.get())[index]);
}

// What was done to the graph node that a kernel comes from.
struct NodeHistory {
  bool cloned = false;
  bool nested = false;
  bool conditional = false;
};

struct Job {
  Launch launch;
  Partition partition;
  StreamTraits stream;
  bool from_graph = false;
  NodeHistory history;
  bool uses_host_memory = false;
  Bytes input;
  Bytes output;
};

}  // namespace greencts::reference
