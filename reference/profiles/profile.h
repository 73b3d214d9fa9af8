// An emulated device and the contract that its driver keeps. docs/profiles.md explains each field.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/rules.h"
#include "core/types.h"

namespace greencts::reference {

constexpr std::size_t kMaxMps = 512;

struct Profile {
  std::string name;  // As load_profile takes it.
  std::string description;
  Rules rules;
  std::int64_t devices = 1;

  // What a device says of itself.
  std::string device_name = "Emulated device";
  std::int64_t mp_count = 0;
  std::int64_t major = 1;
  std::int64_t minor = 0;
  std::int64_t clock_khz = 1'500'000;
  std::int64_t memory_bytes = std::int64_t{16} << 30;
  std::int64_t constant_memory_bytes = 65'536;
  std::int64_t l2_bytes = 8 << 20;
  std::int64_t max_pitch = INT32_MAX;
  std::int64_t texture_alignment = 512;
  std::int64_t wave_size = 32;
  std::int64_t threads_per_block = 1024;
  std::int64_t threads_per_mp = 2048;
  std::int64_t blocks_per_mp = 32;
  std::int64_t registers_per_block = 65'536;
  std::int64_t registers_per_mp = 65'536;
  std::int64_t shared_bytes_per_block = 49'152;
  std::int64_t shared_bytes_per_mp = 65'536;
  std::int64_t max_cluster_size = 0;  // 0: no cluster launches.
  bool cooperative_launch = true;

  std::vector<std::int64_t> clusters;
  std::vector<std::int64_t> domains;  // The number of clusters in each.
  std::int64_t granularity = 2;
  std::int64_t alignment = 2;
  std::int64_t min_partition = 2;
  std::int64_t mp_id_stride = 1;
  bool interleaved_ids = false;

  std::int64_t hardware_queues = 32;
  std::int64_t context_bytes = 4 << 20;
  bool global_timer = true;
  bool green_stream_events = true;
  bool graphs = true;

  std::int64_t fma_per_clock = 128;
  std::int64_t memory_gb_per_s = 1500;
  std::int64_t mp_memory_gb_per_s = 60;
  std::int64_t l2_gb_per_s = 3500;
  std::int64_t mp_l2_gb_per_s = 100;
  std::int64_t host_link_gb_per_s = 25;
  std::int64_t mp_host_bytes = 16384;
  std::int64_t mp_load_bytes = 390'000;
  std::int64_t busy_memory_ns = 0;
  std::int64_t launch_overlap_ns = 0;
  std::int64_t call_ns = 500;
  std::int64_t launch_call_ns = 2000;
  std::int64_t launch_delay_ns = 5500;
  std::int64_t block_ns = 1000;
  std::int64_t green_create_ns = 1'000'000;
  std::int64_t green_destroy_ns = 15'500;
  std::int64_t stream_create_ns = 2500;
  std::int64_t slowdown = 0;  // Against the wall clock; 0 for virtual time.
  std::int64_t jitter_ns = 0;

  // The MPs in each locality domain. With none listed, the whole device is one.
  [[nodiscard]] std::vector<std::int64_t> domain_sizes() const;
  // Whether a driver for this device would export the call.
  [[nodiscard]] bool offers(Call call) const;
};

// The message is for the user, and names the profile and what to change.
struct ProfileError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A built-in profile by its name, or a file by its path.
Profile load_profile(const std::string& name_or_path);
Profile parse_profile(std::string_view bytes, const std::string& name);

struct BuiltInProfile {
  std::string_view name;
  std::string_view json;
};

const std::vector<BuiltInProfile>& built_in_profiles();

}  // namespace greencts::reference
