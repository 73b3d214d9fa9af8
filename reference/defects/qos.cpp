// Defects in how soon and how fast work runs. Each keeps its work on the right MPs.
#include <utility>

#include "defects/defect.h"

namespace greencts::reference {
namespace {

constexpr Nanos kMicrosecond = 1000;

// A gate's duration is its bound, which is the harness's to choose.
bool is_green_work(const Job& job) { return job.partition.green != 0 && job.launch.probe != kGate; }

// Latency

struct DEFECT(qos, launch_waits_for_a_time_slice, mp64,
              "While another context is busy, a launch waits 1 ms for a time slice.") {
  BEFORE(launch) {
    if (any_busy(api().streams_outside(owner_of(call.stream)))) tag(call);
  }
  Nanos launch_delay(const Job& job, Nanos modelled) override {
    return is_green_work(job) && is_tagged(job) ? modelled + 1000 * kMicrosecond : modelled;
  }
};

struct DEFECT(
    qos, one_launch_in_eight_stalls, h100,
    "While another context is busy, every eighth launch waits 3 ms. The median hides it.") {
  int launches = 0;
  BEFORE(launch) {
    const Green owner = owner_of(call.stream);
    if (owner != nullptr && any_busy(api().streams_outside(owner)) && ++launches % 8 == 0)
      tag(call);
  }
  Nanos launch_delay(const Job& job, Nanos modelled) override {
    return is_green_work(job) && is_tagged(job) ? modelled + 3000 * kMicrosecond : modelled;
  }
};

struct DEFECT(
    qos, completion_is_reported_late, h100,
    "While another context is busy, synchronise returns 1 ms late, which no event shows.") {
  AFTER(stream_synchronize) {
    const Green owner = owner_of(call.stream);
    if (owner != nullptr && any_busy(api().streams_outside(owner)))
      api().advance(1000 * kMicrosecond);
  }
};

struct DEFECT(qos, plain_work_delays_an_exclusive_partition, mp64,
              "While a plain stream is busy, a launch in an exclusive partition waits 2 ms.") {
  Stream plain = nullptr;
  BEFORE(launch) {
    if (owner_of(call.stream) == nullptr) {
      plain = call.stream;
    } else if (is_busy(plain)) {
      tag(call);
    }
  }
  Nanos launch_delay(const Job& job, Nanos modelled) override {
    return is_green_work(job) && is_tagged(job) ? modelled + 2000 * kMicrosecond : modelled;
  }
};

struct DEFECT(qos, green_launch_is_slow, h100,
              "A launch on a green stream costs the host 80 us more than one on a plain stream.") {
  AFTER(launch) {
    if (owner_of(call.stream) != nullptr) api().advance(80 * kMicrosecond);
  }
};

struct DEFECT(qos, idle_partition_jitters, mp64,
              "Even on an idle device, every fourth green launch starts 500 us late.") {
  int launches = 0;
  Nanos launch_delay(const Job& job, Nanos modelled) override {
    return is_green_work(job) && ++launches % 4 == 0 ? modelled + 500 * kMicrosecond : modelled;
  }
};

// Throughput

// Stretching each block would not do: an MP's resident blocks hide part of each other's delay.
Result launch_slowly(Api& api, const launch_call& call, double slowdown) {
  if (call.kernel == nullptr || call.kernel->probe != kCompute) return call.make(api);
  Launch longer = *call.kernel;
  longer.count = static_cast<uint64_t>(static_cast<double>(longer.count) * slowdown);
  return api.launch(&longer, call.stream);
}

struct DEFECT(qos, large_partitions_do_not_scale, h100,
              "A partition of more than 32 MPs computes no faster than one of 32.") {
  INSTEAD_OF(launch) {
    const auto mps = static_cast<double>(mps_of(owner_of(call.stream)).count());
    return launch_slowly(api(), call, mps > 32 ? mps / 32 : 1);
  }
};

struct DEFECT(qos, green_work_runs_at_half_speed, wave64,
              "Arithmetic takes twice as long in a green context as on the same MPs outside one.") {
  INSTEAD_OF(launch) {
    return launch_slowly(api(), call, owner_of(call.stream) != nullptr ? 2 : 1);
  }
};

struct DEFECT(qos, first_partition_is_favoured, mp64,
              "A context computes at half speed beside a busy one, unless it holds the first MP.") {
  INSTEAD_OF(launch) {
    const Green owner = owner_of(call.stream);
    const bool yields =
        owner != nullptr && !mps_of(owner)[0] && any_busy(api().streams_outside(owner));
    return launch_slowly(api(), call, yields ? 2 : 1);
  }
};

struct DEFECT(
    qos, background_is_throttled, h100,
    "While a second context exists, one of over half the device computes at half speed.") {
  INSTEAD_OF(launch) {
    const bool large = mps_of(owner_of(call.stream)).count() > whole_device().count() / 2;
    return launch_slowly(api(), call, large && api().greens().size() > 1 ? 2 : 1);
  }
};

// Priority

struct DEFECT(qos, priority_is_ignored_in_a_context, h100,
              "Inside a green context, a stream's priority is reported but has no effect.") {
  std::int64_t rank(const Job& job) override {
    return is_green_work(job) ? 0 : job.stream.priority;
  }
};

struct DEFECT(qos, priority_is_inverted_in_a_context, mp64,
              "Inside a green context, the stream of the highest priority goes last.") {
  std::int64_t rank(const Job& job) override {
    return is_green_work(job) ? -job.stream.priority : job.stream.priority;
  }
};

// The cost of a context

struct DEFECT(
    qos, create_slows_with_age, mp64,
    "Each create takes 200 us longer than the last, even with the earlier contexts destroyed.") {
  Nanos extra = 0;
  AFTER(green_create) { api().advance(extra += 200 * kMicrosecond); }
};

// Neighbours

struct DEFECT(
    qos, idle_partition_is_slow_to_wake, mp64,
    "After 10 ms with no launch, a context beside a busy one starts its next 2 ms late.") {
  std::map<Green, Nanos> last_launches;
  BEFORE(launch) {
    const Green owner = owner_of(call.stream);
    if (owner == nullptr) return;
    const Nanos now = api().now();
    const Nanos last = std::exchange(last_launches[owner], now);
    if (last == 0 || now - last < 10'000 * kMicrosecond || any_busy(api().streams_of(owner)))
      return;
    if (any_busy(api().streams_outside(owner))) tag(call);
  }
  AFTER(green_destroy) { last_launches.erase(call.green); }
  Nanos launch_delay(const Job& job, Nanos modelled) override {
    return is_tagged(job) ? modelled + 2'000 * kMicrosecond : modelled;
  }
};

struct DEFECT(qos, priority_reaches_across_partitions, mp64,
              "A kernel waits for the work of higher-priority streams in other contexts.") {
  int32_t priority_of(Stream stream) {
    int32_t priority = 0;
    api().stream_priority(stream, &priority);
    return priority;
  }
  BEFORE(launch) {
    const Green owner = owner_of(call.stream);
    if (owner == nullptr) return;
    for (const Stream other : api().streams_outside(owner)) {
      if (priority_of(other) < priority_of(call.stream)) order_after(call.stream, other);
    }
  }
};

}  // namespace
}  // namespace greencts::reference
