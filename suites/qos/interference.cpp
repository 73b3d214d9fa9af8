// Only MPs are partitioned: memory bandwidth and the L2 cache are shared, so those are not judged.
#include "fixtures/interference/victims.h"
#include "workloads.h"

namespace {

Estimate slowdown(const Arranged& scene, const gcts_launch& victim, const gcts_launch& neighbour) {
  const Estimate alone = measure("alone", run_times(victim, scene.critical()));
  const Workload together{victim, neighbour, 50us};
  return ratio("slowdown", measure("beside the neighbour", latencies(scene, together, kFewSamples),
                                   Better::neither) /
                               alone);
}

// The neighbour streams through four times the L2 cache, for longer than the victim runs.
void measure_beside_streaming(std::size_t victim_bytes, std::uint32_t victim_passes) {
  const Split made = device().small_and_rest();
  const DeviceBuffer own{victim_bytes};
  const DeviceBuffer others{4 * device().l2_bytes()};
  const auto passes = std::max(48U, 12 * passes_over(others.bytes(), device().mp_count()));
  slowdown(Arranged{Arrangement::partitioned, made},
           memory_kernel(blocks_filling(made.group_size()), own, victim_passes),
           memory_kernel(blocks_filling(made.remainder.mp_count()), others, passes));
}

}  // namespace

GREENCTS_CASE(qos, compute_neighbour_does_not_slow, Promise::latency,
              "A compute-bound neighbour slows a compute-bound kernel by at most half.",
              Trait::timed) {
  const Split made = device().small_and_rest();
  const Arranged scene{Arrangement::partitioned, made};
  EXPECT_OF("the kernel's time beside the neighbour, as a multiple of its time alone",
            slowdown(scene, compute_waves(made.group_size(), 16),
                     compute_waves(made.remainder.mp_count(), 64)),
            AtMost(1.5));
}

GREENCTS_CASE(qos, memory_bandwidth_interference, Promise::latency,
              "How much a memory-bound neighbour slows a memory-bound kernel.", Level::observe,
              Trait::timed) {
  measure_beside_streaming(4 * device().l2_bytes(), 1);
}

GREENCTS_CASE(qos, l2_interference, Promise::latency,
              "How much a memory-bound neighbour slows a kernel whose data fit the L2 cache.",
              Level::observe, Trait::timed) {
  measure_beside_streaming(device().l2_bytes() / 4, 16);
}
