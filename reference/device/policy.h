// The scheduler's decisions. This class makes them correctly; a subclass may make them otherwise.
#pragma once

#include <functional>

#include "device/job.h"

namespace greencts::reference {

// Called under the reference's lock, so a subclass may keep state but must not call the API.
class Policy {
 public:
  virtual ~Policy() = default;

  // `owned` holds the MPs that live contexts own exclusively. Asked again when it changes.
  virtual MpSet allowed_mps(const Job& job, const MpSet& owned) {
    return job.partition.green != 0 ? job.partition.mps : job.partition.mps & ~owned;
  }

  // Which of its context's `count` queues a stream feeds. Asked whenever it has nothing in one.
  virtual size_t hardware_queue(const Partition& /*partition*/, const StreamTraits& stream,
                                size_t count, const std::function<bool(size_t)>& is_blocked) {
    for (size_t step = 0; step < count; ++step) {
      const size_t queue = (stream.id + step) % count;
      if (!is_blocked(queue)) return queue;
    }
    return stream.id % count;
  }

  // Lower ranks get free MPs first; equal ranks go in order of arrival.
  virtual std::int64_t rank(const Job& job) { return job.stream.priority; }

  virtual Partition graph_node_partition(const Partition& captured, const Partition& /*launched*/) {
    return captured;
  }

  // From leaving the hardware queue to reaching the work distributor.
  virtual Nanos launch_delay(const Job& /*job*/, Nanos modelled) { return modelled; }

  // For a gate, this is its bound.
  virtual Nanos block_duration(const Job& /*job*/, size_t /*mp*/, Nanos modelled) {
    return modelled;
  }
};

}  // namespace greencts::reference
