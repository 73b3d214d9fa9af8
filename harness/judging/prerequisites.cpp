#include "judging/prerequisites.h"

#include "fixtures/device.h"
#include "fixtures/probe_check.h"

namespace greencts {

namespace {

bool promised_by(Contracts contracts) { return (contract().id & contracts) != 0; }

// Not found by splitting, or a driver that splits badly would excuse itself from cases.
std::uint32_t smallest_group() {
  if (const std::uint32_t stated = device().resource().info().min_partition) return stated;
  if (!promised_by(nvidia)) return kFewestMps;
  return device().properties().major >= 9 ? 8 : 4;
}

// Some devices have none, on any stream.
bool has_memory_pools() {
  const Stream plain = plain_stream();
  gcts_address memory = 0;
  const Result allocated = api::stream_allocate(&memory, 1, plain);
  if (allocated.ok()) api::stream_free(memory, plain);
  return allocated.missing ? promised_by(nvidia) : allocated.code != GCTS_NOT_SUPPORTED;
}

}  // namespace

const char* need_name(Needs need) {
  static constexpr std::array kNames{"2 devices",
                                     "MPs for 4 partitions",
                                     "a device that one context can hold",
                                     "current contexts",
                                     "a context's own device query and synchronise",
                                     "a way to synchronise one context",
                                     "stream events on green streams",
                                     "stream priorities and their queries",
                                     "the query for a stream's green context",
                                     "the query for a stream's resource",
                                     "host functions",
                                     "stream-ordered allocation",
                                     "graphs",
                                     "cooperative launch",
                                     "clusters",
                                     "a global timer on the device",
                                     "the vendor's runtime"};
  static_assert(kNames.size() == static_cast<std::size_t>(Needs::runtime_launch) + 1);
  return kNames.at(static_cast<std::size_t>(need));
}

// Where the contract promises a feature this is true, so that a driver that lacks it fails.
bool is_met(Needs need) {
  const gcts_properties& properties = device().properties();
  switch (need) {
    case Needs::two_devices:
      return device_count() >= 2;
    case Needs::four_partitions:
      // On NVIDIA's devices some MPs belong to no group.
      return device().mp_count() >= (promised_by(nvidia) ? 5 : 4) * smallest_group();
    case Needs::whole_device_context:
      return device().most_mps() == device().mp_count();
    case Needs::current_context:
      return promised_by(cuda) ||
             (api::context_from_green.offered() && api::context_push.offered());
    case Needs::explicit_queries:
      return promised_by(runtime) ||
             (api::green_device.offered() && api::green_synchronize.offered());
    case Needs::green_synchronize:
      return is_met(Needs::current_context) || is_met(Needs::explicit_queries);
    case Needs::stream_events:
      return promised_by(nvidia) || (!promised_by(musa) && api::stream_wait_event.offered());
    case Needs::stream_queries:
      return promised_by(nvidia) || (api::priority_range.offered() &&
                                     api::stream_priority.offered() && api::stream_flags.offered());
    case Needs::stream_owner:
      return promised_by(cuda | musa) || api::stream_green.offered();
    case Needs::stream_resource:
      return promised_by(nvidia_since_13_1 | musa) || api::stream_resource.offered();
    case Needs::host_functions:
      return promised_by(nvidia) || api::host_function.offered();
    case Needs::stream_ordered_memory:
      return has_memory_pools();
    case Needs::graphs:
      return promised_by(nvidia) || api::capture_begin.offered();
    case Needs::cooperative_launch:
      return properties.cooperative_launch != 0;
    case Needs::clusters:
      return properties.cluster_launch != 0;
    case Needs::global_timer:
      // A broken probe leaves this unknown, and makes the case inconclusive instead.
      return probe_check().global_timer || !probe_check().broken_mp_id.empty();
    case Needs::runtime_launch:
      return api::launch_through_runtime.offered();
  }
  return false;
}

}  // namespace greencts
