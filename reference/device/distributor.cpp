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
      array_(profile, topology),
      traffic_(profile),
      durations_(profile.mp_count),
      lanes_at_(profile.mp_count) {}

void Distributor::submit(const Job& job, std::function<void()> done) {
  enqueue({policy_.rank(job), ++arrivals_}, std::make_shared<Grid>(Grid{&job, std::move(done)}));
}

void Distributor::set_owned(const MpSet& mps) {
  owned_ = mps;
  std::map<Order, std::shared_ptr<Grid>> waiting;
  awake_.clear();
  while (!lanes_.empty()) {
    waiting.merge(lanes_.begin()->second.grids);
    close(lanes_.begin()->second);
  }
  for (const auto& [order, grid] : waiting) enqueue(order, grid);
}

void Distributor::enqueue(const Order& order, std::shared_ptr<Grid> grid) {
  const MpSet allowed = policy_.allowed_mps(*grid->job, owned_) & topology_.all();
  const auto [entry, is_new] = lanes_.try_emplace(allowed, Lane{allowed});
  Lane& lane = entry->second;
  if (is_new) {
    lane.mps.reserve(allowed.count());
    for (size_t mp = 0; mp < lanes_at_.size(); ++mp) {
      if (!allowed[mp]) continue;
      lane.mps.push_back(static_cast<std::uint16_t>(mp));
      lanes_at_[mp].push_back(&lane);
    }
  }
  lane.grids.emplace(order, std::move(grid));
  if (lane.grids.begin()->first == order) wake(lane);
}

void Distributor::wake(Lane& lane) {
  if (!std::exchange(lane.awake, true)) awake_.push_back(&lane);
}

void Distributor::close(Lane& lane) {
  for (const size_t mp : lane.mps) std::erase(lanes_at_[mp], &lane);
  lanes_.erase(lanes_.find(lane.set));
}

void Distributor::settle() {
  if (!awake_.empty()) dispatch();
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
  std::make_heap(awake_.begin(), awake_.end(), goes_later);
  while (!awake_.empty()) {
    std::pop_heap(awake_.begin(), awake_.end(), goes_later);
    Lane& lane = *awake_.back();
    const auto grid = lane.grids.begin()->second;
    const Launch& launch = grid->job->launch;
    if (grid->started == 0) grid->route = traffic_.route_of(*grid->job, lane.mps.size());
    start(grid, array_.place(launch, launch.blocks - grid->started, lane.mps));
    const bool all_started = grid->started == launch.blocks;
    if (all_started) lane.grids.erase(lane.grids.begin());
    if (all_started && !lane.grids.empty()) {
      std::push_heap(awake_.begin(), awake_.end(), goes_later);
    } else {
      awake_.pop_back();
      lane.awake = false;
      if (lane.grids.empty()) close(lane);
    }
  }
}

void Distributor::start(const std::shared_ptr<Grid>& grid, const MpList& mps) {
  const Job& job = *grid->job;
  if (mps.empty()) return;
  traffic_.add(grid->route, mps, 1);
  const double bytes_per_ns = traffic_.bytes_per_ns(grid->route);
  // Blocks that start together on one MP share its units, and so end together.
  for (const size_t mp : mps) {
    durations_[mp] = array_.book(job.launch, mp, timeline_.now(), bytes_per_ns);
  }
  auto first = mps.begin();
  Nanos common = 0;
  for (auto mp = mps.begin(); mp != mps.end(); ++mp) {
    const Nanos duration = policy_.block_duration(job, *mp, durations_[*mp]);
    if (mp != first && duration != common) {
      start_batch(grid, {first, mp}, common);
      first = mp;
    }
    common = duration;
  }
  start_batch(grid, {first, mps.end()}, common);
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
    record.start_ns = batch.start;
    record.end_ns = timeline_.now();
  }
  uint32_t block = batch.first_block;
  for (const size_t mp : batch.mps) {
    record.mp = topology_.id(mp);
    end_block(job, block++, record, batch.released);
    for (Lane* lane : lanes_at_[mp]) wake(*lane);
  }
  array_.vacate(job.launch, batch.mps);
  traffic_.add(grid.route, batch.mps, -1);
  grid.finished += static_cast<uint32_t>(batch.mps.size());
  if (grid.finished == job.launch.blocks) {
    end_grid(job);
    grid.done();
  }
}

}  // namespace greencts::reference
