#include "judging/contract.h"

#include <algorithm>
#include <map>

namespace greencts {
namespace {

Contract nvidia_contract(const char* name, Contracts id, const char* document) {
  const bool detaches = (id & nvidia_since_13_1) != 0;
  return {
      .name = name,
      .id = id,
      .document = document,
      .create_flags = id == runtime ? 0U : unsigned{GCTS_GREEN_DEFAULT_STREAM},
      .has_green_stream_create = id != cuda_12_4,
      .has_split_flags = id != cuda_12_4,
      .names_capture_conflict = id != cuda_12_4,
      .equal_alignments = (id & nvidia_since_13_1) != 0,
      .least_minimum = 0,
      .orphan_stream_codes = {detaches ? GCTS_STREAM_DETACHED : GCTS_CONTEXT_IS_DESTROYED},
      .destroys_orphans = detaches,
      .queue_count_variable = "CUDA_DEVICE_MAX_CONNECTIONS",
      .extra_mps_variable = "CUDA_MPS_ACTIVE_THREAD_PERCENTAGE",
  };
}

Codes codes_describing(Fault fault) {
  switch (fault) {
    case Fault::bad_value:
      return {GCTS_INVALID_VALUE};
    case Fault::bad_device:
      return {GCTS_INVALID_DEVICE, GCTS_INVALID_VALUE};
    case Fault::bad_context:
      return {GCTS_INVALID_CONTEXT, GCTS_INVALID_VALUE, GCTS_INVALID_HANDLE};
    case Fault::dead_context:
      return {GCTS_INVALID_CONTEXT, GCTS_CONTEXT_IS_DESTROYED};
    case Fault::bad_handle:
      return {GCTS_INVALID_HANDLE, GCTS_INVALID_VALUE};
    case Fault::bad_type:
      return {GCTS_INVALID_RESOURCE_TYPE, GCTS_INVALID_VALUE};
    case Fault::bad_configuration:
      return {GCTS_INVALID_RESOURCE_CONFIGURATION, GCTS_INVALID_VALUE};
    case Fault::bad_resource:
      return {GCTS_INVALID_RESOURCE_TYPE, GCTS_INVALID_RESOURCE_CONFIGURATION, GCTS_INVALID_VALUE};
    case Fault::too_many_mps:
      return {GCTS_INVALID_RESOURCE_CONFIGURATION, GCTS_INVALID_VALUE, GCTS_OUT_OF_MEMORY};
    case Fault::exhausted:
      return {GCTS_OUT_OF_MEMORY};
  }
  return {};
}

// The codes that the documents list for a function, less those that describe no Fault.
Codes documented_codes(Contracts id, std::string_view function) {
  constexpr gcts_code kValue = GCTS_INVALID_VALUE, kDevice = GCTS_INVALID_DEVICE,
                      kContext = GCTS_INVALID_CONTEXT, kDestroyed = GCTS_CONTEXT_IS_DESTROYED,
                      kHandle = GCTS_INVALID_HANDLE, kType = GCTS_INVALID_RESOURCE_TYPE,
                      kConfiguration = GCTS_INVALID_RESOURCE_CONFIGURATION,
                      kMemory = GCTS_OUT_OF_MEMORY;
  struct Listed {
    Codes driver;
    Codes runtime;
  };
  static const std::map<std::string_view, Listed> kNvidia{
      {"device_resource", {{kValue, kDevice, kType}, {kValue, kDevice, kType}}},
      {"green_resource", {{kValue, kContext, kType}, {kValue}}},
      {"context_resource", {{kValue, kContext, kType}, {}}},
      {"stream_resource", {{kValue, kHandle, kType}, {kValue, kHandle, kType, kContext}}},
      {"split_by_count",
       {{kValue, kDevice, kType, kConfiguration}, {kValue, kType, kConfiguration}}},
      {"split_structured",
       {{kValue, kDevice, kType, kConfiguration}, {kValue, kType, kConfiguration}}},
      {"generate_desc",
       {{kValue, kType, kConfiguration}, {kValue, kType, kConfiguration, kMemory}}},
      {"green_create", {{kValue, kDevice, kMemory}, {kValue, kDevice, kMemory}}},
      {"green_destroy", {{kContext, kDestroyed}, {kValue}}},
      {"green_id", {{kValue, kContext, kDestroyed}, {kValue}}},
      {"green_device", {{}, {kValue}}},
      {"green_synchronize", {{}, {kValue, kContext}}},
      {"green_stream_create", {{kValue, kContext, kMemory}, {kValue, kMemory}}},
      {"green_record_event", {{kContext, kHandle}, {kValue, kHandle}}},
      {"green_wait_event", {{kContext, kHandle}, {kValue, kHandle}}},
      {"stream_green", {{kContext, kHandle}, {}}},
      {"context_from_green", {{kValue, kContext}, {}}},
  };
  // The guide's table has no code for a type or a handle, but the vendor's header has both.
  if (id == musa) return {kValue, kDevice, kContext, kConfiguration, kMemory, kType, kHandle};
  const auto listed = kNvidia.find(function);
  if (id == core || listed == kNvidia.end()) return {};
  return id == runtime ? listed->second.runtime : listed->second.driver;
}

}  // namespace

std::span<const Contract> all_contracts() {
  static const std::vector<Contract> kContracts{
      {.name = "core", .id = core, .document = "GreenCTS core contract"},
      {.name = "musa-5.1",
       .id = musa,
       .document = "MUSA Programming Guide 5.1, Green Context",
       // The guide passes 0, but programs that are known to work pass this.
       .create_flags = GCTS_GREEN_DEFAULT_STREAM,
       .exclusive_mps = true,
       .max_context_mps = 64,
       .granularity = 2},
      nvidia_contract("cuda-12.4", cuda_12_4, "cuda.h 12.4"),
      nvidia_contract("cuda-12.6", cuda_12_6, "cuda.h 12.6"),
      nvidia_contract("cuda-13.0", cuda_13_0, "cuda.h 13.0"),
      nvidia_contract("cuda-13.1", cuda_13_1, "cuda.h 13.1"),
      nvidia_contract("cuda-runtime-13.1", runtime, "cuda_runtime_api.h 13.1"),
  };
  return kContracts;
}

const Contract* find_contract(std::string_view name) {
  for (const Contract& each : all_contracts()) {
    if (name == each.name) return &each;
  }
  return nullptr;
}

Codes Contract::codes_for(Fault fault, std::string_view function, bool documented_only) const {
  Codes describing = codes_describing(fault);
  if (!documented_only) return describing;
  const Codes listed = documented_codes(id, function);
  Codes both = describing;
  std::erase_if(
      both, [&](gcts_code code) { return std::count(listed.begin(), listed.end(), code) == 0; });
  return both.empty() ? describing : both;
}

std::vector<Expectation> Contract::expectations() const {
  const bool is_musa = id == musa;
  const char* const destroyed = id == runtime ? "undefined behaviour"
                                : id == core  ? "an error"
                                : is_musa     ? "INVALID_CONTEXT"
                                              : "CONTEXT_IS_DESTROYED";
  const char* const yes_if_musa = is_musa ? "yes" : "no";
  const char* const orphan = is_musa || id == core           ? "an error"
                             : (id & nvidia_since_13_1) != 0 ? "STREAM_DETACHED"
                                                             : "CONTEXT_IS_DESTROYED";
  return {
      {"Smallest partition", is_musa ? "2" : "set by the device", id != core,
       "api.split_granularity", "smallest group"},
      {"Granularity", is_musa ? "2" : "set by the device", id != core, "api.split_granularity",
       "granularity"},
      {"A context owns its MPs", yes_if_musa, is_musa, "isolation.live_contexts_share_no_mp",
       "second context is refused"},
      {"Plain streams keep off a partition", yes_if_musa, is_musa,
       "isolation.plain_streams_keep_out", "plain stream keeps out"},
      {"Create accepts flags 0", (id & cuda) != 0 ? "no" : "yes", true, "api.zero_create_flags",
       "accepted"},
      {"A destroyed context gives", destroyed, is_musa || id == runtime,
       "lifecycle.destroyed_context_is_refused", "resource query"},
      {"An orphaned stream gives", orphan, (id & (nvidia_since_13_0 | musa)) != 0,
       "lifecycle.orphaned_stream_is_refused", "query"},
      {"Stream events work on green streams", is_musa ? "no" : "yes", id != core,
       "events.stream_events_on_green_streams", "accepted"},
  };
}

}  // namespace greencts
