#include "programs/legality.h"

#include <fmt/core.h>

#include <algorithm>

#include "fixtures/device.h"
#include "programs/model.h"
#include "programs/work_legality.h"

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
    default:
      return check_work_action(state, call);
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
