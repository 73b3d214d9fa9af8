#include "device_description.h"

#include <fmt/core.h>

#include "driver/adapter_loader.h"
#include "driver/api.h"
#include "fixtures/device.h"
#include "fixtures/probe_check.h"
#include "fixtures/sharing.h"
#include "judging/contract.h"

namespace greencts {

std::vector<std::pair<std::string, std::string>> property_list(const gcts_properties& properties) {
  const auto yes_no = [](std::int32_t value) { return value != 0 ? "yes" : "no"; };
  const auto bytes = [](std::uint64_t value) { return fmt::format("{} bytes", value); };
  const auto triple = [](const std::int32_t* axes) {
    return fmt::format("{} x {} x {}", axes[0], axes[1], axes[2]);
  };
  using std::to_string;
  return {
      {"Name", properties.name},
      {"Compute capability", fmt::format("{}.{}", properties.major, properties.minor)},
      {"Clock rate", fmt::format("{} kHz", properties.clock_khz)},
      {"Copy overlap", yes_no(properties.copy_overlap)},
      {"Kernel execution timeout", yes_no(properties.kernel_timeout)},
      {"Global memory", bytes(properties.global_memory)},
      {"Constant memory", bytes(properties.constant_memory)},
      {"Largest memory pitch", bytes(properties.max_pitch)},
      {"Texture alignment", bytes(properties.texture_alignment)},
      {"L2 cache", bytes(properties.l2_bytes)},
      {"MP count", to_string(properties.mp_count)},
      {"Shared memory per block", bytes(properties.shared_memory_per_block)},
      {"Registers per block", to_string(properties.registers_per_block)},
      {"Wave size", to_string(properties.wave_size)},
      {"Threads per block", to_string(properties.max_threads_per_block)},
      {"Threads per MP", to_string(properties.max_threads_per_mp)},
      {"Largest block", triple(properties.max_block_size)},
      {"Largest grid", triple(properties.max_grid_size)},
      {"Cooperative launch", yes_no(properties.cooperative_launch)},
      {"Clusters", yes_no(properties.cluster_launch)},
  };
}

std::vector<std::string> missing_functions() {
  std::vector<std::string> missing;
  for (const table::Row* row : unset_entry_points()) {
    if (const char* symbol = driver().symbol_name(row->name)) missing.emplace_back(symbol);
  }
  return missing;
}

// Each takes memory, and may take MPs where contexts own theirs. On a simulator or an emulator it
// would take the cores that the case needs.
bool allows_spare_workers() {
  constexpr std::uint64_t kAmpleMemory = std::uint64_t{32} << 30U;
  return !emulated() && time_scale() == 1 && !contract().exclusive_mps &&
         device().properties().global_memory >= kAmpleMemory;
}

std::vector<std::string> notices() {
  std::vector<std::string> all = contract().notices;
  for (const std::string& notice : adapter_notices()) all.push_back(notice);
  if (!options().contract.empty() && options().contract != driver().contract) {
    all.push_back(fmt::format("The contract was chosen with --contract. The adapter names {}.",
                              driver().contract));
  }
  if (adapter_abi() < GCTS_ABI_VERSION) {
    all.push_back(fmt::format(
        "The adapter was built for ABI {}. Cases that need later calls are unsupported, which says "
        "nothing of the driver: an adapter for ABI {} would test more.",
        adapter_abi(), GCTS_ABI_VERSION));
  }
  if (driver().newer_than_contract != 0) {
    all.push_back(fmt::format(
        "The driver is newer than any contract. It is held to {}, and the cases that depend on "
        "the version are only observed.",
        contract().name));
  }
  if (const std::string why = why_extra_mps_are_allowed(); !why.empty()) {
    all.push_back(fmt::format("Work may run on more MPs than it was granted, because {}.", why));
  }
  if (time_scale() != 1) {
    all.push_back(fmt::format(
        "Every wait, hold and limit was stretched {} times, with --time-scale.", time_scale()));
  }
  const ProbeCheck& check = probe_check();
  for (const std::string& broken : {check.broken_mp_id, check.broken_gate, check.broken_spin}) {
    if (!broken.empty()) all.push_back("Some cases are inconclusive because " + broken + ".");
  }
  return all;
}

}  // namespace greencts
