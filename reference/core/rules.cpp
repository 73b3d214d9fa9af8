#include "core/rules.h"

namespace greencts::reference {
namespace {

constexpr std::array kContextCalls{Call::context_resource,    Call::context_from_green,
                                   Call::primary_retain,      Call::primary_release,
                                   Call::primary_active,      Call::context_get_current,
                                   Call::context_set_current, Call::context_push,
                                   Call::context_pop,         Call::context_device,
                                   Call::stream_context,      Call::context_record_event,
                                   Call::context_wait_event,  Call::context_synchronize_named,
                                   Call::context_id,          Call::stream_contexts,
                                   Call::runtime_call};

Rules core() {
  Rules rules;
  rules.absent = {kContextCalls.begin(), kContextCalls.end()};
  rules.absent.insert(rules.absent.end(), {Call::split_structured, Call::split_in_domains});
  return rules;
}

Rules musa_5_1() {
  Rules rules{.contract = "musa-5.1", .vendor = "musa", .driver_version = 50100};
  rules.absent = {Call::split_structured,   Call::split_in_domains,  Call::green_id,
                  Call::green_device,       Call::green_synchronize, Call::device_context,
                  Call::launch_from_device, Call::first_use};
  rules.create_flags = {0, kGreenDefaultStream};
  rules.reports_alignment = false;
  rules.zero_divides_equally = true;
  rules.exclusive_mps = true;
  rules.max_context_mps = 64;
  rules.orphans_can_be_destroyed = false;
  rules.wrong_resource_type = kInvalidValue;
  return rules;
}

Rules cuda_12_4() {
  Rules rules{.contract = "cuda-12.4", .vendor = "cuda", .driver_version = 12040};
  rules.absent = {Call::green_stream_create,
                  Call::green_id,
                  Call::green_device,
                  Call::green_synchronize,
                  Call::split_structured,
                  Call::stream_resource,
                  Call::split_in_domains,
                  Call::device_context,
                  Call::context_record_event,
                  Call::context_wait_event,
                  Call::context_synchronize_named,
                  Call::stream_contexts};
  rules.create_flags = {kGreenDefaultStream};
  rules.green_stream_flags = {kStreamNonBlocking};
  rules.reports_alignment = false;
  rules.several_resources = false;
  rules.create_waits_for_device = true;
  rules.green_streams_have_context = false;
  rules.orphans_can_be_destroyed = false;
  rules.queue_count_variable = "CUDA_DEVICE_MAX_CONNECTIONS";
  rules.destroyed_context = kContextIsDestroyed;
  rules.orphaned_stream = kContextIsDestroyed;
  return rules;
}

Rules successor(Rules rules, const char* contract, int32_t version,
                std::initializer_list<Call> added) {
  rules.contract = contract;
  rules.driver_version = version;
  for (const Call call : added) std::erase(rules.absent, call);
  return rules;
}

Rules cuda_12_6() {
  Rules rules = successor(cuda_12_4(), "cuda-12.6", 12060,
                          {Call::green_stream_create, Call::context_record_event,
                           Call::context_wait_event, Call::stream_contexts});
  rules.split_flags = {0, kSplitIgnoreCoscheduling, kSplitMaxCluster};
  rules.several_resources = true;
  return rules;
}

Rules cuda_13_0() {
  Rules rules = successor(cuda_12_6(), "cuda-13.0", 13000,
                          {Call::green_id, Call::green_device, Call::green_synchronize,
                           Call::context_synchronize_named});
  rules.reports_alignment = true;
  rules.green_streams_have_context = true;
  return rules;
}

Rules cuda_13_1() {
  Rules rules =
      successor(cuda_13_0(), "cuda-13.1", 13010, {Call::split_structured, Call::stream_resource});
  rules.reports_group_flags = true;
  rules.equal_alignments = true;
  rules.queue_resources = true;
  rules.orphans_can_be_destroyed = true;
  rules.orphaned_stream = kStreamDetached;
  return rules;
}

Rules cuda_13_3() {
  Rules rules = successor(cuda_13_1(), "cuda-13.3", 13030, {});
  rules.create_flags = {0, kGreenDefaultStream};
  return rules;
}

Rules cuda_13_4() {
  Rules rules = successor(cuda_13_3(), "cuda-13.4", 13040, {Call::split_in_domains});
  rules.known_group_flags |= kGroupInDomain;
  rules.zero_coscheduling_binds = false;
  rules.backfill_needs_a_unit = false;
  rules.host_nodes_name_a_context = true;
  return rules;
}

Rules cuda_13_5() {
  Rules rules = successor(cuda_13_4(), "cuda-13.5", 13050, {});
  rules.known_group_flags |= kGroupSupplemental;
  rules.knows_any_domain = true;
  return rules;
}

// The runtime splits as its driver does, and hides the current context.
Rules runtime_over(Rules rules, const char* contract) {
  rules.contract = contract;
  rules.vendor = {};
  rules.absent.insert(rules.absent.end(), kContextCalls.begin(), kContextCalls.end());
  rules.absent.insert(rules.absent.end(),
                      {Call::stream_green, Call::stream_write_value, Call::stream_wait_value,
                       Call::kernel_node_get, Call::kernel_node_write_back});
  std::erase(rules.absent, Call::device_context);
  rules.create_flags = {0};
  rules.green_stream_flags = {0, kStreamNonBlocking};
  rules.green_streams_never_block = true;
  rules.unknown_context = kInvalidValue;
  return rules;
}

}  // namespace

const std::vector<Rules>& all_rules() {
  static const std::vector<Rules> rules{core(),
                                        musa_5_1(),
                                        cuda_12_4(),
                                        cuda_12_6(),
                                        cuda_13_0(),
                                        cuda_13_1(),
                                        cuda_13_3(),
                                        cuda_13_4(),
                                        cuda_13_5(),
                                        runtime_over(cuda_13_1(), "cuda-runtime-13.1"),
                                        runtime_over(cuda_13_4(), "cuda-runtime-13.4"),
                                        runtime_over(cuda_13_5(), "cuda-runtime-13.5")};
  return rules;
}

}  // namespace greencts::reference
