#include "programs/kinds.h"

#include <fmt/core.h>

#include <algorithm>

namespace greencts::programs {

std::string group_kind(const State& state, const Call& split) {
  const ContextState& input = state.contexts[split[Sort::context]];
  if (input.parent != kNone && input.parent != kPrimaryContext) return "nested twice";
  if (input.kind == "remainder") return "nested in a remainder";
  if (input.kind != "primary") return "nested";
  if (!split.is("split_by_count")) return split.flags.empty() ? "structured" : "backfilled";
  if (split.flags.empty()) return "group";
  return split.flags == "max_cluster" ? "for the largest clusters" : "ignoring co-scheduling";
}

std::string context_kind(const State& state, const Call& create) {
  const SplitState& split = state.splits[create.parts[0].split];
  if (create.queues != 0) return "with its own queues";
  if (create.parts.size() > 1) return "joined groups";
  if (create.parts[0].index != kRest) return split.kind;
  return split.input == kPrimaryContext ? "remainder" : "nested remainder";
}

std::string stream_kind(const State& state, const Call& create) {
  if (create.flags == "blocking") return "blocking";
  if (create.priority != 0) return fmt::format("priority {}", create.priority);
  if (create.has(Sort::context)) return "made for it";
  if (state.stacks[create.thread].size() > kDeepStack) return "made deep in the stack";
  if (state.stack_was_deep) return "made after a pop";
  return state.stacks[create.thread].size() == 1 && state.subject(create) == kPrimaryContext
             ? "made for it"
             : "made under it";
}

std::string work_kind(const State& state, const Call& submit) {
  if (submit.target != kNone && state.memories[submit.target].ordered) {
    return "stream-ordered allocation";
  }
  if (submit.is("launch_through_runtime")) return "runtime launch";
  if (submit.is("launch_in_dimensions")) return fmt::format("{}D kernel", submit.dimensions);
  if (submit.shape == "shared") return "kernel with most shared memory";
  if (submit.shape == "largest_cluster") return "cluster kernel";
  if (!submit.shape.empty()) return submit.shape + " kernel";
  if (submit.kernel() != Probe::none) return "kernel";
  if (submit.is("host_function") || submit.is("graph_add_host")) return "host function";
  if (submit.is("stream_write_value")) return "value write";
  if (submit.is("memory_fill")) return "word fill";
  const std::string size = submit.bytes >= kLargeBytes ? "large " : "small ";
  if (submit.is("copy_to_device")) return size + "copy in";
  if (submit.is("copy_to_host")) return size + "copy out";
  return size + (submit.form->verb.find("fill") != std::string_view::npos ? "fill" : "device copy");
}

std::string captured_kind(const State& state) {
  const std::vector<Node>& nodes = state.graphs[state.capture].nodes;
  if (std::ranges::count(nodes, kNone, &Node::output) != 0) return "forked graph";
  const std::string& last = state.outputs[nodes.back().output].kind;
  if (last.ends_with("fill")) return "captured fill";
  if (last.find("copy") != std::string::npos) return "captured copy";
  if (last == "cooperative kernel" || last == "cluster kernel" || last == "host function") {
    return "captured " + last;
  }
  return "captured graph";
}

std::string launched_kind(const State& state, const Call& launch) {
  const GraphState& exec = state.graphs[launch[Sort::exec]];
  if (exec.kind != "captured graph") return exec.kind;
  const int home = exec.nodes[0].context;
  if (home == state.place(launch)) {
    return exec.uses + launch.times > 1 ? "replayed graph" : exec.kind;
  }
  return home == kPrimaryContext ? "graph of a plain stream" : "graph of the neighbour";
}

std::string ordering_kind(const State& state, const Call& call) {
  const Action action = call.action();
  const std::string does = action == Action::record ? " record"
                           : action == Action::wait ? " wait"
                           : action == Action::poll ? " query"
                                                    : " synchronise";
  if (call.has(Sort::stream)) return "stream" + does;
  const bool is_primary = state.subject(call) == kPrimaryContext;
  if (call.is("context_synchronize")) {
    return is_primary ? "device synchronise" : "synchronise while current";
  }
  if (!call.has(Sort::context)) return "";
  if (is_primary) return "primary" + does;
  return (call.form->verb.starts_with("green") ? "context" : "converted") + does;
}

}  // namespace greencts::programs
