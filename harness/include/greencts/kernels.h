// Launch descriptions for the probe kernels, sized for the device under test.
#pragma once

#include <greencts/clock.h>
#include <greencts/handles.h>

#include <vector>

namespace greencts {

// Blocks are as large as the device allows, so that few of them fill an MP.
gcts_launch kernel(gcts_probe probe, std::uint32_t blocks);
gcts_launch spin_kernel(std::uint32_t blocks, Duration each);
// Stores at `output` the sum of `value` and the word at `input`, if there is one.
gcts_launch marker_kernel(gcts_address input, gcts_address output, std::uint32_t value);
gcts_launch compute_kernel(std::uint32_t blocks, std::uint64_t steps);
gcts_launch memory_kernel(std::uint32_t blocks, const DeviceBuffer& data, std::uint32_t passes);
gcts_launch multiply_kernel(const DeviceBuffer& data, float factor);

// How many such blocks `mps` MPs hold at once.
std::uint32_t blocks_filling(std::uint32_t mps);

void launch(const gcts_launch& what, gcts_stream stream);

// Distinct values that stay exact when they are multiplied by small integers.
std::vector<float> ramp(std::size_t count);

// Matches the values of ramp(), each multiplied by `factor`.
struct IsRampTimes {
  float factor;
  Finding operator()(const std::vector<float>& values) const;
};

// Matches a stream that multiplies a vector correctly.
struct Works {
  Finding operator()(gcts_stream stream) const;
};

}  // namespace greencts
