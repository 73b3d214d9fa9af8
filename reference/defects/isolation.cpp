// Defects in where work runs, and in what waits for a neighbour.
#include "defects/defect.h"

namespace greencts::reference {
namespace {

// The partition itself

struct DEFECT(isolation, partition_has_no_effect, mp64,
              "Every call succeeds, and a context's work runs on the whole device.") {
  MpSet place(const Job& /*job*/, const MpSet& /*mps*/) override { return whole_device(); }
};

struct DEFECT(isolation, last_group_has_a_stray_mp, wave64,
              "A partition that holds the device's last MP also runs on one MP outside it.") {
  MpSet place(const Job& /*job*/, const MpSet& mps) override {
    return mps[profile().mp_count - 1] ? with_stray(mps) : mps;
  }
};

struct DEFECT(isolation, smallest_partition_has_a_stray_mp, mp64,
              "A partition of 2 MPs runs on a third.") {
  MpSet place(const Job& /*job*/, const MpSet& mps) override {
    return mps.count() == 2 ? with_stray(mps) : mps;
  }
};

struct DEFECT(isolation, uneven_partition_loses_mps, h100,
              "A partition whose size is no multiple of 8 never uses the odd MPs.") {
  MpSet place(const Job& /*job*/, const MpSet& mps) override {
    return mps.count() > 8 ? lowest(mps, mps.count() / 8 * 8) : mps;
  }
};

struct DEFECT(isolation, mask_wraps_at_64, wave64,
              "A context's MP mask has 64 bits, so its higher MPs fall on the lowest ones.") {
  MpSet place(const Job& /*job*/, const MpSet& mps) override {
    return (mps & lowest(whole_device(), 64)) | mps >> 64;
  }
};

struct DEFECT(
    isolation, masks_run_out_after_128_contexts, h100,
    "MP masks are never reused, so from a process's 129th context on, work runs anywhere.") {
  MpSet place(const Job& job, const MpSet& mps) override {
    return job.partition.green > 128 ? whole_device() : mps;
  }
};

struct DEFECT(isolation, second_device_is_not_partitioned, h100,
              "On the second device, a context's work runs on every MP.") {
  MpSet place(const Job& job, const MpSet& mps) override {
    return job.partition.device != 0 ? whole_device() : mps;
  }
};

// Splits and descriptors

struct DEFECT(isolation, neighbouring_groups_overlap, h100,
              "In a split of three groups or more, the last has one MP of the group before it.") {
  AFTER(split_by_count) {
    const auto groups = groups_of(call);
    if (groups.size() < 3) return;
    const MpSet own = mps_in(&groups.back());
    set_mps(groups.back(),
            lowest(own, own.count() - 1) | lowest(mps_in(&groups[groups.size() - 2]), 1));
  }
};

struct DEFECT(isolation, remainder_overlaps_the_groups, h100,
              "The remainder has the right count, but starts from the input's first MP.") {
  AFTER(split_by_count) {
    if (call.groups == nullptr || call.remainder == nullptr || call.input == call.groups) return;
    set_mps(*call.remainder, lowest(mps_in(call.input), call.remainder->mp.count));
  }
};

struct DEFECT(isolation, structured_groups_overlap, h100,
              "A structured split's second group has one MP of its first.") {
  AFTER(split_structured) {
    if (groups_of(call).size() < 2) return;
    const MpSet own = mps_in(&call.groups[1]);
    set_mps(call.groups[1], lowest(own, own.count() - 1) | lowest(mps_in(call.groups), 1));
  }
};

struct DEFECT(isolation, nested_split_leaves_its_parent, h100,
              "A split of a context's resource takes its first group from outside that context.") {
  AFTER(split_by_count) {
    const MpSet outside = whole_device() & ~mps_in(call.input);
    if (call.groups == nullptr || call.input == call.groups || call.input == call.remainder) return;
    const size_t size = call.groups->mp.count;
    if (outside.count() >= size) set_mps(*call.groups, lowest(outside, size));
  }
};

struct DEFECT(isolation, union_runs_on_its_first_group, h100,
              "A context made of several groups reports them all, and runs on the first alone.") {
  MpSet first;
  MpSet all;
  AFTER(generate_desc) {
    if (call.count < 2 || call.resources[0].type != kMpResource) return;
    first = all = mps_in(call.resources);
    for (const Resource& resource : resources_of(call)) all |= mps_in(&resource);
  }
  MpSet place(const Job& /*job*/, const MpSet& mps) override { return mps == all ? first : mps; }
};

struct DEFECT(isolation, shared_queues_displace_the_mps, h100,
              "A descriptor that ends with a shared work-queue configuration forgets its MPs.") {
  BEFORE(generate_desc) {
    if (resources_of(call).size() != 2) return;
    Resource& last = call.resources[1];
    if (last.type == kQueueConfigResource && last.queues.scope == kQueuesShared)
      call = {call.descriptor, &last, 1};
  }
};

struct DEFECT(isolation, max_cluster_flag_has_no_effect, h100,
              "A split for the largest clusters scatters each group over the clusters, as a plain "
              "one does.") {
  BEFORE(split_by_count) {
    if (call.flags == kSplitMaxCluster) call.flags = 0;
  }
};

// Kinds of stream and launch

struct DEFECT(isolation, priority_stream_has_a_stray_mp, mp64,
              "A green stream of a raised priority borrows one MP from outside its partition.") {
  MpSet place(const Job& job, const MpSet& mps) override {
    return job.stream.priority < 0 ? with_stray(mps) : mps;
  }
};

struct DEFECT(isolation, third_stream_is_shifted, mp64,
              "From a context's third stream on, work runs on as many MPs, but shifted by one.") {
  BEFORE(launch) {
    const Streams streams = api().streams_of(owner_of(call.stream));
    if (streams.size() > 2 && call.stream >= streams[2]) tag(call);
  }
  MpSet place(const Job& job, const MpSet& mps) override {
    return is_tagged(job) ? with_stray(mps) & ~lowest(mps, 1) : mps;
  }
};

struct DEFECT(isolation, mask_is_lost_after_long_use, mp64,
              "From a context's 33rd launch in a row, its work runs on the whole device.") {
  Green last = nullptr;
  int launches = 0;
  BEFORE(launch) {
    const Green owner = owner_of(call.stream);
    launches = owner == last ? launches + 1 : 1;
    last = owner;
    if (launches > 32) tag(call);
  }
  MpSet place(const Job& job, const MpSet& mps) override {
    return is_tagged(job) ? whole_device() : mps;
  }
};

struct DEFECT(isolation, small_grid_is_not_confined, wave64,
              "A grid with no more blocks than its partition has MPs may run anywhere.") {
  MpSet place(const Job& job, const MpSet& mps) override {
    return job.launch.blocks <= mps.count() ? whole_device() : mps;
  }
};

struct DEFECT(
    isolation, null_stream_is_not_confined, h100,
    "With a green context current, the null and legacy streams run on the whole device.") {
  MpSet place(const Job& job, const MpSet& mps) override {
    return job.stream.kind == StreamKind::kLegacy ? whole_device() : mps;
  }
};

struct DEFECT(isolation, per_thread_stream_is_not_confined, h100,
              "With a green context current, the per-thread stream runs on the whole device.") {
  MpSet place(const Job& job, const MpSet& mps) override {
    return job.stream.kind == StreamKind::kPerThread ? whole_device() : mps;
  }
};

struct DEFECT(isolation, stream_made_under_a_context_is_not_confined, h100,
              "A stream created while a green context was current runs on the whole device.") {
  MpSet place(const Job& job, const MpSet& mps) override {
    return job.stream.kind == StreamKind::kPlain ? whole_device() : mps;
  }
};

struct DEFECT(isolation, null_stream_stays_confined_after_pop, h100,
              "After a green context is popped, the null stream still runs on its MPs.") {
  MpSet popped;
  BEFORE(context_pop) { popped = mps_of(current_green()); }
  MpSet allowed_mps(const Job& job, const MpSet& owned) override {
    const bool null_stream = job.partition.green == 0 && job.stream.kind == StreamKind::kLegacy;
    return null_stream && popped.any() ? popped : Defect::allowed_mps(job, owned);
  }
};

struct DEFECT(isolation, launch_follows_the_current_context, h100,
              "A green stream's work runs on the MPs of whichever green context is current.") {
  MpSet current;
  BEFORE(launch) {
    if (current_green() == nullptr || current_green() == owner_of(call.stream)) return;
    current = mps_of(current_green());
    tag(call);
  }
  MpSet place(const Job& job, const MpSet& mps) override { return is_tagged(job) ? current : mps; }
};

struct DEFECT(isolation, current_context_confines_plain_streams, h100,
              "An older plain stream's work is confined to the green context that is current.") {
  MpSet current;
  BEFORE(launch) {
    if (current_green() == nullptr || owner_of(call.stream) != nullptr) return;
    current = mps_of(current_green());
    tag(call);
  }
  MpSet allowed_mps(const Job& job, const MpSet& owned) override {
    return is_tagged(job) ? current : Defect::allowed_mps(job, owned);
  }
};

struct DEFECT(isolation, runtime_launch_is_not_confined, mp64,
              "A kernel that the runtime launches on a green stream runs on the whole device.") {
  INSTEAD_OF(launch_through_runtime) {
    launch_call direct{call.kernel, call.stream};
    tag(direct);
    return direct.make(api());
  }
  MpSet place(const Job& job, const MpSet& mps) override {
    return is_tagged(job) ? whole_device() : mps;
  }
};

struct DEFECT(isolation, other_threads_are_not_confined, mp64,
              "Work launched from any thread but the first runs on the whole device.") {
  BEFORE(launch) {
    if (!on_first_thread()) tag(call);
  }
  MpSet place(const Job& job, const MpSet& mps) override {
    return is_tagged(job) ? whole_device() : mps;
  }
};

struct DEFECT(isolation, graph_is_not_confined, h100,
              "A graph captured on a green stream runs on the whole device.") {
  MpSet place(const Job& job, const MpSet& mps) override {
    return job.from_graph ? whole_device() : mps;
  }
};

struct DEFECT(isolation, graph_runs_where_it_is_launched, h100,
              "Every node of a graph runs on the partition of the stream that launches it.") {
  Partition graph_node_partition(const Partition& /*captured*/,
                                 const Partition& launched) override {
    return launched;
  }
};

struct DEFECT(isolation, replayed_graph_loses_its_partitions, h100,
              "From its third launch in a row, a graph runs on the whole device.") {
  GraphExec last = nullptr;
  int launches = 0;
  BEFORE(graph_launch) {
    launches = call.exec == last ? launches + 1 : 1;
    last = call.exec;
  }
  Partition graph_node_partition(const Partition& captured,
                                 const Partition& /*launched*/) override {
    return launches > 2 ? Partition{captured.device, 0, whole_device()} : captured;
  }
};

struct DEFECT(isolation, cooperative_launch_is_not_confined, h100,
              "A cooperative launch on a green stream runs on the whole device.") {
  MpSet place(const Job& job, const MpSet& mps) override {
    return job.launch.cooperative != 0 ? whole_device() : mps;
  }
};

struct DEFECT(isolation, cooperative_limit_is_the_devices, h100,
              "A cooperative grid too large for its partition is accepted, as an ordinary one.") {
  INSTEAD_OF(launch) {
    const Result result = call.make(api());
    if (result != kCooperativeLaunchTooLarge || owner_of(call.stream) == nullptr) return result;
    Launch ordinary = *call.kernel;
    ordinary.cooperative = 0;
    return api().launch(&ordinary, call.stream);
  }
};

struct DEFECT(isolation, cluster_launch_is_not_confined, h100,
              "A cluster launch on a green stream runs on the whole device.") {
  MpSet place(const Job& job, const MpSet& mps) override {
    return job.launch.cluster_size > 1 ? whole_device() : mps;
  }
};

struct DEFECT(isolation, advertised_cluster_is_the_devices, h100,
              "A green stream advertises the device's largest cluster, which it cannot launch.") {
  AFTER(max_cluster_size) { *call.size = static_cast<int32_t>(profile().max_cluster_size); }
};

// Neighbours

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
    if (green == nullptr) return;
    for (const Stream other : api().streams_outside(green)) {
      if (is_busy(other)) api().stream_synchronize(other);
    }
  }
  AFTER(stream_synchronize) { wait_outside(owner_of(call.stream)); }
  AFTER(green_synchronize) { wait_outside(call.green); }
  AFTER(context_synchronize) { wait_outside(current_green()); }
};

// After other operations

struct DEFECT(isolation, refused_cooperative_launch_lingers, h100,
              "A cooperative grid too large for its partition also fails the next synchronise.") {
  std::vector<Stream> spoilt;
  INSTEAD_OF(launch) {
    const Result result = call.make(api());
    if (result == kCooperativeLaunchTooLarge && owner_of(call.stream) != nullptr) {
      spoilt.push_back(call.stream);
    }
    return result;
  }
  INSTEAD_OF(stream_synchronize) {
    const Result result = call.make(api());
    return std::erase(spoilt, call.stream) > 0 ? kCooperativeLaunchTooLarge : result;
  }
};

struct DEFECT(isolation, mps_after_a_queue_resource_are_dropped, h100,
              "A descriptor that lists its work queues before its MPs gives the whole device.") {
  AFTER(generate_desc) {
    if (call.resources[0].type != kMpResource) {
      api().generate_desc(call.descriptor, call.resources, 1);
    }
  }
};

struct DEFECT(isolation, kernel_after_a_copy_is_not_confined, mp64,
              "On a green stream, the first kernel after a copy runs on the whole device.") {
  std::vector<Stream> copied;
  void note(Stream stream) {
    std::erase(copied, stream);
    copied.push_back(stream);
  }
  AFTER(copy_to_device) { note(call.stream); }
  AFTER(copy_to_host) { note(call.stream); }
  BEFORE(launch) {
    if (std::erase(copied, call.stream) > 0) tag(call);
  }
  MpSet place(const Job& job, const MpSet& mps) override {
    return is_tagged(job) ? whole_device() : mps;
  }
};

struct DEFECT(isolation, destroyed_streams_backlog_is_not_confined, h100,
              "The last kernel still queued on a destroyed stream runs on the whole device.") {
  // The scheduler sees no stream handles, so a kernel is known by its output.
  std::map<Stream, Address> last_outputs;
  Address abandoned = 0;
  BEFORE(launch) {
    if (call.kernel == nullptr) return;
    last_outputs[call.stream] = call.kernel->output;
    if (call.kernel->output == abandoned) abandoned = 0;
  }
  BEFORE(stream_destroy) {
    if (is_busy(call.stream)) abandoned = last_outputs[call.stream];
    last_outputs.erase(call.stream);
  }
  MpSet place(const Job& job, const MpSet& mps) override {
    return abandoned != 0 && job.launch.output == abandoned ? whole_device() : mps;
  }
};

struct DEFECT(isolation, stream_creation_waits_for_neighbours, h100,
              "Creating a green stream blocks until the other contexts' work is done.") {
  AFTER(green_stream_create) {
    for (const Stream other : api().streams_outside(call.green)) {
      if (is_busy(other)) api().stream_synchronize(other);
    }
  }
};

struct DEFECT(isolation, describing_waits_for_green_work, h100,
              "Making a descriptor waits for every green stream.") {
  BEFORE(generate_desc) {
    for (Stream stream : api().streams_outside(nullptr)) {
      if (is_busy(stream)) api().stream_synchronize(stream);
    }
  }
};

}  // namespace
}  // namespace greencts::reference
