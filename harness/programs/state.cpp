#include "programs/state.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <set>

namespace greencts::programs {
namespace {

int index_of(const State& state, std::string_view name, Sort sort) {
  if (sort == Sort::context && (name == "primary" || name == "device")) return kPrimaryContext;
  const Object* object = state.find(name);
  if (object == nullptr) throw Illegal{fmt::format("nothing is named '{:.40}'", name)};
  if (object->sort != sort) {
    throw Illegal{fmt::format("{} is {}, not {}", name, sort_name(object->sort), sort_name(sort))};
  }
  if (!object->alive) throw Illegal{fmt::format("{} has been destroyed", name)};
  return object->index;
}

Part part_named(const State& state, std::string_view name) {
  const std::size_t dot = name.find('.');
  require(dot != name.npos, "a part is written as SPLIT.0, SPLIT.1 and so on, or as SPLIT.rest");
  Part part{index_of(state, name.substr(0, dot), Sort::split), kRest};
  const std::string_view which = name.substr(dot + 1);
  if (which == "rest") return part;
  const auto [end, error] = std::from_chars(which.begin(), which.end(), part.index);
  require(error == std::errc{} && end == which.end() && part.index >= 0 &&
              part.index < std::max(state.splits[part.split].groups, 1),
          "the split has no such part; its `groups` says how many there are");
  return part;
}

void resolve_stream(const State& state, std::string_view name, Call& call) {
  const int current = state.current(call.thread);
  int& stream = call[Sort::stream];
  if (name == "per_thread") {
    require(current == kPrimaryContext, "a green context has no per-thread stream");
    stream = 1 + call.thread;
  } else if (name == "null" || name == "legacy") {
    stream = state.contexts[current].null_stream;
  } else {
    stream = index_of(state, name, Sort::stream);
  }
  call.stream_kind = name == "legacy" ? "legacy" : state.streams[stream].kind;
}

int next_index(const State& state, Sort sort) {
  const std::array<std::size_t, kSorts> sizes{0,
                                              state.splits.size(),
                                              0,
                                              state.contexts.size(),
                                              state.streams.size(),
                                              state.events.size(),
                                              state.outputs.size(),
                                              state.memories.size(),
                                              state.graphs.size(),
                                              state.graphs.size()};
  return static_cast<int>(sizes[static_cast<std::size_t>(sort)]);
}

// From the device down.
std::vector<std::vector<Part>> lineage(const State& state, const std::vector<Part>& parts) {
  if (parts.empty()) return {};
  auto line = lineage(state, state.contexts[state.splits[parts[0].split].input].parts);
  line.push_back(parts);
  return line;
}

}  // namespace

std::vector<int> members(const Set& set) {
  std::vector<int> all;
  for (std::size_t at = 0, count = set.count(); all.size() < count; ++at) {
    if (set[at]) all.push_back(static_cast<int>(at));
  }
  return all;
}

Probe Call::kernel() const {
  if (is("launch_through_runtime") || probe == "survey") return Probe::survey;
  if (std::ranges::count(form->options, "probe") == 0) return Probe::none;
  if (probe == "gate") return Probe::gate;
  if (probe == "multiply") return Probe::multiply;
  return probe == "slow" ? Probe::slow : Probe::marker;
}

State::State() {
  contexts.push_back({.kind = "primary", .null_stream = 0});
  streams.push_back({"null", kPrimaryContext});
  for (int thread = 0; thread < kThreads; ++thread) {
    streams.push_back({.kind = "per-thread", .context = kPrimaryContext, .thread = thread});
    stacks[thread] = {kPrimaryContext};
  }
}

const Object* State::find(std::string_view name) const {
  const auto found = std::ranges::find(objects, name, &Object::name);
  return found == objects.end() ? nullptr : &*found;
}

Call State::resolve(const Step& step) const {
  static constexpr std::array<std::string_view, 7> kBuiltIn{
      "current", "device", "primary", "host", "null", "per_thread", "legacy"};
  Call call{step};
  for (std::size_t at = 0; at < step.operands.size(); ++at) {
    const Sort sort = step.form->operands[at];
    if (sort == Sort::part) {
      call.parts.push_back(part_named(*this, step.operands[at]));
    } else if (step.is("context_synchronize_named") && step.names_current()) {
      call[sort] = current(step.thread);
    } else if (sort == Sort::stream) {
      resolve_stream(*this, step.operands[at], call);
    } else {
      call[sort] = index_of(*this, step.operands[at], sort);
    }
  }
  const auto optional = [&](const std::string& name, Sort sort) {
    return name.empty() ? kNone : index_of(*this, name, sort);
  };
  if (!step.with.empty()) call.parts.push_back(part_named(*this, step.with));
  if (step.to != "host" && step.to != "device") call.target = optional(step.to, Sort::memory);
  call.source = optional(step.from, Sort::output);
  call.named = optional(step.in, Sort::context);
  call.follows = optional(step.after, Sort::output);
  call.inner = optional(step.child, Sort::graph);
  if (!step.result.empty() &&
      (find(step.result) != nullptr || std::ranges::count(kBuiltIn, step.result) != 0)) {
    throw Illegal{fmt::format("the name {} is taken", step.result)};
  }
  call.made = call.action() == Action::end_capture ? capture : next_index(*this, step.form->result);
  return call;
}

int State::subject(const Call& call) const {
  return call.has(Sort::context) ? call[Sort::context] : current(call.thread);
}

int State::place(const Call& call) const {
  if (call.has(Sort::stream)) return streams[call[Sort::stream]].context;
  return call.named != kNone ? call.named : current(call.thread);
}

bool State::is_captured(const Call& call) const {
  return call.has(Sort::stream) && streams[call[Sort::stream]].capturing;
}

bool State::are_disjoint(const std::vector<Part>& left, const std::vector<Part>& right) const {
  const auto lefts = lineage(*this, left);
  const auto rights = lineage(*this, right);
  for (std::size_t depth = 0; depth < std::min(lefts.size(), rights.size()); ++depth) {
    const Part& one = lefts[depth][0];
    const Part& other = rights[depth][0];
    if (one.split != other.split) {
      const std::set domains{splits[one.split].domain, splits[other.split].domain};
      return one.index != kRest && other.index != kRest && domains.size() == 2 &&
             !domains.contains(kNone);
    }
    if (std::ranges::find_first_of(lefts[depth], rights[depth]) == lefts[depth].end()) return true;
  }
  return false;
}

Set State::implicit(int stream) const {
  const StreamState& own = streams[stream];
  if (!own.is_blocking()) return {};
  if (own.kind != "null") return streams[contexts[own.context].null_stream].last_work;
  Set all;
  for (const StreamState& other : streams) {
    if (other.context == own.context && other.is_blocking() && other.alive) all |= other.last_work;
  }
  return all;
}

Set State::before(int stream) const {
  return streams[stream].tail | contexts[streams[stream].context].floor | implicit(stream);
}

Set State::covered(const Call& call) const {
  if (call.has(Sort::stream)) return streams[call[Sort::stream]].tail;
  if (call.action() != Action::record && call.has(Sort::event)) {
    return events[call[Sort::event]].covered;
  }
  Set all;
  for (const int index : scope(subject(call))) all |= contexts[index].own | contexts[index].awaited;
  // A record passes on its own context's waits. No document makes the host wait for them.
  if (call.action() != Action::record) return all;
  for (const auto& [ordering, awaited] : contexts[subject(call)].waits) {
    if (subject(call) == kPrimaryContext || ordering != "primary wait") all |= awaited;
  }
  return all;
}

std::vector<int> State::scope(int context) const {
  if (context != kPrimaryContext) return {context};
  std::vector<int> all;
  for (int index = 0; index < std::ssize(contexts); ++index) {
    if (contexts[index].alive) all.push_back(index);
  }
  return all;
}

}  // namespace greencts::programs
