// Launches, and the questions that size them.
#include "core/driver.h"

namespace greencts::reference {

Footprint Driver::footprint(const Launch* kernel) {
  require(kernel != nullptr);
  require(kernel->probe >= kSpin && kernel->probe <= kVectorMultiply, kInvalidHandle);
  require(kernel->threads > 0 && kernel->threads <= profile_.threads_per_block &&
          kernel->shared_bytes <= profile_.shared_bytes_per_block);
  const Footprint block = Footprint::of_block(profile_, *kernel);
  require(block.registers <= profile_.registers_per_block, kLaunchOutOfResources);
  return block;
}

uint32_t Driver::largest_cluster(const StreamState& stream) const {
  require(profile_.max_cluster_size > 0, kNotSupported);
  return static_cast<uint32_t>(std::min<size_t>(
      profile_.max_cluster_size, topology_.most_together(stream.context->partition.mps)));
}

// A bad address is refused here, where a GPU would fault later. A probe skips an address of 0.
Bytes Driver::kernel_bytes(const Launch& kernel, Address address, uint64_t size) {
  if (address == 0 || size == 0) return nullptr;
  require(address % sizeof(uint32_t) == 0 && memory_.holding(address, size) != nullptr);
  return kernel.probe == kMemory ? nullptr : memory_.bytes(address, size);
}

Result Driver::launch(const Launch* kernel, Stream stream) {
  const Footprint block = footprint(kernel);
  StreamState& state = stream_at(stream);
  const Partition& partition = state.context->partition;
  require(kernel->device == partition.device, kInvalidHandle);
  require(kernel->blocks > 0 && kernel->blocks <= static_cast<uint32_t>(kMaxGridSize[0]));
  if (kernel->cluster_size != 0) {
    require(kernel->cluster_size <= largest_cluster(state) &&
                kernel->blocks % kernel->cluster_size == 0,
            kInvalidClusterSize);
  }
  if (kernel->cooperative != 0) {
    require(profile_.cooperative_launch, kNotSupported);
    require(kernel->blocks <= Footprint::of_mp(profile_).how_many(block) * partition.mps.count(),
            kCooperativeLaunchTooLarge);
  }
  auto job = std::make_shared<const Job>(
      Job{.launch = *kernel,
          .partition = partition,
          .stream = state.traits,
          .input = kernel_bytes(*kernel, kernel->input, input_bytes(*kernel)),
          .output = kernel_bytes(*kernel, kernel->output, output_bytes(*kernel))});
  advance(profile_.launch_call_ns);
  return enqueue(state, std::move(job));
}

// There is no runtime here. The call is distinct so that a layer can treat it differently.
Result Driver::launch_through_runtime(const Launch* kernel, Stream stream) {
  return launch(kernel, stream);
}

Result Driver::blocks_per_mp(const Launch* kernel, int32_t* blocks) {
  require(blocks != nullptr);
  *blocks = static_cast<int32_t>(Footprint::of_mp(profile_).how_many(footprint(kernel)));
  return kSuccess;
}

Result Driver::max_cluster_size(const Launch* kernel, Stream stream, int32_t* size) {
  require(size != nullptr);
  footprint(kernel);
  *size = static_cast<int32_t>(largest_cluster(stream_at(stream)));
  return kSuccess;
}

}  // namespace greencts::reference
