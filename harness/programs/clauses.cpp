#include "programs/clauses.h"

#include <algorithm>

#include "driver/api.h"
#include "fixtures/axes/axes.h"

namespace greencts::programs {
namespace {

constexpr const char* kAnyProgram = "lifecycle.random_legal_sequences";

// The cases that are about traits which no axis has, or for which an axis names none.
const std::map<std::string, const char*> kCases{
    {"ordering=stream record", "events.stream_record_covers_its_work"},
    {"ordering=stream wait", "events.stream_waits_for_a_context"},
    {"ordering=stream synchronise", "api.stream_query_and_synchronize"},
    {"ordering=stream query", "api.stream_query_and_synchronize"},
    {"ordering=context record", "events.record_covers_every_stream"},
    {"ordering=context wait", "events.wait_holds_every_stream"},
    {"ordering=context synchronise", "events.synchronize_waits_for_every_stream"},
    {"ordering=synchronise while current", "events.synchronize_waits_for_every_stream"},
    {"ordering=converted synchronise", "events.synchronize_waits_for_every_stream"},
    {"ordering=primary wait", "events.primary_wait_holds_green_contexts"},
    {"ordering=primary synchronise", "events.device_synchronize_covers_green_contexts"},
    {"ordering=device synchronise", "events.device_synchronize_covers_green_contexts"},
    {"ordering=implicit", "events.null_and_blocking_streams_take_turns"},
    {"ordering=wait passed on", "events.chain_through_an_idle_context"},
    {"ordering=second record", "events.second_record_replaces_the_first"},
    {"work=wait for the neighbour", "events.record_covers_borrowed_work"},
    {"work=graph", "isolation.graph_stays_in_its_partition"},
    {"work=borrowed graph", "events.record_covers_borrowed_work"},
    {"work=graph of several contexts", "isolation.graph_across_two_partitions"},
    {"work=cloned graph", "isolation.clone_keeps_each_nodes_context"},
    {"work=child graph", "isolation.child_graph_keeps_each_nodes_context"},
    {"work=updated graph", "isolation.update_from_another_stream"},
    {"work=conditional graph", "events.condition_decides_whether_a_body_runs"},
    {"work=edited graph", "isolation.setting_a_nodes_context_moves_it"},
    {"work=node of the current context", "isolation.unnamed_node_runs_in_the_current_context"},
    {"work=fill", "api.fill_on_a_green_stream"},
    {"work=copy", "api.copies_on_a_green_stream"},
    {"work=allocation", "api.fill_on_a_green_stream"},
    {"work=allocation under a context", "api.memory_under_a_green_context"},
    {"work=memory of several contexts", "lifecycle.memory_passes_between_contexts"},
    {"work=multiply", "api.quick_start"},
    {"work=largest cluster", "isolation.advertised_cluster_is_confined"},
    {"work=node written back", "isolation.write_back_before_the_first_run"},
    {"ordering=value wait", "events.value_wait_across_contexts"},
    {"ordering=null handle", "events.null_handle_synchronizes_the_current_context"},
    {"ordering=record beside a capture", "events.capture_elsewhere_is_no_conflict"},
    {"context=in a domain", "isolation.domains_share_no_mp"},
    {"context=with flags 0", "isolation.confined_with_create_flags_zero"},
    {"context=on owned MPs", "lifecycle.create_reports_that_mps_ran_out"},
    {"query=green_resource of the primary", "api.device_context_resource_is_whole_device"},
    {"query=green_device of the primary", "api.device_context_knows_its_device"},
    {"work=survey", "isolation.confined_to_its_mps"},
    {"work=survey of the primary", "isolation.plain_streams_keep_the_rest"},
    {"scale=repeats", "events.record_covers_any_amount"},
    {"stream=priority", "isolation.same_mps_at_every_priority"},
    {"thread=another", "isolation.same_mps_from_another_thread"},
    {"thread=with a context current", "isolation.same_mps_under_any_current_context"},
    {"history=context of another thread", "lifecycle.context_moves_between_threads"},
    {"history=context made under another", "isolation.context_made_under_another_has_its_own_mps"},
    {"history=twin contexts", "lifecycle.twins_outlive_each_other"},
    {"history=context destroyed", "lifecycle.streams_then_context"},
    {"history=context destroyed in flight", "lifecycle.destroy_while_busy"},
    {"history=stream destroyed", "lifecycle.streams_then_context"},
    {"history=stream destroyed in flight", "events.record_covers_destroyed_streams"},
    {"history=event destroyed in flight", "events.wait_outlives_its_event"},
    {"history=graph destroyed in flight", "lifecycle.destroy_while_busy"},
    {"history=event outlives its context", "lifecycle.event_outlives_its_context"},
    {"split=of a context", "isolation.nested_split_stays_inside_its_parent"},
    {"split=into all that fit", "api.split_meets_minimum"},
    {"query=green_resource", "api.green_resource_matches_descriptor"},
    {"query=context_resource", "api.converted_resource_is_partition"},
    {"query=context_resource of the primary", "api.primary_resource_is_whole_device"},
    {"query=green_device", "api.context_knows_its_device"},
    {"query=context_get_current", "api.converted_contexts_push_and_pop"},
    {"query=stream_resource", "api.green_stream_resource_is_partition"},
    {"query=stream_resource of the primary", "api.plain_stream_resource_is_whole_device"},
    {"query=stream_green", "api.stream_knows_its_context"},
    {"query=stream_green of the primary", "api.plain_stream_has_no_green_context"},
    {"query=stream_priority", "api.stream_keeps_its_priority"},
    {"query=stream_flags", "api.green_stream_is_non_blocking"},
    {"query=stream_flags of a blocking stream", "api.blocking_stream_stays_blocking"},
};

std::optional<Clause> weaker(const std::optional<Clause>& clause, const char* case_id) {
  if (!clause || case_id == nullptr) return clause;
  std::optional<Clause> other = contract().clause(case_named(case_id));
  if (!other || other->level == Level::observe) return std::nullopt;
  return other->level >= clause->level ? other : clause;
}

// A trait that no case is about has no source.
std::map<std::string, std::optional<Clause>> find_clauses() {
  const Clause unsourced{Level::must, ""};
  std::map<std::string, std::optional<Clause>> clauses;
  for (const Axis& axis : {contexts(), streams(), works(), orderings()}) {
    for (const Kind& kind : axis.kinds) {
      auto& clause = clauses[axis.name + "=" + kind.name];
      if (std::ranges::all_of(kind.needs, is_met)) clause = weaker(unsourced, kind.promised_by);
    }
  }
  for (const auto& [trait, case_id] : kCases) {
    auto& clause = clauses.try_emplace(trait, unsourced).first->second;
    clause = weaker(clause, case_id);
  }
  return clauses;
}

const auto& all_clauses() {
  static const auto kClauses = find_clauses();
  return kClauses;
}

}  // namespace

const std::optional<Clause>& clause_of(const std::string& trait) {
  static const std::optional<Clause> kUnknown;
  const auto found = all_clauses().find(trait);
  return found == all_clauses().end() ? kUnknown : found->second;
}

Clause clause_of(const Traits& traits) {
  std::optional<Clause> weakest;
  // The telling traits come last, so that their source stands among those of one level.
  for (const Traits& some : {traits, telling(traits)}) {
    for (const std::string& trait : some) {
      const Clause& clause = clause_of(trait).value();
      if (!clause.source.empty() && (!weakest || clause.level >= weakest->level)) weakest = clause;
    }
  }
  if (weakest) return *weakest;
  return contract().clause(case_named(kAnyProgram)).value_or(Clause{Level::should, ""});
}

std::vector<Traits> traits_below(Level level) {
  std::vector<Traits> lower;
  for (const auto& [trait, clause] : all_clauses()) {
    if (clause && clause->level > level) lower.push_back({trait});
  }
  return lower;
}

bool can_call(const table::Row& row) {
  static std::map<const table::Row*, bool> known;
  const auto [entry, is_new] = known.try_emplace(&row);
  if (!is_new) return entry->second;
  // An early driver lacks one core call, which must not cost it the others.
  entry->second =
      is_offered(table::entry_point(row)) && (row.feature == Feature::core || is_met(row.feature));
  return entry->second;
}

bool names_the_primary_as_green() {
  return !can_call(api::context_push.row()) && can_call(api::device_context.row());
}

}  // namespace greencts::programs
