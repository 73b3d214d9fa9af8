// The gate probe, for a case that must launch it otherwise than Gate does.
#pragma once

#include "suite.h"

// Its blocks wait for `key` to be set, and give up after `bound`.
class GateKernel {
 public:
  GateKernel(std::uint32_t blocks, Duration bound)
      : kernel{greencts::kernel(GCTS_PROBE_GATE, blocks)}, states_{blocks * sizeof(std::uint32_t)} {
    kernel.input = key.address();
    kernel.output = states_.address();
    kernel.nanoseconds = to_device_time(bound);
  }
  GateKernel(const GateKernel&) = delete;
  GateKernel& operator=(const GateKernel&) = delete;
  ~GateKernel() { key.store(1); }

  std::uint32_t blocks_in(std::uint32_t state) const {
    std::uint32_t found = 0;
    for (std::uint32_t block = 0; block < kernel.blocks; ++block) {
      found += states_.load(block) == state;
    }
    return found;
  }

  gcts_launch kernel;
  Pinned key;

 private:
  Pinned states_;
};
