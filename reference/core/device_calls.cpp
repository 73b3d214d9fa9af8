// What the devices say of themselves, and choosing one.
#include "core/driver.h"

namespace greencts::reference {

Result Driver::device_count(int32_t* count) {
  require(count != nullptr);
  *count = static_cast<int32_t>(devices_.size());
  return kSuccess;
}

Result Driver::device_properties(int32_t device, gcts_properties* properties) {
  require(properties != nullptr);
  device_at(device);
  const auto narrow = [](std::int64_t value) { return static_cast<int32_t>(value); };
  const int32_t threads = narrow(profile_.threads_per_block);
  *properties = {.global_memory = static_cast<uint64_t>(profile_.memory_bytes),
                 .major = narrow(profile_.major),
                 .minor = narrow(profile_.minor),
                 .clock_khz = narrow(profile_.clock_khz),
                 .copy_overlap = 1,
                 .constant_memory = narrow(profile_.constant_memory_bytes),
                 .max_pitch = narrow(profile_.max_pitch),
                 .texture_alignment = narrow(profile_.texture_alignment),
                 .mp_count = narrow(profile_.mp_count),
                 .shared_memory_per_block = narrow(profile_.shared_bytes_per_block),
                 .registers_per_block = narrow(profile_.registers_per_block),
                 .wave_size = narrow(profile_.wave_size),
                 .max_threads_per_block = threads,
                 .max_threads_per_mp = narrow(profile_.threads_per_mp),
                 .max_block_size = {threads, threads, threads},
                 .max_grid_size = {kMaxGridSize[0], kMaxGridSize[1], kMaxGridSize[2]},
                 .l2_bytes = narrow(profile_.l2_bytes),
                 .cooperative_launch = profile_.cooperative_launch ? 1 : 0,
                 .cluster_launch = profile_.max_cluster_size > 0 ? 1 : 0};
  if (profile_.offers(Call::split_in_domains)) {
    properties->domain_count = static_cast<int32_t>(topology_.domains().size());
    properties->domain_mps = static_cast<int32_t>(topology_.domains().front().regular.count());
  }
  profile_.device_name.copy(properties->name, sizeof properties->name - 1);
  return kSuccess;
}

// Under a contract with no contexts, the primary one stands for the thread's device.
Result Driver::attach(int32_t device) {
  DeviceState& chosen = device_at(device);
  if (!chosen.attached) retain(chosen);
  chosen.attached = true;
  return context_set_current(chosen.primary->handle);
}

Result Driver::device_context(Green* green, int32_t device) {
  require(green != nullptr);
  DeviceState& chosen = device_at(device);
  if (!std::exchange(chosen.attached, true)) retain(chosen);
  *green = make_handle<Green>(Kind::kPrimaryAsGreen, device + 1);
  return kSuccess;
}

// A runtime keeps whatever context is current, until it is told to choose a device.
Result Driver::runtime_call(int32_t which, int32_t device) {
  require(which >= GCTS_RUNTIME_SET_DEVICE && which <= GCTS_RUNTIME_FREE_NOTHING);
  if (which == GCTS_RUNTIME_GET_DEVICE) return kSuccess;
  if (which == GCTS_RUNTIME_SET_DEVICE || context_stack().empty()) attach(device);
  return which == GCTS_RUNTIME_SYNCHRONIZE ? context_synchronize() : kSuccess;
}

}  // namespace greencts::reference
