// A kernel launch, as the scheduler sees it.
#pragma once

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

// What was done to the graph node that a kernel comes from.
struct NodeHistory {
  bool built = false;  // By hand, and not by capture.
  bool edited = false;
  bool cloned = false;
  bool nested = false;
  bool conditional = false;
  bool updated = false;
};

struct Job {
  Launch launch;
  Partition partition;
  StreamTraits stream;
  bool from_graph = false;
  NodeHistory history;
  bool from_device = false;  // It is a child kernel.
  int dimensions = 1;        // Of its grid or its blocks, whichever has more.
  Bytes input;
  Bytes output;
};

}  // namespace greencts::reference
