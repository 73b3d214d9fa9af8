// Defects that show only beside another context's or a plain stream's work.
#include "defects/defect.h"

namespace greencts::reference {
namespace {

struct DEFECT(
    isolation, busy_context_borrows_a_stray_mp, mp64,
    "Work launched while another context is busy also runs on one MP outside its partition.") {
  BEFORE(launch) {
    if (any_busy(api().streams_outside(owner_of(call.stream)))) tag(call);
  }
  MpSet place(const Job& job, const MpSet& mps) override {
    return is_tagged(job) ? with_stray(mps) : mps;
  }
};

struct DEFECT(isolation, new_neighbour_takes_an_mp, h100,
              "A context that has run work loses one MP when a neighbour is created.") {
  uint64_t active = 0;
  uint64_t robbed = 0;
  AFTER(green_create) { robbed = active; }
  MpSet place(const Job& job, const MpSet& mps) override {
    active = job.partition.green;
    return active == robbed ? mps & ~lowest(mps, 1) : mps;
  }
};

struct DEFECT(isolation, survivor_inherits_a_neighbours_mps, mp64,
              "When a context is destroyed, the older contexts spread onto its MPs.") {
  Green destroyed = nullptr;
  MpSet freed;
  BEFORE(green_destroy) {
    destroyed = call.green;
    freed = mps_of(call.green);
  }
  BEFORE(launch) {
    if (owner_of(call.stream) < destroyed) tag(call);
  }
  MpSet place(const Job& job, const MpSet& mps) override {
    return is_tagged(job) ? mps | freed : mps;
  }
};

struct DEFECT(isolation, plain_work_enters_owned_mps, mp64,
              "A plain stream runs on the MPs that a green context owns exclusively.") {
  MpSet allowed_mps(const Job& job, const MpSet& /*owned*/) override { return job.partition.mps; }
};

struct DEFECT(isolation, two_contexts_own_one_mp, mp64,
              "A second context can be created on MPs that a live one owns exclusively.") {
  void alter(Profile& profile) override { profile.rules.exclusive_mps = false; }
  MpSet taken;
  void recount() {
    taken.reset();
    for (const Green green : api().greens()) {
      Resource resource{};
      api().green_resource(green, &resource, kMpResource);
      if (grant_of(&resource).device == 0) taken |= mps_in(&resource);
    }
  }
  AFTER(green_create) { recount(); }
  AFTER(green_destroy) { recount(); }
  MpSet allowed_mps(const Job& job, const MpSet& owned) override {
    return Defect::allowed_mps(job, job.partition.device == 0 ? taken : owned);
  }
};

struct DEFECT(isolation, plain_work_never_regains_an_mp, mp64,
              "After a context is destroyed, plain streams stay off one of its MPs.") {
  MpSet lost;
  BEFORE(green_destroy) { lost = lowest(mps_of(call.green), 1); }
  MpSet allowed_mps(const Job& job, const MpSet& owned) override {
    return Defect::allowed_mps(job, owned | lost);
  }
};

struct DEFECT(isolation, partitions_take_turns, mp64,
              "A context's kernel waits for the kernels that other contexts launched before it.") {
  BEFORE(launch) {
    const Green owner = owner_of(call.stream);
    if (owner == nullptr) return;
    for (const Stream other : api().streams_outside(owner)) {
      if (is_busy(other)) order_after(call.stream, other);
    }
  }
};

struct DEFECT(
    isolation, contexts_share_one_hardware_queue, mp64,
    "All green streams feed one hardware queue, so a backlog in one context stalls the rest.") {
  size_t hardware_queue(const Partition& partition, const StreamTraits& stream, size_t count,
                        const std::function<bool(size_t)>& is_blocked) override {
    if (partition.green != 0 || count < 2) return 0;
    return Defect::hardware_queue(partition, stream, count, is_blocked);
  }
};

struct DEFECT(isolation, balanced_scope_has_no_effect, h100,
              "Contexts that ask for balanced work queues share the device's all the same.") {
  std::vector<Resource> shared;
  BEFORE(generate_desc) {
    if (resources_of(call).empty()) return;
    shared.assign(call.resources, call.resources + call.count);
    for (Resource& it : shared) {
      if (it.type == kQueueConfigResource) it.queues.scope &= ~kQueuesBalanced;
    }
    call.resources = shared.data();
  }
};

struct DEFECT(isolation, synchronise_waits_for_neighbours, h100,
              "Synchronising a green stream or context also waits for the other contexts' work.") {
  void wait_outside(Green green) {
    if (green != nullptr) drain(api().streams_outside(green));
  }
  AFTER(stream_synchronize) { wait_outside(owner_of(call.stream)); }
  AFTER(green_synchronize) { wait_outside(call.green); }
  AFTER(context_synchronize) { wait_outside(current_green()); }
};

struct DEFECT(isolation, stream_creation_waits_for_neighbours, h100,
              "Creating a green stream blocks until the other contexts' work is done.") {
  AFTER(green_stream_create) { drain(api().streams_outside(call.green)); }
};

struct DEFECT(isolation, describing_waits_for_green_work, h100,
              "Making a descriptor waits for every green stream.") {
  BEFORE(generate_desc) { drain(api().streams_outside(nullptr)); }
};

}  // namespace
}  // namespace greencts::reference
