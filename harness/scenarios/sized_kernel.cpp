#include "scenarios/sized_kernel.h"

#include <fmt/core.h>

#include <cmath>

#include "fixtures/device.h"
#include "fixtures/latency.h"

namespace greencts {

SizedKernel::SizedKernel(const KernelRequest& request, const char* role) {
  const std::string& kind = request.kind;
  // Several waves of blocks let a kernel's time follow its MPs, but small data fill only one.
  const std::uint32_t waves = kind == "l2" || kind == "host_memory" ? 1 : 4;
  const std::uint32_t blocks =
      request.blocks != 0 ? request.blocks : waves * blocks_filling(device().mp_count());
  if (kind == "spin") {
    kernel_ = spin_kernel(blocks, 0us);
  } else if (kind == "compute") {
    kernel_ = compute_kernel(blocks, 0);
  } else if (kind == "host_memory") {
    if (!has_write_probe()) throw Undecided{"a host_memory kernel needs a newer adapter"};
    bytes_ = 4 << 20;
    kernel_ = write_kernel(blocks, Pinned{bytes_}.address(), 0, 0);
  } else {
    avoids_l2_ = kind == "memory";
    const std::size_t large =
        std::min<std::size_t>(16 * device().l2_bytes(), device().properties().global_memory / 16);
    bytes_ = avoids_l2_ ? large : device().l2_bytes() / 4;
    kernel_ = memory_kernel(blocks, data_.emplace(bytes_), 0);
  }

  const Stream stream = plain_stream();
  const double launch_time =
      median(sample(kFewSamples, [&] { return latency_of(spin_kernel(1, 0us), stream); })).value;
  const auto is_within = [&](double share, double slack) {
    return std::abs(microseconds_.value - request.microseconds) <=
           share * request.microseconds + slack;
  };
  double amount = 16;
  for (int step = 0; step < 24 && !(step > 0 && is_within(0.005, 0.3)); ++step) {
    set_work(amount);
    microseconds_ = time_on(stream, launch_time);
    // In bounded steps, so that no kernel runs much longer than was asked.
    amount *= std::clamp(request.microseconds / std::max(microseconds_.value, 0.1), 0.125, 8.0);
  }
  if (!is_within(0.05, 2)) {
    throw Disturbed{
        fmt::format("the {} kernel cannot be made to take {:g} us with {} blocks: it "
                    "takes {:.0f} us",
                    role, request.microseconds, blocks, microseconds_.value)};
  }
}

void SizedKernel::set_work(double amount) {
  if (kernel_.probe == GCTS_PROBE_SPIN) {
    kernel_.nanoseconds = to_device_time(Duration{std::llround(amount)});
  } else if (kernel_.probe == GCTS_PROBE_COMPUTE) {
    kernel_.count = std::llround(amount);
  } else {
    constexpr std::uint64_t kLine = 256;
    const double passes = std::ceil(amount / static_cast<double>(bytes_));
    kernel_.value = static_cast<std::uint32_t>(passes);
    kernel_.count = std::max(kLine, static_cast<std::uint64_t>(amount / passes) / kLine * kLine);
  }
}

Estimate SizedKernel::time_on(gcts_stream stream, double launch_time) {
  return median(sample(5, [&] {
    return microseconds_taken([&] {
             launch_on(stream);
             synchronize(stream);
           }) -
           launch_time;
  }));
}

void SizedKernel::launch_on(gcts_stream stream) {
  gcts_launch next = kernel_;
  // A short kernel would otherwise find its data in the cache, from its last launch.
  if (avoids_l2_) next.input += launches_++ % (bytes_ / next.count) * next.count;
  launch(next, stream);
}

}  // namespace greencts
