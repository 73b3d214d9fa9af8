// What a case may need of the contract, the driver or the device.
#pragma once

#include <greencts/table.h>

#include <variant>

namespace greencts {

// A contract promises each of these, leaves it optional, or does without it.
using table::Feature;

enum class Needs {
  // Of the device or the adapter.
  two_devices,
  two_domains,
  whole_device_context,
  green_synchronize,
  primary_events,
  primary_synchronize,
  global_timer,
  // Of the contract's facts.
  green_stream_create,
  split_flags,
  ignore_coscheduling,
  max_cluster_split,
  exclusive_mps,
  shared_mps,
  queue_count_variable,
};

using Prerequisite = std::variant<Feature, Needs>;

// Such as "2 devices".
const char* need_name(Prerequisite need);

// Whether the contract promises it or the driver offers it.
bool is_met(Prerequisite need);

}  // namespace greencts
