// What the probe kernels need, and what they do to memory.
#pragma once

#include "device/job.h"

namespace greencts::reference {

// What one block takes from its MP, or what an MP has left.
struct Footprint {
  std::int64_t blocks;
  std::int64_t threads;
  std::int64_t registers;
  std::int64_t shared_bytes;

  static Footprint of_block(const Profile& profile, const Launch& launch);
  static Footprint of_mp(const Profile& profile);

  [[nodiscard]] bool holds(const Footprint& block) const {
    return threads >= block.threads && blocks >= block.blocks && registers >= block.registers &&
           shared_bytes >= block.shared_bytes;
  }

  [[nodiscard]] std::int64_t how_many(const Footprint& block) const;

  void add(const Footprint& block, std::int64_t times) {
    blocks += block.blocks * times;
    threads += block.threads * times;
    registers += block.registers * times;
    shared_bytes += block.shared_bytes * times;
  }
};

// The bytes that a launch touches at its `input` and `output`.
uint64_t input_bytes(const Launch& launch);
uint64_t output_bytes(const Launch& launch);

// The bytes that one block moves through the memory system.
double traffic_per_block(const Launch& launch);

[[nodiscard]] bool gate_is_open(const Job& job);
void begin_block(const Job& job, uint32_t block);
void end_block(const Job& job, uint32_t block, const BlockRecord& record, bool released);
void end_grid(const Job& job);

}  // namespace greencts::reference
