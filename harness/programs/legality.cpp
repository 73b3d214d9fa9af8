#include "programs/legality.h"

#include <fmt/core.h>

#include <algorithm>

#include "fixtures/device.h"
#include "programs/model.h"

namespace greencts::programs {
namespace {

constexpr std::size_t kMostObjects = 400;
constexpr std::size_t kMostContexts = 40;
// Less than a driver's launch queue holds: a full one would make the host wait for a gate.
constexpr int kMostBacklog = 700;
constexpr int kMostBytes = 1 << 20;

bool may_wait_for_the_device(const Call& call) {
  using enum Action;
  const Action action = call.action();
  if (action == allocate) return !call.has(Sort::stream);
  if (action == destroy) return !call.has(Sort::stream) && !call.has(Sort::event);
  return action == synchronize || action == create_context ||
         (action >= create_graph && action <= update);
}

bool may_be_in_a_capture(const State& state, const Call& call) {
  using enum Action;
  const Action action = call.action();
  if (action == create_event) return true;
  if (call.is("green_record_event") && call[Sort::context] != kPrimaryContext) {
    return std::ranges::none_of(state.streams, [&](const StreamState& stream) {
      return stream.capturing && stream.context == call[Sort::context];
    });
  }
  if (!call.has(Sort::stream) || state.streams[call[Sort::stream]].is_blocking()) return false;
  return action == submit || action == record || action == wait || action == end_capture;
}

void check_general(const State& state, const Call& call) {
  require(state.objects.size() < kMostObjects && state.works.size() < Set{}.size() &&
              state.outputs.size() < Set{}.size() && state.backlog + call.times <= kMostBacklog &&
              state.bytes + call.bytes <= kMostBytes,
          "the program has too many objects, repeats or bytes; a `finish` starts afresh");
  require(state.closed.none() || !may_wait_for_the_device(call),
          "this call may wait for the device, so open every gate before it");
  require(
      state.capture == kNone || may_be_in_a_capture(state, call),
      "until the capture ends, only work, records and waits on non-blocking streams may follow");
  if (call.form->row == nullptr) return;
  if (!can_call(*call.form->row)) {
    throw Illegal{fmt::format("this driver or its contract has no {}", call.form->verb)};
  }
  const bool takes_green = call.form->verb.starts_with("green_");
  require(!takes_green || call[Sort::context] != kPrimaryContext ||
              (call.action() != Action::destroy && call.action() != Action::create_stream &&
               names_the_primary_as_green()),
          "this call takes a green context");
}

// Where contexts own their MPs, plain streams and a driver's own copies need some that are free.
bool leaves_a_free_group(const State& state, const std::vector<Part>& wanted) {
  for (int split = 0; split < std::ssize(state.splits); ++split) {
    if (state.splits[split].input != kPrimaryContext) continue;
    for (int index = 0; index < state.splits[split].groups; ++index) {
      const std::vector<Part> group{{split, index}};
      const auto is_apart = [&](const ContextState& other) {
        return !other.alive || other.parts.empty() || state.are_disjoint(group, other.parts);
      };
      if (state.are_disjoint(group, wanted) && std::ranges::all_of(state.contexts, is_apart)) {
        return true;
      }
    }
  }
  return false;
}

void check_context(const State& state, const Call& call) {
  require(state.contexts.size() < kMostContexts, "the program has too many contexts");
  if (call.parts.size() > 1) {
    require(call.parts[0].split == call.parts[1].split && call.parts[0] != call.parts[1] &&
                call.parts[0].index != kRest && call.parts[1].index != kRest,
            "only two different groups of one split can be joined");
  }
  require(call.queues != 0 || call.flags.empty() || call.flags == "none",
          "that flag needs `queues`");
  if (call.is_refused()) {
    const auto owns_them = [&](const ContextState& other) {
      return other.alive && other.parts == call.parts;
    };
    return require(contract().exclusive_mps && std::ranges::any_of(state.contexts, owns_them),
                   "name the new context; only a create over MPs that a context owns is refused");
  }
  if (!contract().exclusive_mps) return;
  require(state.is_idle(), "where contexts own their MPs, wait for all work before a create");
  for (const ContextState& other : state.contexts) {
    require(!other.alive || other.parts.empty() || state.are_disjoint(call.parts, other.parts),
            "a live context may own some of these MPs");
  }
  require(leaves_a_free_group(state, call.parts), "one group of the device must stay free");
}

void check_split(const Call& call) {
  if (call.is("split_in_domains")) {
    const gcts_properties& has = device().properties();
    require(call[Sort::context] == kPrimaryContext && call.domain < has.domain_count &&
                call.min <= has.domain_mps && call.min % 2 == 0,
            "this splits the device, for an even count that one of its domains is sure to have");
  }
  if (call.is("split_structured")) {
    require(call.groups != 0, "a structured split needs `groups`");
    require(call.unit % 2 == 0 && call.min % (call.flags.empty() ? call.unit : 2) == 0,
            "`unit` is even, and without backfill `min` is a multiple of it");
  }
  require(call.min % std::max<int>(1, static_cast<int>(contract().granularity)) == 0,
          "`min` must be a multiple of the contract's granularity");
}

bool uses_context(const State& state, const Object& object, int context) {
  if (!object.alive || object.sort == Sort::context || object.sort == Sort::split ||
      object.sort == Sort::output) {
    return false;
  }
  if (object.made_under == context) return true;
  if (object.sort == Sort::stream) return state.streams[object.index].context == context;
  if (object.sort != Sort::graph && object.sort != Sort::exec) return false;
  const GraphState& graph = state.graphs[object.index];
  return graph.model.context == context || std::ranges::any_of(graph.nodes, [&](const Node& node) {
           return node.context == context || node.captured_in == context;
         });
}

void check_context_destroy(const State& state, const Call& call) {
  const int context = call[Sort::context];
  require(state.find(call.operands[0]) >= state.objects.data() + state.kept,
          "a context that was kept lasts to the end");
  for (const std::vector<int>& stack : state.stacks) {
    require(std::ranges::count(stack, context) == 0, "the context is still on a thread's stack");
  }
  for (const Object& object : state.objects) {
    if (uses_context(state, object, context)) {
      throw Illegal{fmt::format("destroy {} before its context", object.name)};
    }
  }
  for (std::size_t work = 0; work < state.works.size(); ++work) {
    require(state.done[work] || !(state.unseen[work] || state.works[work].in_graph),
            "wait for graphs, repeats and allocations before destroying a context");
  }
}

void check_destroy(const State& state, const Call& call) {
  if (call.has(Sort::context)) return check_context_destroy(state, call);
  if (call.has(Sort::graph)) {
    require(state.graphs[call[Sort::graph]].parent == kNone, "a body ends with its graph");
  } else if (call.has(Sort::memory)) {
    const MemoryState& memory = state.memories[call[Sort::memory]];
    const bool in_order = call.has(Sort::stream);
    require(memory.ordered == in_order, "free memory in the way that it was allocated");
    require(
        includes(state.done | (in_order ? state.before(call[Sort::stream]) : Set{}), memory.users),
        "the free must follow all work that uses the memory");
  } else if (call.has(Sort::stream)) {
    const StreamState& stream = state.streams[call[Sort::stream]];
    require(!stream.is_default(), "a default stream cannot be destroyed");
    require(includes(state.done, stream.tail & state.unseen),
            "wait for repeats, relaunches and allocations before destroying their stream");
  }
}

void check_stack(const State& state, const Call& call) {
  const std::vector<int>& own = state.stacks[call.thread];
  if (call.action() == Action::pop) {
    return require(std::ssize(own) > call.times, "the thread has not pushed that many contexts");
  }
  for (const std::vector<int>& stack : state.stacks) {
    require(&stack == &own || call[Sort::context] == kPrimaryContext ||
                std::ranges::count(stack, call[Sort::context]) == 0,
            "a green context can be current to one thread at a time");
  }
}

void check_event_use(const State& state, const Call& call) {
  if (!call.has(Sort::event)) return;
  const EventState::Holds holds = state.events[call[Sort::event]].holds;
  require(holds != EventState::Holds::nothing, "the event holds no record");
  require(holds == EventState::Holds::nodes || !state.is_captured(call),
          "a capture can wait only for its own events");
}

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

void check_action(const State& state, const Call& call) {
  using enum Action;
  switch (call.action()) {
    case open:
      return require((state.outputs[call[Sort::output]].writers & state.closed).any(),
                     "that is no closed gate");
    case keep:
      return require(
          !state.has_kept && state.works.empty() && state.outputs.empty() &&
              state.stacks == State{}.stacks &&
              std::ranges::all_of(
                  state.objects, [](const Object& object) { return object.sort <= Sort::context; }),
          "`keep` comes once, after splits and contexts alone");
    case split:
      return check_split(call);
    case create_context:
      return check_context(state, call);
    case create_stream:
      return require(!call.has(Sort::context) || contract().has_green_stream_create,
                     "this contract has no green_stream_create");
    case destroy:
      return check_destroy(state, call);
    case query:
      return require(!call.has(Sort::stream) || !state.streams[call[Sort::stream]].is_default(),
                     "queries take a stream that the program made");
    case push:
    case pop:
    case set_current:
      return check_stack(state, call);
    case wait:
    case synchronize:
    case poll:
      return check_event_use(state, call);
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

}  // namespace

Traits review(const State& state, const Call& call) {
  if (call.action() == Action::finish) {
    require(state.capture == kNone, "a capture is still open");
    return {};
  }
  check_general(state, call);
  check_action(state, call);
  Traits traits = traits_of(state, call);
  for (const std::string& trait : traits) {
    if (!clause_of(trait)) {
      throw Illegal{fmt::format("this device or its contract promises nothing about {}", trait)};
    }
  }
  return traits;
}

Program read_program(const std::string& text) {
  Program program;
  Model model;
  const std::vector<Step> steps = parse_program(text);
  for (const Step& step : steps) {
    try {
      const Call& call = program.calls.emplace_back(model.state().resolve(step));
      program.traits.merge(review(model.state(), call));
      model.apply(call);
      require(&step != &steps.back() || model.state().capture == kNone, "a capture is still open");
    } catch (Illegal& illegal) {
      illegal.line = step.line;
      throw;
    }
  }
  return program;
}

}  // namespace greencts::programs
