#include "programs/traits.h"

#include <algorithm>

#include "judging/contract.h"
#include "programs/kinds.h"

namespace greencts::programs {
namespace {

const Traits kSimplest{"context=group",
                       "context=primary",
                       "stream=made for it",
                       "stream=made under it",
                       "work=kernel",
                       "work=captured graph",
                       "work=built graph",
                       "work=small fill",
                       "work=word fill",
                       "work=small copy in",
                       "work=small copy out",
                       "work=small device copy",
                       "work=graph of a plain stream",
                       "work=graph of the neighbour"};

// Each of these has a case of its own for the primary context.
const Traits kAskedOfThePrimary{"query=green_resource", "query=green_device",
                                "query=context_resource", "query=stream_resource",
                                "query=stream_green"};

// A kind comes with the simpler ones that it is a form of, so that shrinking only removes traits.
void add_context(const std::string& kind, Traits& traits) {
  traits.insert("context=" + kind);
  if (kind.starts_with("nested")) traits.insert("context=nested");
  if (kind == "backfilled") traits.insert("context=structured");
}

void add_stream(const std::string& kind, Traits& traits) {
  traits.insert("stream=" + kind);
  if (kind.starts_with("priority")) traits.insert("stream=priority");
  if (kind == "legacy") traits.insert("stream=null");
}

void add_work(const State& state, const Call& call, Traits& traits) {
  const std::string kind = work_kind(state, call);
  traits.insert("work=" + kind);
  if (call.form->verb.find("fill") != std::string_view::npos) traits.insert("work=fill");
  if (call.form->verb.find("copy") != std::string_view::npos) traits.insert("work=copy");
  if (call.kernel() == Probe::multiply) traits.insert("work=multiply");
  if (call.shape == "largest_cluster") traits.insert("work=largest cluster");
  if (call.source != kNone && state.outputs[call.source].memory != kNone) {
    const int writer = members(state.outputs[call.source].writers)[0];
    if (state.works[writer].runs_in != state.place(call))
      traits.insert("work=memory of several contexts");
  }
  if (kind == "3D kernel") traits.insert("work=2D kernel");
  if (call.kernel() == Probe::survey) {
    traits.insert(state.place(call) == kPrimaryContext ? "work=survey of the primary"
                                                       : "work=survey");
  }
  if (state.is_captured(call)) traits.insert("work=graph");
}

void add_implicit(const State& state, const Call& call, Traits& traits) {
  const int stream = call[Sort::stream];
  const Set anyway = state.done | state.streams[stream].tail;
  if (!includes(anyway, state.implicit(stream))) traits.insert("ordering=implicit");
}

void add_launch(const State& state, const Call& call, Traits& traits) {
  traits.insert({"work=graph", "work=" + launched_kind(state, call)});
  std::set<int> contexts;
  for (const Node& node : state.graphs[call[Sort::exec]].nodes) {
    if (node.output != kNone) contexts.insert(node.context);
    if (node.captured_in != kNone) contexts.insert(node.captured_in);
  }
  if (contexts.size() > 1) traits.insert("work=graph of several contexts");
  if (contexts != std::set{state.place(call)}) traits.insert("work=borrowed graph");
}

void add_ordering(const State& state, const Call& call, Traits& traits) {
  const std::string kind = ordering_kind(state, call);
  if (kind.empty()) return;
  if (state.is_captured(call) ||
      (call.action() == Action::wait &&
       state.events[call[Sort::event]].holds == EventState::Holds::nodes)) {
    traits.insert("work=forked graph");
    return;
  }
  traits.insert("ordering=" + kind);
  if (call.names_current()) traits.insert("ordering=null handle");
  if (state.capture != kNone) traits.insert("ordering=record beside a capture");
  if (call.action() == Action::wait) return;
  if (call.action() == Action::record &&
      state.events[call[Sort::event]].holds != EventState::Holds::nothing) {
    traits.insert("ordering=second record");
  }
  if (call.has(Sort::stream)) return;
  Set own = state.done;
  Set awaited;
  for (const int context : state.scope(state.subject(call))) {
    own |= state.contexts[context].own;
    awaited |= state.contexts[context].awaited;
  }
  if (!includes(own, awaited)) traits.insert("work=wait for the neighbour");
  if (!includes(own | awaited, state.covered(call))) traits.insert("ordering=wait passed on");
}

void add_context_end(const State& state, int context, Traits& traits) {
  traits.insert("history=context destroyed");
  if (!includes(state.done, state.contexts[context].own)) {
    traits.insert("history=context destroyed in flight");
  }
  for (const Object& object : state.objects) {
    if (!object.alive) continue;
    if (object.sort == Sort::event && state.events[object.index].context == context) {
      traits.insert("history=event outlives its context");
    }
    if (object.sort == Sort::context && state.contexts[object.index].parent == context) {
      traits.insert("context=nested in a destroyed parent");
    }
  }
}

void add_destruction(const State& state, const Call& call, Traits& traits) {
  if (call.has(Sort::context)) return add_context_end(state, call[Sort::context], traits);
  if (call.has(Sort::exec) && !state.is_idle()) traits.insert("history=graph destroyed in flight");
  if (call.has(Sort::event) && !includes(state.done, state.events[call[Sort::event]].covered)) {
    traits.insert("history=event destroyed in flight");
  }
  if (!call.is("stream_destroy")) return;
  traits.insert("history=stream destroyed");
  if (!includes(state.done, state.covered(call))) {
    traits.insert("history=stream destroyed in flight");
  }
}

void add_creation(const State& state, const Call& call, Traits& traits) {
  if (call.is_refused()) return add_context("on owned MPs", traits);
  add_context(context_kind(state, call), traits);
  if (call.parts.size() > 1) add_context("joined groups", traits);
  if (call.flags == "none") add_context("with flags 0", traits);
  const SplitState& split = state.splits[call.parts[0].split];
  add_context(split.kind, traits);
  if (call.parts[0].index == kRest) add_context("remainder", traits);
  if (state.current(call.thread) != kPrimaryContext) {
    traits.insert("history=context made under another");
  }
  // Where contexts own their MPs, a parent has to go before its parts can be used.
  if (!state.contexts[split.input].alive && !contract().exclusive_mps) {
    add_context("nested in a destroyed parent", traits);
  }
  for (const ContextState& other : state.contexts) {
    if (other.alive && std::ranges::find_first_of(other.parts, call.parts) != other.parts.end()) {
      traits.insert("history=twin contexts");
    }
  }
}

void add_query(const State& state, const Call& call, Traits& traits) {
  std::string trait = "query=" + std::string{call.form->verb};
  const int context = call.has(Sort::stream) ? state.place(call) : call[Sort::context];
  if (context == kPrimaryContext && kAskedOfThePrimary.contains(trait)) {
    trait += " of the primary";
  }
  if (call.is("stream_flags") && call.stream_kind == "blocking") trait += " of a blocking stream";
  traits.insert(trait);
}

void add_circumstances(const State& state, const Call& call, Traits& traits) {
  const bool is_of_a_context = call.action() == Action::create_context || call.is("green_destroy");
  if (call.thread != 0) traits.insert("thread=another");
  if (call.thread != 0 && is_of_a_context) traits.insert("history=context of another thread");
  if (call.times > 1) traits.insert("scale=repeats");
  if (call.has(Sort::stream)) add_stream(call.stream_kind, traits);
  if (call.action() >= Action::add_node && call.action() <= Action::set_node &&
      call.action() != Action::add_child && call.named == kNone &&
      state.current(call.thread) != kPrimaryContext) {
    traits.insert("work=node of the current context");
  }
}

}  // namespace

Traits traits_of(const State& state, const Call& call) {
  using enum Action;
  Traits traits;
  add_circumstances(state, call, traits);
  switch (call.action()) {
    case split:
      add_context(group_kind(state, call), traits);
      if (!call.is("split_by_count")) add_context("structured", traits);
      if (call.is("split_in_domains")) add_context("in a domain", traits);
      if (call.flags == "max_cluster") add_context("for the largest clusters", traits);
      if (call.flags == "ignore_coscheduling") add_context("ignoring co-scheduling", traits);
      if (call[Sort::context] != kPrimaryContext) traits.insert("split=of a context");
      if (call.is("split_by_count") && call.groups == 0) traits.insert("split=into all that fit");
      break;
    case create_context:
      add_creation(state, call, traits);
      break;
    case create_stream:
      add_stream(stream_kind(state, call), traits);
      if (call.priority != 0) add_stream("priority " + std::to_string(call.priority), traits);
      break;
    case allocate:
      traits.insert(call.has(Sort::stream) ? "work=stream-ordered allocation" : "work=allocation");
      if (call.has(Sort::stream)) {
        add_implicit(state, call, traits);
      } else if (state.current(call.thread) != kPrimaryContext) {
        traits.insert("work=allocation under a context");
      }
      break;
    case destroy:
      add_destruction(state, call, traits);
      if (call.is("stream_free")) add_implicit(state, call, traits);
      break;
    case query:
      add_query(state, call, traits);
      break;
    case push:
    case set_current:
      if (call[Sort::context] != kPrimaryContext) traits.insert("thread=with a context current");
      break;
    case record:
    case wait:
    case synchronize:
    case poll:
      add_ordering(state, call, traits);
      break;
    case submit:
      add_work(state, call, traits);
      add_implicit(state, call, traits);
      break;
    case begin_capture:
      traits.insert({"work=graph", "work=captured graph"});
      break;
    case add_node:
      traits.insert({"work=graph", "work=built graph"});
      add_work(state, call, traits);
      break;
    case set_node:
      traits.insert("work=edited graph");
      if (call.named == kNone) traits.insert("work=node of the current context");
      add_work(state, call, traits);
      break;
    case write_back:
      traits.insert("work=node written back");
      break;
    case await_value:
      traits.insert("ordering=value wait");
      add_implicit(state, call, traits);
      break;
    case add_child:
      traits.insert("work=child graph");
      break;
    case add_conditional:
      traits.insert("work=conditional graph");
      break;
    case copy_graph:
      if (call.is("graph_clone")) traits.insert("work=cloned graph");
      break;
    case update:
      traits.insert("work=updated graph");
      break;
    case launch_graph:
      add_launch(state, call, traits);
      add_implicit(state, call, traits);
      break;
    default:
      break;
  }
  return traits;
}

Traits telling(const Traits& traits) {
  Traits kept = traits;
  std::erase_if(kept, [](const std::string& trait) {
    return kSimplest.contains(trait) || trait.starts_with("stream=priority -");
  });
  return kept;
}

}  // namespace greencts::programs
