#include "programs/work_model.h"

#include <fmt/core.h>

#include <algorithm>

#include "programs/kinds.h"

namespace greencts::programs {
namespace {

// Never 0, which is unwritten, and with room for a chain of markers to add to it.
std::uint8_t byte_for(const State& state, const Call& call) {
  if (call.source != kNone) {
    return state.outputs[call.source].byte + (call.kernel() == Probe::marker ? 1 : 0);
  }
  const bool copies = call.form->verb.find("copy") != std::string_view::npos;
  return copies ? kSourceByte : 1 + call.made % 50;
}

void add_output(State& state, const Call& call) {
  OutputState output{.name = call.result, .kind = work_kind(state, call), .probe = call.kernel()};
  if (output.name.empty()) output.name = fmt::format("the work of line {}", call.line);
  output.bytes = std::ranges::count(call.form->options, "bytes") != 0 ? call.bytes : 4;
  output.byte = byte_for(state, call);
  if (output.probe == Probe::survey && call.blocks == 0 && output.kind == "kernel") {
    output.sized_for = state.place(call);
  }
  output.on_device = call.is("copy_to_device") || call.is("copy_on_device") ||
                     call.is("graph_add_copy") || (!call.to.empty() && call.to != "host");
  output.memory = call.target;
  output.is_repeated = call.times > 1;
  if (call.source != kNone) state.outputs[call.source].is_read = true;
  if (call.target != kNone) state.memories[call.target].written = true;
  state.bytes += output.bytes;
  state.outputs.push_back(std::move(output));
}

int append_work(State& state, const Call& call, WorkState work) {
  const int number = static_cast<int>(state.works.size());
  work.stream = call[Sort::stream];
  work.stream_kind = call.stream_kind;
  for (int other = 0; other < number; ++other) {
    if (!state.done[other] && !work.before[other]) state.works[other].crowded = work.crowded = true;
  }
  if (work.output != kNone) state.outputs[work.output].writers.set(number);
  state.unseen[number] = work.output == kNone || work.skipped || call.times > 1 ||
                         state.outputs[work.output].is_repeated ||
                         state.outputs[work.output].writers.count() > 1;
  state.works.push_back(std::move(work));
  return number;
}

void extend(State& state, const Call& call, const Set& tail) {
  StreamState& stream = state.streams[call[Sort::stream]];
  stream.tail = stream.last_work = tail;
  ContextState& context = state.contexts[stream.context];
  if (call.is("stream_allocate") || call.is("stream_free")) {
    // Neither need give the device anything to do, so a wait before one is still a bare wait.
    context.awaited |= tail;
    context.own.set(state.works.size() - 1);
  } else {
    context.own |= tail;
  }
}

void submit(State& state, const Call& call) {
  add_output(state, call);
  const OutputState& output = state.outputs.back();
  StreamState& stream = state.streams[call[Sort::stream]];
  if (stream.capturing) {
    GraphState& graph = state.graphs[state.capture];
    graph.is_simple &= graph.nodes.empty() && output.kind == "kernel" && call.times == 1;
    graph.nodes.push_back({call.made, stream.context, stream.node_tail, true,
                           state.streams[state.capture_origin].context});
    stream.node_tail.set(graph.nodes.size() - 1);
    return;
  }
  const int work =
      enqueue(state, call, {.output = call.made, .runs_in = stream.context, .kind = output.kind});
  if (output.probe == Probe::gate) state.closed.set(work);
  for (const int memory :
       {call.target, call.source != kNone ? state.outputs[call.source].memory : kNone}) {
    if (memory != kNone) state.memories[memory].users.set(work);
  }
}

void await_value(State& state, const Call& call) {
  const Set writer = state.outputs[call[Sort::output]].writers;
  StreamState& stream = state.streams[call[Sort::stream]];
  stream.tail |= writer | state.works[members(writer)[0]].before;
  enqueue(state, call, {});
}

void end_capture(State& state) {
  state.graphs[state.capture].kind = captured_kind(state);
  for (StreamState& stream : state.streams) {
    stream.capturing = false;
    stream.node_tail.reset();
  }
  for (EventState& event : state.events) {
    if (event.holds == EventState::Holds::nodes) event = {};
  }
  state.capture = state.capture_origin = kNone;
}

// The node that `after` names, with all that it follows.
Set edges_of(const State& state, const Call& call) {
  if (call.follows == kNone) return {};
  const OutputState& earlier = state.outputs[call.follows];
  const GraphState& graph = state.graphs[earlier.graph];
  const GraphState& whole = graph.parent != kNone ? state.graphs[graph.parent] : graph;
  return whole.nodes[earlier.node].after | only(earlier.node);
}

void add_node(State& state, const Call& call) {
  add_output(state, call);
  GraphState& graph = state.graphs[call[Sort::graph]];
  GraphState& whole = graph.parent != kNone ? state.graphs[graph.parent] : graph;
  if (graph.parent != kNone && graph.uses++ == 0) --whole.open_bodies;
  OutputState& output = state.outputs.back();
  output.graph = call[Sort::graph];
  output.node = static_cast<int>(whole.nodes.size());
  whole.is_simple &= whole.nodes.empty() && output.probe != Probe::none && call.times == 1;
  whole.nodes.push_back(
      {call.made, state.place(call), graph.model.after | edges_of(state, call), graph.model.runs});
  if (whole.kind != "built graph") return;
  if (output.probe == Probe::none && output.kind != "host function") {
    whole.kind = "built fill and copy";
  } else if (std::ssize(whole.nodes) + call.times > kWideGraph) {
    whole.kind = "wide graph";
  }
}

void add_child(State& state, const Call& call) {
  GraphState& graph = state.graphs[call[Sort::graph]];
  const Set edges = edges_of(state, call);
  const std::size_t first = graph.nodes.size();
  for (Node node : state.graphs[call.inner].nodes) {
    node.after = node.after << first | edges;
    graph.nodes.push_back(node);
  }
  graph.kind = "child graph";
  graph.is_simple = false;
}

void add_conditional(State& state, const Call& call) {
  GraphState& graph = state.graphs[call[Sort::graph]];
  graph.kind = "conditional graph";
  graph.has_conditional = true;
  graph.is_simple = false;
  ++graph.open_bodies;
  state.graphs.push_back(
      {.parent = call[Sort::graph],
       .model = {kNone, state.place(call), edges_of(state, call), call.condition != 0}});
}

void set_node(State& state, const Call& call) {
  add_output(state, call);
  OutputState& old = state.outputs[call[Sort::output]];
  OutputState& output = state.outputs.back();
  std::swap(output.graph, old.graph);
  std::swap(output.node, old.node);
  GraphState& graph = state.graphs[output.graph];
  graph.nodes[output.node].output = call.made;
  graph.nodes[output.node].context = state.place(call);
  graph.kind = "edited graph";
}

void copy_graph(State& state, const Call& call) {
  GraphState copy = state.graphs[call[Sort::graph]];
  copy.uses = 0;
  if (call.is("graph_clone")) {
    copy.kind = "cloned graph";
  } else {
    ++state.graphs[call[Sort::graph]].uses;
  }
  state.graphs.push_back(std::move(copy));
}

// The documents do not say where a capture runs if another context launches it, or where its fork
// to a plain stream does.
int place_of(const Node& node, int launched_in) {
  if (node.captured_in == kNone) return node.context;
  const bool left_for_plain = node.context == kPrimaryContext && node.captured_in != node.context;
  return node.captured_in == launched_in && !left_for_plain ? node.context : kNone;
}

void launch_graph(State& state, const Call& call) {
  GraphState& exec = state.graphs[call[Sort::exec]];
  if (state.is_idle()) {
    // The host clears these outputs, so that this launch can be told from the last.
    for (const Node& node : exec.nodes) {
      if (node.output == kNone || state.outputs[node.output].on_device) continue;
      state.outputs[node.output].writers.reset();
    }
  }
  const std::string kind = launched_kind(state, call);
  const Set before = state.before(call[Sort::stream]);
  const std::size_t first = state.works.size();
  Set tail = before;
  for (const Node& node : exec.nodes) {
    tail.set(append_work(state, call,
                         {.output = node.output,
                          .before = before | node.after << first,
                          .runs_in = place_of(node, state.place(call)),
                          .kind = kind,
                          .in_graph = true,
                          .skipped = !node.runs}));
  }
  extend(state, call, tail);
  exec.uses += call.times;
}

}  // namespace

int enqueue(State& state, const Call& call, WorkState work) {
  const Set before = work.before = state.before(call[Sort::stream]);
  const int number = append_work(state, call, std::move(work));
  extend(state, call, before | only(number));
  return number;
}

Set given_directly(const State& state, const Call& call) {
  Set given;
  for (const int work : members(state.covered(call) & ~state.done)) {
    const int stream = state.works[work].stream;
    given[work] = call.has(Sort::stream) ? stream == call[Sort::stream]
                                         : state.subject(call) == kPrimaryContext ||
                                               state.subject(call) == state.streams[stream].context;
  }
  return given;
}

void apply_work(State& state, const Call& call) {
  switch (call.action()) {
    case Action::submit:
      return submit(state, call);
    case Action::await_value:
      return await_value(state, call);
    case Action::begin_capture:
      state.capture = static_cast<int>(state.graphs.size());
      state.capture_origin = call[Sort::stream];
      state.streams[state.capture_origin].capturing = true;
      return state.graphs.push_back({.is_captured = true});
    case Action::end_capture:
      return end_capture(state);
    case Action::create_graph:
      return state.graphs.push_back({"built graph"});
    case Action::add_node:
      return add_node(state, call);
    case Action::add_child:
      return add_child(state, call);
    case Action::add_conditional:
      return add_conditional(state, call);
    case Action::set_node:
      return set_node(state, call);
    case Action::copy_graph:
      return copy_graph(state, call);
    case Action::update:
      state.graphs[call[Sort::exec]].nodes = state.graphs[call[Sort::graph]].nodes;
      state.graphs[call[Sort::exec]].kind = "updated graph";
      return;
    default:
      return launch_graph(state, call);
  }
}

}  // namespace greencts::programs
