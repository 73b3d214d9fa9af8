// One device's work distributor: it hands blocks to MPs by priority, and never preempts.
#pragma once

#include <list>
#include <map>
#include <unordered_map>

#include "device/mp_array.h"
#include "device/policy.h"
#include "device/timeline.h"
#include "device/traffic.h"

namespace greencts::reference {

class Distributor {
 public:
  Distributor(const Profile& profile, const Topology& topology, Policy& policy, Timeline& timeline);

  // The job must live until `done` is called.
  void submit(const Job& job, std::function<void()> done);
  // Starts the blocks that can start now, and releases the gates that are open.
  void settle();

  [[nodiscard]] const MpSet& owned() const { return owned_; }
  [[nodiscard]] const Traffic& traffic() const { return traffic_; }
  void set_owned(const MpSet& mps);

 private:
  using Order = std::pair<std::int64_t, uint64_t>;  // Rank, then arrival.

  struct Grid {
    const Job* job;
    std::function<void()> done;
    uint32_t started = 0;
    uint32_t finished = 0;
    Route route = Route::kNowhere;  // Chosen when its first blocks start.
  };

  // The grids that wait for one set of MPs. Only the first may start blocks, so the cost of a
  // decision does not grow with their number.
  struct Lane {
    MpSet set;
    MpList mps;
    std::map<Order, std::shared_ptr<Grid>> grids;
    bool awake = false;
  };

  // Consecutive blocks of a grid that start and end together, on one timer.
  struct Batch {
    std::shared_ptr<Grid> grid;
    uint32_t first_block;
    MpList mps;
    Nanos start;
    Timeline::Timer timer{};
    bool released = false;
  };
  using Batches = std::list<Batch>;

  void enqueue(const Order& order, std::shared_ptr<Grid> grid);
  void wake(Lane& lane);
  void close(Lane& lane);
  void dispatch();
  void start(const std::shared_ptr<Grid>& grid, const MpList& mps);
  void start_batch(const std::shared_ptr<Grid>& grid, MpList mps, Nanos duration);
  void finish_after(Nanos delay, Batches& home, Batches::iterator batch);
  void finish(const Batch& batch);

  const Profile& profile_;
  const Topology& topology_;
  Policy& policy_;
  Timeline& timeline_;
  MpArray array_;
  Traffic traffic_;
  std::vector<Nanos> durations_;  // By MP, of the blocks that are starting.
  MpSet owned_;
  std::unordered_map<MpSet, Lane> lanes_;
  std::vector<std::vector<Lane*>> lanes_at_;  // By MP.
  // Those with a new first grid or new room: no other can start a block.
  std::vector<Lane*> awake_;
  Batches running_;
  Batches held_;  // Gates that are still closed.
  uint64_t arrivals_ = 0;
};

}  // namespace greencts::reference
