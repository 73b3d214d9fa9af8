// What differs between the contracts, as data.
#pragma once

#include <string_view>
#include <vector>

#include "core/types.h"

namespace greencts::reference {

// The values are the core contract's.
struct Rules {
  const char* contract = "core";
  std::string_view vendor;  // Whose emulated driver can present the contract.
  int32_t driver_version = 0;
  std::vector<Call> absent;

  std::vector<uint32_t> create_flags{0};
  std::vector<uint32_t> green_stream_flags{0, kStreamNonBlocking};
  std::vector<uint32_t> split_flags{0};
  uint32_t known_group_flags = kGroupBackfill;

  bool reports_alignment = true;
  bool reports_group_flags = false;
  bool zero_divides_equally = false;    // A minimum of 0 makes as many groups as were asked for.
  bool several_resources = true;        // In one descriptor.
  bool equal_alignments = false;        // Of a descriptor's resources.
  bool zero_coscheduling_binds = true;  // It stands for the alignment, which then limits the size.
  bool backfill_needs_a_unit = true;    // Of co-scheduled MPs, in each group.
  bool knows_any_domain = false;
  bool queue_resources = false;
  bool exclusive_mps = false;
  uint32_t max_context_mps = UINT32_MAX;
  bool create_waits_for_device = false;
  bool green_streams_have_context = true;
  bool green_streams_never_block = false;  // Whatever their flags.
  bool orphans_can_be_destroyed = true;
  bool host_nodes_name_a_context = false;
  const char* queue_count_variable = nullptr;

  Result wrong_resource_type = kInvalidResourceType;
  Result unknown_context = kInvalidContext;
  Result destroyed_context = kInvalidContext;
  Result orphaned_stream = kInvalidContext;
};

const std::vector<Rules>& all_rules();

}  // namespace greencts::reference
