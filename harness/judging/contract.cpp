#include "judging/contract.h"

#include <fmt/core.h>

#include <algorithm>

namespace greencts {
namespace {

Contract the_contract;

Support promised_if(bool fact) { return fact ? Support::promised : Support::absent; }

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

}  // namespace

std::uint32_t on_major(const Steps& steps, std::int32_t major) {
  const auto later = steps.upper_bound(major);
  return later == steps.begin() ? 0 : std::prev(later)->second;
}

const Contract& contract() { return the_contract; }
void use_contract(Contract chosen) { the_contract = std::move(chosen); }

Support Contract::support(Prerequisite need) const {
  const auto has_split_flag = [&](std::uint32_t flag) {
    return promised_if(std::count(split_flags.begin(), split_flags.end(), flag) != 0);
  };
  if (const auto* feature = std::get_if<Feature>(&need)) {
    return features.contains(*feature) ? features.at(*feature) : Support::optional;
  }
  switch (std::get<Needs>(need)) {
    case Needs::green_stream_create:
      return promised_if(has_green_stream_create);
    case Needs::split_flags:
      return promised_if(!split_flags.empty());
    case Needs::ignore_coscheduling:
      return has_split_flag(GCTS_SPLIT_IGNORE_COSCHEDULING);
    case Needs::max_cluster_split:
      return has_split_flag(GCTS_SPLIT_MAX_CLUSTER);
    case Needs::exclusive_mps:
      return promised_if(exclusive_mps);
    case Needs::shared_mps:
      return promised_if(!exclusive_mps);
    case Needs::queue_count_variable:
      return promised_if(!queue_count_variable.empty());
    default:
      return Support::optional;
  }
}

std::optional<Clause> Contract::clause(const Case& of) const {
  const auto found = entries.find(of.id());
  const Entry entry = found != entries.end() ? found->second : Entry{};
  const auto is_absent = [&](Prerequisite need) { return support(need) == Support::absent; };
  if (!entry.held || std::any_of(of.needs.begin(), of.needs.end(), is_absent)) return std::nullopt;
  const Level level = entry.level.value_or(of.level);
  if (entry.section.empty()) return Clause{level, "Not promised in " + document};
  const char* silence = level == Level::must ? "" : "Not promised; see ";
  return Clause{level, fmt::format("{}{}, {}", silence, entry.document, entry.section),
                entry.basis};
}

Codes Contract::listed_codes(const std::string& function) const {
  const auto found = codes.find(codes.contains(function) ? function : "*");
  return found != codes.end() ? found->second : Codes{};
}

Codes Contract::codes_for(Fault fault, const std::string& function, bool documented_only) const {
  Codes describing = codes_describing(fault);
  if (!documented_only) return describing;
  const Codes listed = listed_codes(function);
  Codes both = describing;
  std::erase_if(
      both, [&](gcts_code code) { return std::count(listed.begin(), listed.end(), code) == 0; });
  return both.empty() ? describing : both;
}

}  // namespace greencts
