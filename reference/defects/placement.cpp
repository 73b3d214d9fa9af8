// Defects in where a context's work runs.
#include "defects/defect.h"

namespace greencts::reference {
namespace {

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

}  // namespace
}  // namespace greencts::reference
