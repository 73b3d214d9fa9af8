#include "programs/model.h"

#include <algorithm>
#include <utility>

#include "programs/kinds.h"
#include "programs/work_model.h"

namespace greencts::programs {
namespace {

void create_context(State& state, const Call& call) {
  state.contexts.push_back({.kind = context_kind(state, call),
                            .parts = call.parts,
                            .parent = state.splits[call.parts[0].split].input,
                            .null_stream = static_cast<int>(state.streams.size())});
  state.streams.push_back({"null", call.made});
}

void destroy(State& state, const Call& call) {
  const Sort sort = call.form->operands[0];
  const int index = call[sort];
  for (Object& object : state.objects) {
    const bool is_its_body = object.sort == Sort::graph && sort == Sort::graph &&
                             state.graphs[object.index].parent == index;
    if ((object.sort == sort && object.index == index) || is_its_body) object.alive = false;
  }
  if (sort == Sort::stream) state.streams[index].alive = false;
  if (sort == Sort::memory) state.memories[index].alive = false;
  if (call.is("stream_free")) enqueue(state, call, {});
  if (sort != Sort::context) return;
  state.contexts[index].alive = state.streams[state.contexts[index].null_stream].alive = false;
  for (ContextState& child : state.contexts) {
    if (child.parent == index && child.kind == "nested") {
      child.kind = "nested in a destroyed parent";
    }
  }
}

void record(State& state, const Call& call) {
  EventState& event = state.events[call[Sort::event]];
  if (state.is_captured(call)) {
    event = {EventState::Holds::nodes, state.streams[call[Sort::stream]].node_tail};
    return;
  }
  event = {EventState::Holds::work, state.covered(call), given_directly(state, call),
           call.has(Sort::stream) ? state.place(call) : state.subject(call),
           ordering_kind(state, call)};
}

void wait(State& state, const Call& call) {
  const EventState& event = state.events[call[Sort::event]];
  if (!call.has(Sort::stream)) {
    for (const int index : state.scope(state.subject(call))) {
      state.contexts[index].floor |= event.covered;
      state.contexts[index].waits[ordering_kind(state, call)] |= event.covered;
    }
    return;
  }
  StreamState& stream = state.streams[call[Sort::stream]];
  if (event.holds == EventState::Holds::work) {
    stream.tail |= event.covered;
    stream.awaited |= event.covered;
    state.contexts[stream.context].awaited |= event.covered;
    return;
  }
  stream.node_tail |= event.covered;
  if (std::exchange(stream.capturing, true)) return;
  // A node for the fork, so that the capture cannot end until this stream has joined it again.
  std::vector<Node>& nodes = state.graphs[state.capture].nodes;
  nodes.push_back({.after = stream.node_tail});
  stream.node_tail.set(nodes.size() - 1);
}

void move_stack(State& state, const Call& call) {
  std::vector<int>& stack = state.stacks[call.thread];
  if (call.action() == Action::set_current) stack.back() = call[Sort::context];
  if (call.action() == Action::push) stack.insert(stack.end(), call.times, call[Sort::context]);
  if (call.action() == Action::pop) stack.resize(stack.size() - call.times);
  state.stack_was_deep |= stack.size() > kDeepStack;
}

void change(State& state, const Call& call) {
  using enum Action;
  switch (call.action()) {
    case open:
      state.closed &= ~state.outputs[call[Sort::output]].writers;
      break;
    case split:
      state.splits.push_back({call[Sort::context], call.groups, group_kind(state, call),
                              call.is("split_in_domains") ? call.domain : kNone});
      break;
    case Action::create_context:
      if (!call.is_refused()) programs::create_context(state, call);
      break;
    case create_stream:
      state.streams.push_back({stream_kind(state, call), state.subject(call), call.priority});
      state.stack_was_deep = false;
      break;
    case create_event:
      state.events.emplace_back();
      break;
    case allocate:
      state.memories.push_back({call.bytes, call.has(Sort::stream)});
      if (call.has(Sort::stream)) state.memories.back().users = only(enqueue(state, call, {}));
      break;
    case Action::destroy:
      programs::destroy(state, call);
      break;
    case push:
    case pop:
    case set_current:
      move_stack(state, call);
      break;
    case Action::record:
      programs::record(state, call);
      break;
    case Action::wait:
      programs::wait(state, call);
      break;
    case synchronize:
    case poll:
      // Beside a closed gate, even other work may be late, so a poll need not see its end.
      if (state.closed.none()) state.done |= state.covered(call);
      break;
    case query:
    case write_back:
    case keep:
    case finish:
      break;
    default:
      apply_work(state, call);
  }
}

Call closing(std::string_view verb, int line, Sort sort = Sort::nothing, int index = kNone,
             int thread = 0) {
  Call call{{.form = form_of(verb), .line = line, .thread = thread}};
  call[sort] = index;
  return call;
}

void flatten_stacks(const State& state, int line, std::vector<Call>& calls) {
  for (int thread = 0; thread < kThreads; ++thread) {
    const std::vector<int>& stack = state.stacks[thread];
    if (stack.size() > 1) {
      calls.push_back(closing("context_pop", line, Sort::nothing, kNone, thread));
      calls.back().times = static_cast<int>(stack.size()) - 1;
    }
    if (stack[0] != kPrimaryContext) {
      calls.push_back(closing("context_set_current", line, Sort::context, kPrimaryContext, thread));
    }
  }
}

void drain_streams(const State& state, int line, std::vector<Call>& calls) {
  for (int index = 0; index < std::ssize(state.streams); ++index) {
    const StreamState& stream = state.streams[index];
    if (!stream.alive || includes(state.done, stream.tail)) continue;
    const bool needs_its_context = stream.is_default() && stream.context != kPrimaryContext;
    if (needs_its_context) {
      calls.push_back(closing("context_push", line, Sort::context, stream.context));
    }
    calls.push_back(closing("stream_synchronize", line, Sort::stream, index, stream.thread));
    calls.back().stream_kind = stream.kind;
    if (needs_its_context) calls.push_back(closing("context_pop", line));
  }
}

}  // namespace

void Model::apply(const Call& call) {
  if (call.action() == Action::finish) {
    state_ = kept_;
    return;
  }
  const int current = state_.current(call.thread);
  change(state_, call);
  state_.backlog += call.times - 1;
  if (!call.result.empty()) {
    state_.objects.push_back({call.result, call.form->result, call.made, current});
  }
  if (call.action() != Action::keep) return;
  state_.kept = state_.objects.size();
  state_.has_kept = true;
  kept_ = state_;
}

std::vector<Call> Model::closing_calls(int line, bool all) const {
  static constexpr std::array<std::pair<Sort, std::string_view>, 6> kEnds{
      {{Sort::exec, "graph_exec_destroy"},
       {Sort::graph, "graph_destroy"},
       {Sort::event, "event_destroy"},
       {Sort::memory, "memory_free"},
       {Sort::stream, "stream_destroy"},
       {Sort::context, "green_destroy"}}};
  std::vector<Call> calls;
  for (const int gate : members(state_.closed)) {
    calls.push_back(closing("open", line, Sort::output, state_.works[gate].output));
  }
  flatten_stacks(state_, line, calls);
  drain_streams(state_, line, calls);
  for (const auto& [sort, verb] : kEnds) {
    for (std::size_t at = state_.objects.size(); at-- > (all ? 0 : state_.kept);) {
      const Object& object = state_.objects[at];
      if (object.sort != sort || !object.alive) continue;
      if (sort == Sort::graph && state_.graphs[object.index].parent != kNone) continue;
      calls.push_back(closing(verb, line, sort, object.index));
    }
  }
  return calls;
}

void Model::settle() {
  for (std::size_t work = 0; work < state_.works.size(); ++work) state_.done.set(work);
}

}  // namespace greencts::programs
