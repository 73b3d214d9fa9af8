#include "device/probes.h"

#include <algorithm>
#include <cstring>

namespace greencts::reference {
namespace {

constexpr std::int64_t kRegistersPerThread = 32;

}  // namespace

Footprint Footprint::of_block(const Profile& profile, const Launch& launch) {
  const std::int64_t waves = (launch.threads + profile.wave_size - 1) / profile.wave_size;
  const std::int64_t threads = waves * profile.wave_size;
  return {1, threads, threads * kRegistersPerThread, launch.shared_bytes};
}

Footprint Footprint::of_mp(const Profile& profile) {
  return {profile.blocks_per_mp, profile.threads_per_mp, profile.registers_per_mp,
          profile.shared_bytes_per_mp};
}

std::int64_t Footprint::how_many(const Footprint& block) const {
  return std::min({blocks, threads / block.threads, registers / block.registers,
                   block.shared_bytes > 0 ? shared_bytes / block.shared_bytes : blocks});
}

uint64_t input_bytes(const Launch& launch) {
  if (launch.probe == kMemory) return launch.count;
  return launch.probe == kGate || launch.probe == kMarker ? sizeof(uint32_t) : 0;
}

uint64_t output_bytes(const Launch& launch) {
  switch (launch.probe) {
    case kSpin:
    case kMarker:
      return sizeof(uint32_t);
    case kMpId:
      return launch.blocks * sizeof(BlockRecord);
    case kGate:
      return launch.blocks * sizeof(uint32_t);
    case kWrite:
      return launch.count;
    case kVectorMultiply:
      return std::min(launch.count, UINT64_MAX / sizeof(float)) * sizeof(float);
    default:
      return 0;
  }
}

double traffic_per_block(const Launch& launch) {
  const double share = static_cast<double>(launch.count) / launch.blocks;
  if (launch.probe == kMemory || launch.probe == kWrite) return share * launch.value;
  return launch.probe == kVectorMultiply ? share * 2 * sizeof(float) : 0;
}

bool gate_is_open(const Job& job) { return job.input && word_at(job.input).load() != 0; }

void begin_block(const Job& job, uint32_t block) {
  if (!job.output) return;
  if (job.launch.probe == kSpin && block == 0) word_at(job.output).store(1);
  if (job.launch.probe == kGate) word_at(job.output, block).store(kGateHolding);
}

void end_block(const Job& job, uint32_t block, const BlockRecord& record, bool released) {
  if (!job.output) return;
  if (job.launch.probe == kMpId) {
    std::memcpy(job.output.get() + block * sizeof record, &record, sizeof record);
  } else if (job.launch.probe == kGate) {
    word_at(job.output, block).store(released ? kGateReleased : kGateExpired);
  } else if (job.launch.probe == kMarker && block == 0) {
    word_at(job.output).store(job.launch.value + (job.input ? word_at(job.input).load() : 0));
  }
}

void end_grid(const Job& job) {
  if (job.launch.probe != kVectorMultiply || !job.output) return;
  auto* values = reinterpret_cast<float*>(job.output.get());
  const float factor = job.launch.factor;
  std::for_each(values, values + job.launch.count, [factor](float& value) { value *= factor; });
}

}  // namespace greencts::reference
