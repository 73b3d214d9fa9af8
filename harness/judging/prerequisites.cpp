#include "judging/prerequisites.h"

#include "driver/transcript.h"
#include "fixtures/device.h"
#include "fixtures/probe_check.h"
#include "judging/contract.h"

namespace greencts {
namespace {

// Some devices have none, on any stream.
bool has_memory_pools(bool promised) {
  const Stream plain = plain_stream();
  gcts_address memory = 0;
  const Result allocated = api::stream_allocate(&memory, 1, plain);
  if (allocated.ok()) api::stream_free(memory, plain);
  return allocated.missing ? promised : allocated.code != GCTS_NOT_SUPPORTED;
}

// Where the contract promises a feature this is true, so that a driver that lacks it fails.
bool has(Feature feature, bool promised) {
  if (!adapter_knows(feature)) return false;
  switch (feature) {
    // These five depend on the device, whatever the contract says.
    case Feature::cooperative_launch:
      return device().properties().cooperative_launch != 0;
    case Feature::clusters:
      return device().properties().cluster_launch != 0;
    case Feature::active_clusters:
      return device().properties().cluster_launch != 0 && (promised || is_offered(feature));
    case Feature::stream_ordered_memory:
      return has_memory_pools(promised);
    case Feature::locality_domains:
      return device().properties().domain_count > 0 && (promised || is_offered(feature));
    case Feature::current_context:
      return promised || (api::context_from_green.offered() && api::context_push.offered());
    case Feature::stream_events:
      return promised || (!contract().forbids_stream_events && api::stream_wait_event.offered());
    case Feature::graphs:
      return promised || api::capture_begin.offered();
    case Feature::work_queues:
      return promised || driver().make_queue_config != nullptr;
    default:
      return promised || is_offered(feature);
  }
}

bool has(Needs need, bool promised) {
  switch (need) {
    case Needs::two_devices:
      return device_count() >= 2;
    case Needs::two_domains:
      return device().properties().domain_count >= 2;
    case Needs::whole_device_context:
      return device().most_mps() == device().mp_count();
    case Needs::green_synchronize:
      return is_met(Feature::current_context) || is_met(Feature::explicit_queries);
    case Needs::primary_events:
      return is_met(is_met(Feature::current_context) ? Feature::context_events
                                                     : Feature::device_context);
    case Needs::primary_synchronize:
      return is_met(is_met(Feature::current_context) ? Feature::named_synchronize
                                                     : Feature::device_context);
    case Needs::global_timer:
      // A broken probe leaves this unknown, and makes the case inconclusive instead.
      return probe_check().global_timer || !probe_check().broken_mp_id.empty();
    default:
      return promised;
  }
}

}  // namespace

const char* need_name(Prerequisite need) {
  static constexpr std::array kNames{"2 devices",
                                     "2 locality domains",
                                     "a device that one context can hold",
                                     "a way to synchronise one context",
                                     "the primary context's record and wait",
                                     "a synchronise that names the primary context",
                                     "a global timer on the device",
                                     "a call that creates a green stream",
                                     "split flags",
                                     "the split flag that ignores co-scheduling",
                                     "the split flag for the largest clusters",
                                     "contexts that own their MPs",
                                     "contexts that may share MPs",
                                     "a variable that sets the device's connections"};
  static_assert(kNames.size() == static_cast<std::size_t>(Needs::queue_count_variable) + 1);
  if (const auto* feature = std::get_if<Feature>(&need)) {
    return table::kFeatures[static_cast<std::size_t>(*feature)].words;
  }
  return kNames.at(static_cast<std::size_t>(std::get<Needs>(need)));
}

bool is_met(Prerequisite need) {
  const transcript::Aside aside;
  const Support support = contract().support(need);
  return support != Support::absent &&
         std::visit([&](auto kind) { return has(kind, support == Support::promised); }, need);
}

}  // namespace greencts
