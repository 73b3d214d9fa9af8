// The latency experiment: a short, critical kernel submitted beside a long background one.
#pragma once

#include <greencts/kernels.h>
#include <greencts/statistics.h>

#include <optional>

namespace greencts {

enum class Arrangement { alone, shared, high_priority, critical_green, partitioned };

inline constexpr std::array kArrangements{Arrangement::alone, Arrangement::shared,
                                          Arrangement::high_priority, Arrangement::critical_green,
                                          Arrangement::partitioned};

const char* arrangement_name(Arrangement arrangement);

struct Workload {
  gcts_launch critical;
  gcts_launch background;
  Duration head_start;
};

// One critical block of 20 us for each MP of a small partition, beside four waves of background
// blocks that each take `background_block`.
Workload standard_workload(Duration background_block = 2ms);

// The streams of one arrangement. Only one may live at a time, as contexts may own their MPs.
class Scene {
 public:
  explicit Scene(Arrangement arrangement);
  // The first group is critical and the remainder is the background's.
  Scene(Arrangement arrangement, const Split& split);

  gcts_stream critical() const { return critical_; }
  gcts_stream background() const { return background_; }

 private:
  std::optional<Green> small_;
  std::optional<Green> rest_;
  Stream critical_;
  Stream background_;
};

// Microseconds from launch to the return of synchronise.
double latency_of(const gcts_launch& what, gcts_stream stream);

// One latency of the critical kernel, submitted while the background was running. A null
// `background` means none. Throws Disturbed if the background keeps ending too soon.
double latency_beside(const Workload& workload, gcts_stream critical, gcts_stream background);

// In a timed case, looks for someone else's work with one empty kernel. Call it between samples,
// while the device is idle.
void control_between_samples();

// Calls `take` once to warm up, and then `count` times, with controls in between.
Samples sample(std::size_t count, const std::function<double()>& take);
Samples latencies(const Scene& scene, const Workload& workload, std::size_t count);

}  // namespace greencts
