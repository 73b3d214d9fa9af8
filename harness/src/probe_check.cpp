#include "probe_check.h"

#include <fmt/core.h>
#include <greencts/suite.h>

namespace greencts {
namespace {

ProbeCheck checked;

std::string why_broken(const char* probe, const std::function<void()>& check) {
  try {
    check();
    return {};
  } catch (const Blocked& blocked) {
    return fmt::format("the adapter's {} probe does not work: {}", probe, blocked.reason);
  }
}

void check_marker(gcts_stream stream) {
  const Pinned counter;
  const Samples times = sample(5, [&] {
    return microseconds_taken([&] {
      increment(counter, stream);
      synchronize(stream);
    });
  });
  set_up(counter.load() == times.size() + 1, "the marker probe does not reach pinned memory");
  checked.marker_time = Duration{static_cast<std::int64_t>(median(times).value * 1e3)};
}

void check_mp_id(gcts_stream stream) {
  const Survey survey;
  survey.launch_on(stream);
  synchronize(stream);
  checked.mps = survey.mps();
  checked.global_timer = survey.records().front().end_ns != 0;
  set_up(checked.mps.size() == device().mp_count(),
         fmt::format("a plain stream reported {} distinct ids on {} MPs", checked.mps.size(),
                     device().mp_count()));
}

void check_gate(gcts_stream stream) {
  const Gate gate{stream};
  pause(1ms);
  set_up(gate.holding(), "it did not hold");
  gate.open();
  synchronize(stream);
  set_up(gate.released(), "it did not see the host open it");
}

void check_spin(gcts_stream stream) {
  constexpr Duration kSpin = 1ms;
  const Samples times = sample(2, [&] { return latency_of(spin_kernel(1, kSpin), stream); });
  const double shortest = percentile(times, 0);
  set_up(shortest >= microseconds(kSpin) / 2,
         fmt::format("a spin of 1000 us took {:.0f} us", shortest));
}

// A failure here shows in the cases that use these kernels.
void warm_up_load_kernels(gcts_stream stream) {
  for (const auto probe : {GCTS_PROBE_COMPUTE, GCTS_PROBE_MEMORY, GCTS_PROBE_VECTOR_MULTIPLY}) {
    const gcts_launch idle = kernel(probe, 1);
    api::launch(&idle, stream);
  }
  synchronize(stream);
}

}  // namespace

const ProbeCheck& probe_check() { return checked; }

void check_probes() {
  const Stream stream = plain_stream();
  check_marker(stream);
  warm_up_load_kernels(stream);
  checked.broken_spin = why_broken("spin", [&] { check_spin(stream); });
  checked.broken_gate = why_broken("gate", [&] { check_gate(stream); });
  checked.broken_mp_id = why_broken("MP-id", [&] { check_mp_id(stream); });
  forget_gates();
}

}  // namespace greencts
