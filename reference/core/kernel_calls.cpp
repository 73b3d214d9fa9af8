// Launches, and the questions that size them.
#include "core/driver.h"

namespace greencts::reference {

Footprint Driver::footprint(const Launch* kernel) {
  require(kernel != nullptr);
  require(kernel->probe >= kSpin && kernel->probe <= kWrite, kInvalidHandle);
  require(kernel->device >= 0 && kernel->device < profile_.devices, kInvalidHandle);
  const auto& allowed = devices_[kernel->device].shared_bytes_allowed;
  const auto set = allowed.find(kernel->probe);
  require(kernel->threads > 0 && kernel->threads <= profile_.threads_per_block &&
          kernel->shared_bytes <=
              (set != allowed.end() ? set->second : profile_.shared_bytes_per_block));
  const Footprint block = Footprint::of_block(profile_, *kernel);
  require(block.registers <= profile_.registers_per_block, kLaunchOutOfResources);
  return block;
}

uint32_t Driver::largest_cluster(const ContextState& context) const {
  require(profile_.max_cluster_size > 0, kNotSupported);
  return static_cast<uint32_t>(
      std::min<size_t>(profile_.max_cluster_size, topology_.most_together(context.partition.mps)));
}

// A bad address is refused here, where a GPU would fault later. A probe skips an address of 0.
Bytes Driver::kernel_bytes(const Launch& kernel, Address address, uint64_t size) {
  if (address == 0 || size == 0) return nullptr;
  require(address % sizeof(uint32_t) == 0 && memory_.holding(address, size) != nullptr);
  return kernel.probe == kMemory || kernel.probe == kWrite ? nullptr : memory_.bytes(address, size);
}

Job Driver::make_job(const Launch* kernel, const ContextState& context) {
  const Footprint block = footprint(kernel);
  const Partition& partition = context.partition;
  require(kernel->device == partition.device, kInvalidHandle);
  require(kernel->blocks > 0 && kernel->blocks <= static_cast<uint32_t>(kMaxGridSize[0]));
  if (kernel->cluster_size != 0) {
    require(kernel->cluster_size <= largest_cluster(context) &&
                kernel->blocks % kernel->cluster_size == 0,
            kInvalidClusterSize);
  }
  if (kernel->cooperative != 0) {
    require(profile_.cooperative_launch, kNotSupported);
    require(kernel->blocks <= Footprint::of_mp(profile_).how_many(block) * partition.mps.count(),
            kCooperativeLaunchTooLarge);
  }
  const Address streamed = kernel->probe == kMemory ? kernel->input : kernel->output;
  return {.launch = *kernel,
          .partition = partition,
          .uses_host_memory = is_pinned(reinterpret_cast<const void*>(streamed)),
          .input = kernel_bytes(*kernel, kernel->input, input_bytes(*kernel)),
          .output = kernel_bytes(*kernel, kernel->output, output_bytes(*kernel))};
}

Result Driver::start(Job job, StreamState& stream) {
  job.stream = stream.traits;
  advance(profile_.launch_call_ns);
  return enqueue(stream, std::make_shared<const Job>(std::move(job)));
}

Result Driver::launch(const Launch* kernel, Stream stream) {
  StreamState& state = stream_at(stream);
  return start(make_job(kernel, *state.context), state);
}

Result Driver::launch_in_dimensions(const Launch* kernel, uint32_t grid_y, uint32_t grid_z,
                                    uint32_t block_y, uint32_t block_z, Stream stream) {
  StreamState& state = stream_at(stream);
  Job job = make_job(kernel, *state.context);
  const auto divides = [](uint64_t y, uint64_t z, uint32_t total) {
    return y * z != 0 && total % (y * z) == 0;
  };
  require(divides(grid_y, grid_z, kernel->blocks) && divides(block_y, block_z, kernel->threads) &&
          std::cmp_less_equal(grid_y, kMaxGridSize[1]) &&
          std::cmp_less_equal(grid_z, kMaxGridSize[2]));
  return start(std::move(job), state);
}

// The parent takes no time and no room. The two more MPs that cuda.h allows are not used.
Result Driver::launch_from_device(const Launch* kernel, Stream stream) {
  return launch(kernel, stream);
}

// A runtime gives a thread that has no context the primary one.
Result Driver::launch_through_runtime(const Launch* kernel, Stream stream) {
  require(kernel != nullptr);
  if (context_stack().empty()) attach(kernel->device);
  return launch(kernel, stream);
}

// The probes are always loaded, and have no stacks, so these three wait for nothing.
Result Driver::module_load() {
  current();
  return kSuccess;
}

Result Driver::stack_limit_set(size_t /*bytes*/) { return module_load(); }

Result Driver::first_use(int32_t which) {
  require(which >= GCTS_NEEDS_NOTHING && which <= GCTS_NEEDS_MALLOC);
  return module_load();
}

// An MP keeps a little of its shared memory for itself.
std::int64_t Driver::most_shared_bytes() const {
  constexpr std::int64_t kReserved = 1024;
  return std::max(profile_.shared_bytes_per_block, profile_.shared_bytes_per_mp - kReserved);
}

Result Driver::shared_memory_limit(int32_t device, int32_t* bytes) {
  require(bytes != nullptr);
  device_at(device);
  *bytes = static_cast<int32_t>(most_shared_bytes());
  return kSuccess;
}

Result Driver::allow_shared_memory(const Launch* kernel) {
  require(kernel != nullptr && kernel->shared_bytes <= most_shared_bytes());
  device_at(kernel->device).shared_bytes_allowed[kernel->probe] = kernel->shared_bytes;
  return kSuccess;
}

Result Driver::blocks_per_mp(const Launch* kernel, int32_t* blocks) {
  require(blocks != nullptr);
  *blocks = static_cast<int32_t>(Footprint::of_mp(profile_).how_many(footprint(kernel)));
  return kSuccess;
}

Result Driver::max_cluster_size(const Launch* kernel, Stream stream, int32_t* size) {
  require(size != nullptr);
  footprint(kernel);
  *size = static_cast<int32_t>(largest_cluster(*stream_at(stream).context));
  return kSuccess;
}

// As many as the scheduler would start on an idle device.
Result Driver::max_active_clusters(const Launch* kernel, Stream stream, int32_t* count) {
  require(count != nullptr);
  footprint(kernel);
  const ContextState& context = *stream_at(stream).context;
  require(kernel->cluster_size != 0);
  require(kernel->cluster_size <= largest_cluster(context), kInvalidClusterSize);
  MpList allowed;
  for (std::uint16_t mp = 0; mp < profile_.mp_count; ++mp) {
    if (context.partition.mps[mp]) allowed.push_back(mp);
  }
  Launch endless = *kernel;
  endless.cooperative = 0;
  const MpList placed = MpArray(profile_, topology_).place(endless, UINT32_MAX, allowed);
  *count = static_cast<int32_t>(placed.size() / kernel->cluster_size);
  return kSuccess;
}

}  // namespace greencts::reference
