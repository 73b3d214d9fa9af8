#include "programs/work_legality.h"

#include <algorithm>

#include "judging/contract.h"

namespace greencts::programs {
namespace {

void check_source(const State& state, const Call& call) {
  const OutputState& source = state.outputs[call.source];
  const bool is_marker = call.kernel() == Probe::marker;
  require(source.is_uniform() && (is_marker || call.kernel() == Probe::none),
          "only markers and copies read, and only from markers, fills, copies and writes");
  require(is_marker || call.bytes <= source.bytes, "the copy is larger than its source");
  require(source.on_device != call.is("copy_to_device") || is_marker,
          "copy_to_device reads host memory, and the other copies read device memory");
  if (call.action() == Action::add_node) {
    return require(call.source == call.follows && state.graphs[source.graph].parent == kNone,
                   "a node reads only the node that it follows, and not in a body");
  }
  const StreamState& stream = state.streams[call[Sort::stream]];
  if (stream.capturing) {
    const std::vector<Node>& nodes = state.graphs[state.capture].nodes;
    const auto node = std::ranges::find(nodes, call.source, &Node::output);
    return require(node != nodes.end() && stream.node_tail[node - nodes.begin()],
                   "captured work reads only what its own capture wrote before it");
  }
  const auto is_skipped = [&](int work) { return state.works[work].skipped; };
  require(source.writers.any() && std::ranges::none_of(members(source.writers), is_skipped) &&
              includes(state.before(call[Sort::stream]) | state.done, source.writers),
          "nothing orders this work after the work that it reads");
  require(source.memory == kNone || state.memories[source.memory].alive, "its source was freed");
}

void check_target(const State& state, const Call& call) {
  const MemoryState& memory = state.memories[call.target];
  require(call.has(Sort::stream) && !state.is_captured(call), "a graph cannot use an allocation");
  require(!memory.written && call.bytes <= memory.bytes,
          "an allocation is written once, within its size");
  require(includes(state.before(call[Sort::stream]) | state.done, memory.users),
          "nothing orders this work after the allocation");
}

void check_work(const State& state, const Call& call) {
  const Probe probe = call.kernel();
  const bool in_graph = call.action() != Action::submit || state.is_captured(call);
  require((probe != Probe::gate && probe != Probe::multiply) ||
              (call.is("launch") && !in_graph && call.shape.empty()),
          "a gate or a multiply is a plain launch, outside any graph");
  require(call.shape != "largest_cluster" || (probe == Probe::survey && !in_graph),
          "the largest cluster is a survey, outside any graph");
  require(probe != Probe::marker || (call.shape.empty() && !call.is("launch_in_dimensions")),
          "a marker has one thread; a shape needs probe=slow or probe=survey");
  require(call.blocks == 0 || (probe == Probe::survey && call.shape.empty()),
          "`blocks` is for a plain survey");
  require(call.times == 1 || probe == Probe::marker, "only a marker can be repeated");
  require(!call.is("memory_fill") || call.bytes % 4 == 0, "memory_fill writes whole words");
  require(call.to != "host" || !call.form->verb.starts_with("copy"),
          "this copy writes device memory");
  require(!in_graph || !(call.is("stream_write_value") || call.is("launch_through_runtime")),
          "this call is not captured");
  // The size of such a grid must be known to fit.
  require(call.shape.empty() || !contract().exclusive_mps || state.place(call) != kPrimaryContext,
          "where contexts own their MPs, a shape needs a green stream");
  if (state.is_captured(call)) {
    require(state.graphs[state.capture].nodes.size() + 1 < Set{}.size(), "the graph is too large");
  }
  if (call.source != kNone) check_source(state, call);
  if (call.target != kNone) check_target(state, call);
}

void check_capture_end(const State& state, const Call& call) {
  require(call[Sort::stream] == state.capture_origin, "no capture began on this stream");
  const std::vector<Node>& nodes = state.graphs[state.capture].nodes;
  require(state.streams[state.capture_origin].node_tail.count() == nodes.size(),
          "every stream of the capture must join this one before it ends");
  require(std::ranges::count(nodes, kNone, &Node::output) < std::ssize(nodes),
          "the capture has no work");
}

void check_addition(const State& state, const Call& call) {
  const GraphState& graph = state.graphs[call[Sort::graph]];
  const GraphState& whole = graph.parent != kNone ? state.graphs[graph.parent] : graph;
  const std::size_t added = call.inner != kNone ? state.graphs[call.inner].nodes.size() : 1;
  require(whole.nodes.size() + added < Set{}.size(), "the graph is too large");
  require(call.named != kPrimaryContext, "leave `in` out for the current context");
  require(call.follows == kNone || state.outputs[call.follows].graph == call[Sort::graph],
          "`after` names a node that was added to the same graph");
  require(graph.parent == kNone ||
              (call.is("graph_add_kernel") && state.place(call) == graph.model.context),
          "a conditional's body holds only kernels of its own context");
  if (call.action() != Action::add_child) return;
  require(call.inner != kNone && call.inner != call[Sort::graph], "`child` names another graph");
  const GraphState& child = state.graphs[call.inner];
  require(!child.nodes.empty() && !child.has_conditional, "a child has work, and no conditional");
  for (const Node& node : child.nodes) {
    require(
        node.output == kNone || std::ranges::count(graph.nodes, node.output, &Node::output) == 0,
        "the graph already has this work");
  }
}

void check_node_set(const State& state, const Call& call) {
  const OutputState& node = state.outputs[call[Sort::output]];
  require(node.graph != kNone && node.probe != Probe::none && !node.is_read &&
              state.graphs[node.graph].parent == kNone,
          "only a built kernel node can be set, if nothing reads it and it is in no body");
  require(std::ranges::any_of(state.objects,
                              [&](const Object& object) {
                                return object.sort == Sort::graph && object.index == node.graph &&
                                       object.alive;
                              }),
          "its graph has been destroyed");
  require(call.named != kPrimaryContext, "leave `in` out for the current context");
}

// The parameters that a node gives out name no context, so it moves to the current one.
void check_write_back(const State& state, const Call& call) {
  check_node_set(state, call);
  const OutputState& node = state.outputs[call[Sort::output]];
  require(state.graphs[node.graph].nodes[node.node].context == state.current(call.thread),
          "the node's own context must be current");
}

void check_value_wait(const State& state, const Call& call) {
  const OutputState& value = state.outputs[call[Sort::output]];
  require(value.probe == Probe::marker && !value.is_repeated && value.writers.any() &&
              !state.works[members(value.writers)[0]].in_graph,
          "a stream waits only for the value of one marker, outside any graph");
}

void check_graph_copy(const State& state, const Call& call) {
  const GraphState& graph = state.graphs[call[Sort::graph]];
  require(!graph.nodes.empty() && graph.open_bodies == 0,
          "the graph or one of its bodies is empty");
  require(!graph.has_conditional || (call.is("graph_instantiate") && graph.uses == 0),
          "a graph with a conditional is instantiated once, and never cloned");
}

void check_update(const State& state, const Call& call) {
  const GraphState& exec = state.graphs[call[Sort::exec]];
  const GraphState& graph = state.graphs[call[Sort::graph]];
  require(
      exec.is_simple && graph.is_simple && graph.nodes.size() == 1 &&
          exec.is_captured == graph.is_captured &&
          exec.nodes[0].context == graph.nodes[0].context &&
          state.outputs[exec.nodes[0].output].probe == state.outputs[graph.nodes[0].output].probe,
      "an update replaces one kernel with one of the same probe, context and making");
}

}  // namespace

void check_work_action(const State& state, const Call& call) {
  using enum Action;
  switch (call.action()) {
    case submit:
      return check_work(state, call);
    case begin_capture:
      return require(!state.streams[call[Sort::stream]].is_blocking(),
                     "only a non-blocking stream is captured");
    case end_capture:
      return check_capture_end(state, call);
    case add_node:
      check_addition(state, call);
      return check_work(state, call);
    case add_child:
    case add_conditional:
      return check_addition(state, call);
    case set_node:
      check_node_set(state, call);
      return check_work(state, call);
    case write_back:
      return check_write_back(state, call);
    case await_value:
      return check_value_wait(state, call);
    case copy_graph:
      return check_graph_copy(state, call);
    case update:
      return check_update(state, call);
    case launch_graph:
      return require(
          state.works.size() + state.graphs[call[Sort::exec]].nodes.size() < Set{}.size(),
          "the program has too much work; a `finish` starts afresh");
    default:
      return;
  }
}

}  // namespace greencts::programs
