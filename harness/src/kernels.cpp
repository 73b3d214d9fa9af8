#include <fmt/core.h>
#include <greencts/device.h>
#include <greencts/kernels.h>

#include <algorithm>

namespace greencts {
namespace {

// The probes are compiled for blocks of up to 1,024 threads.
std::uint32_t block_threads() {
  return std::min(device().properties().max_threads_per_block, 1024);
}

float ramp_value(std::size_t index) { return static_cast<float>(index % 65521 + 1); }

}  // namespace

gcts_launch kernel(gcts_probe probe, std::uint32_t blocks) {
  return {.probe = probe, .device = device().index(), .blocks = blocks, .threads = block_threads()};
}

gcts_launch spin_kernel(std::uint32_t blocks, Duration each) {
  gcts_launch spin = kernel(GCTS_PROBE_SPIN, blocks);
  spin.nanoseconds = each.count();
  return spin;
}

gcts_launch marker_kernel(gcts_address input, gcts_address output, std::uint32_t value) {
  gcts_launch marker = kernel(GCTS_PROBE_MARKER, 1);
  marker.threads = 1;
  marker.input = input;
  marker.output = output;
  marker.value = value;
  return marker;
}

gcts_launch compute_kernel(std::uint32_t blocks, std::uint64_t steps) {
  gcts_launch compute = kernel(GCTS_PROBE_COMPUTE, blocks);
  compute.count = steps;
  compute.factor = 0.5F;
  return compute;
}

gcts_launch memory_kernel(std::uint32_t blocks, const DeviceBuffer& data, std::uint32_t passes) {
  gcts_launch memory = kernel(GCTS_PROBE_MEMORY, blocks);
  memory.input = data.address();
  memory.count = data.bytes();
  memory.value = passes;
  return memory;
}

gcts_launch multiply_kernel(const DeviceBuffer& data, float factor) {
  gcts_launch multiply = kernel(GCTS_PROBE_VECTOR_MULTIPLY, 256);
  multiply.threads = std::min(multiply.threads, 256U);
  multiply.output = data.address();
  multiply.count = data.bytes() / sizeof(float);
  multiply.factor = factor;
  return multiply;
}

std::uint32_t blocks_filling(std::uint32_t mps) {
  return mps * std::max(1U, device().properties().max_threads_per_mp / block_threads());
}

void launch(const gcts_launch& what, gcts_stream stream) { set_up(api::launch(&what, stream)); }

std::vector<float> ramp(std::size_t count) {
  std::vector<float> values(count);
  for (std::size_t i = 0; i < count; ++i) values[i] = ramp_value(i);
  return values;
}

Finding IsRampTimes::operator()(const std::vector<float>& values) const {
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i] != ramp_value(i) * factor) {
      return Mismatch{fmt::format("{} at element {}", ramp_value(i) * factor, i),
                      fmt::format("{}", values[i])};
    }
  }
  if (values.empty()) return Mismatch{"some values", "none"};
  return {};
}

Finding Works::operator()(gcts_stream stream) const {
  constexpr std::size_t kCount = 4096;
  const DeviceBuffer data{kCount * sizeof(float)};
  try {
    data.write(ramp(kCount), stream);
    launch(multiply_kernel(data, 3), stream);
    return IsRampTimes{3}(data.read(stream));
  } catch (const Blocked& blocked) {
    return Mismatch{"a stream that runs work", blocked.reason};
  }
}

}  // namespace greencts
