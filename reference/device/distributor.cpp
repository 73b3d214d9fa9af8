#include "device/distributor.h"

#include <algorithm>
#include <utility>

namespace greencts::reference {

Distributor::Distributor(const Profile& profile, const Topology& topology, Policy& policy,
                         Timeline& timeline)
    : profile_(profile),
      topology_(topology),
      policy_(policy),
      timeline_(timeline),
      array_(profile, topology) {}

void Distributor::submit(const Job& job, std::function<void()> done) {
  enqueue({policy_.rank(job), ++arrivals_}, std::make_shared<Grid>(Grid{&job, std::move(done)}));
}

void Distributor::set_owned(const MpSet& mps) {
  owned_ = mps;
  for (const Lane& lane : std::exchange(lanes_, {})) {
    for (const auto& [order, grid] : lane.grids) enqueue(order, grid);
  }
}

void Distributor::enqueue(const Order& order, std::shared_ptr<Grid> grid) {
  const MpSet allowed = policy_.allowed_mps(*grid->job, owned_) & topology_.all();
  auto lane = std::find_if(lanes_.begin(), lanes_.end(),
                           [&](const Lane& other) { return other.set == allowed; });
  if (lane == lanes_.end()) {
    lane = lanes_.insert(lane, Lane{allowed});
    lane->mps.reserve(allowed.count());
    for (std::int64_t mp = 0; mp < profile_.mp_count; ++mp) {
      if (allowed[mp]) lane->mps.push_back(static_cast<std::uint16_t>(mp));
    }
  }
  lane->grids.emplace_hint(lane->grids.end(), order, std::move(grid));
  changed_ = true;
}

void Distributor::settle() {
  if (std::exchange(changed_, false)) dispatch();
  for (auto next = held_.begin(); next != held_.end();) {
    const auto batch = next++;
    if (!gate_is_open(*batch->grid->job)) continue;
    batch->released = true;
    timeline_.cancel(batch->timer);
    running_.splice(running_.end(), held_, batch);
    finish_after(profile_.block_ns, running_, batch);
  }
}

void Distributor::dispatch() {
  const auto goes_later = [](const Lane* left, const Lane* right) {
    return left->grids.begin()->first > right->grids.begin()->first;
  };
  std::vector<Lane*> heap;
  heap.reserve(lanes_.size());
  for (Lane& lane : lanes_) heap.push_back(&lane);
  std::make_heap(heap.begin(), heap.end(), goes_later);
  while (!heap.empty()) {
    std::pop_heap(heap.begin(), heap.end(), goes_later);
    Lane& lane = *heap.back();
    const auto grid = lane.grids.begin()->second;
    const Launch& launch = grid->job->launch;
    start(grid, array_.place(launch, launch.blocks - grid->started, lane.mps));
    const bool all_started = grid->started == launch.blocks;
    if (all_started) lane.grids.erase(lane.grids.begin());
    if (all_started && !lane.grids.empty()) {
      std::push_heap(heap.begin(), heap.end(), goes_later);
    } else {
      heap.pop_back();
    }
  }
  std::erase_if(lanes_, [](const Lane& lane) { return lane.grids.empty(); });
}

void Distributor::start(const std::shared_ptr<Grid>& grid, const MpList& mps) {
  const Job& job = *grid->job;
  auto first = mps.begin();
  Nanos common = 0;
  for (auto mp = mps.begin(); mp != mps.end(); ++mp) {
    const Nanos duration =
        policy_.block_duration(job, *mp, array_.book(job.launch, *mp, timeline_.now()));
    if (mp != first && duration != common) {
      start_batch(grid, {first, mp}, common);
      first = mp;
    }
    common = duration;
  }
  if (first != mps.end()) start_batch(grid, {first, mps.end()}, common);
}

void Distributor::start_batch(const std::shared_ptr<Grid>& grid, MpList mps, Nanos duration) {
  const uint32_t first = grid->started;
  grid->started += static_cast<uint32_t>(mps.size());
  for (uint32_t block = first; block < grid->started; ++block) begin_block(*grid->job, block);
  Batches& home = grid->job->launch.probe == kGate ? held_ : running_;
  finish_after(duration, home,
               home.insert(home.end(), Batch{grid, first, std::move(mps), timeline_.now()}));
}

void Distributor::finish_after(Nanos delay, Batches& home, Batches::iterator batch) {
  batch->timer = timeline_.after(delay, [this, &home, batch] {
    finish(*batch);
    home.erase(batch);
  });
}

void Distributor::finish(const Batch& batch) {
  Grid& grid = *batch.grid;
  const Job& job = *grid.job;
  BlockRecord record{.written = 1};
  if (profile_.global_timer) {
    record.start = batch.start;
    record.end = timeline_.now();
  }
  uint32_t block = batch.first_block;
  for (const size_t mp : batch.mps) {
    record.mp = topology_.id(mp);
    end_block(job, block++, record, batch.released);
  }
  array_.vacate(job.launch, batch.mps);
  changed_ = true;
  grid.finished += static_cast<uint32_t>(batch.mps.size());
  if (grid.finished == job.launch.blocks) {
    end_grid(job);
    grid.done();
  }
}

}  // namespace greencts::reference
