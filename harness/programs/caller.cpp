#include "programs/caller.h"

#include <fmt/core.h>

#include "fixtures/device.h"
#include "fixtures/domains.h"

namespace greencts::programs {
namespace {

using table::Type;
using trace::word_of;

Sort sort_of(Type type) {
  switch (type) {
    case Type::stream:
      return Sort::stream;
    case Type::event:
      return Sort::event;
    case Type::graph:
      return Sort::graph;
    case Type::graph_exec:
      return Sort::exec;
    case Type::address:
      return Sort::memory;
    default:
      return Sort::nothing;
  }
}

std::uint32_t split_flags(const Call& call) {
  if (call.flags.empty()) return 0;
  return call.flags == "max_cluster" ? GCTS_SPLIT_MAX_CLUSTER : GCTS_SPLIT_IGNORE_COSCHEDULING;
}

}  // namespace

std::uint64_t& Caller::handle(Sort sort, int index) {
  std::vector<std::uint64_t>& all = handles_[static_cast<std::size_t>(sort)];
  // Room for every object at once, since a call may hold the address of one.
  all.resize(1024);
  return all.at(index);
}

std::uint32_t Caller::granted(int context) const {
  return context == kPrimaryContext ? device().mp_count() : granted_.at(context);
}

gcts_green Caller::green(int context) {
  std::uint64_t& word = handle(Sort::context, context);
  if (context == kPrimaryContext && word == 0) {
    set_up(api::device_context(reinterpret_cast<gcts_green*>(&word), device().index()));
  }
  return reinterpret_cast<gcts_green>(word);
}

gcts_context Caller::converted(int context) {
  if (context == kPrimaryContext) return (primary_ ? *primary_ : primary_.emplace()).as_context();
  gcts_context ordinary = nullptr;
  set_up(api::context_from_green(&ordinary, green(context)));
  return ordinary;
}

gcts_stream Caller::stream(const Call& call) {
  if (call.stream_kind == "null") return nullptr;
  if (call.stream_kind == "legacy") return default_streams()[1].handle;
  if (call.stream_kind == "per-thread") return per_thread_stream();
  return reinterpret_cast<gcts_stream>(handle(Sort::stream, call[Sort::stream]));
}

std::uint64_t Caller::word_for(const table::Parameter& parameter, const Call& call) {
  const Sort sort = sort_of(parameter.type);
  if (parameter.is_output()) {
    const bool is_named = sort != Sort::nothing && sort == call.form->result;
    return word_of(is_named ? &handle(sort, call.made) : &unused_);
  }
  switch (parameter.type) {
    case Type::green:
      return word_of(green(call[Sort::context]));
    case Type::context:
      return call.names_current() ? 0 : word_of(converted(call[Sort::context]));
    case Type::node:
      return word_of(buffer(call[Sort::output]).node);
    case Type::stream:
      return word_of(stream(call));
    case Type::size:
      return call.bytes;
    case Type::i32:
      return word_of(call.priority);
    case Type::flags:
      if (call.action() == Action::create_event) return GCTS_EVENT_NO_TIMING;
      if (call.has(Sort::context)) return contract().stream_flags;
      return call.flags == "blocking" ? 0 : GCTS_STREAM_NON_BLOCKING;
    default:
      return handle(sort, call[sort]);
  }
}

Result Caller::ask(const Call& call) {
  trace::Words words{};
  const auto parameters = call.form->row->parameters();
  for (std::size_t at = 0; at < parameters.size(); ++at) words[at] = word_for(parameters[at], call);
  return call_by_words(table::entry_point(*call.form->row), words);
}

Split Caller::split(const Call& call) {
  const std::uint32_t group_flags = call.flags == "backfill" ? GCTS_GROUP_BACKFILL : 0;
  if (call.is("split_in_domains")) {
    return try_domain_split({{static_cast<std::uint32_t>(call.domain),
                              static_cast<std::uint32_t>(call.min), group_flags}});
  }
  Resources input;
  const int context = call[Sort::context];
  set_up(context == kPrimaryContext
             ? api::device_resource(device().index(), input.get(), GCTS_RESOURCE_MP)
             : api::green_resource(green(context), input.get(), GCTS_RESOURCE_MP));
  const auto min = static_cast<std::uint32_t>(call.min);
  const auto groups = static_cast<std::uint32_t>(call.groups);
  if (min > granted(context)) {
    throw Unfit{fmt::format("there are only {} MPs to split", granted(context))};
  }
  if (call.is("split_by_count")) return try_split(input, min, {split_flags(call), groups});
  std::vector<gcts_group> requests(groups,
                                   {min, static_cast<std::uint32_t>(call.unit), 0, group_flags});
  return try_structured_split(input, requests);
}

Resources Caller::resources_of(const Call& call) const {
  Resources parts{0};
  for (const auto [split, index] : call.parts) {
    const Split& made = splits_.at(split);
    parts = parts + (index == kRest ? made.remainder : made.groups[index]);
  }
  return parts;
}

void Caller::check_fit(const Call& call) const {
  const Resources parts = resources_of(call);
  const std::uint32_t total = parts.mp_count(0) + parts.mp_count(1);
  if (total == 0) throw Unfit{"the split left no remainder"};
  if (total > device().most_mps()) throw Unfit{fmt::format("no context holds {} MPs", total)};
}

Result Caller::create_context(const Call& call) {
  Resources parts = resources_of(call);
  granted_[call.made] = parts.mp_count(0) + parts.mp_count(1);
  if (call.queues != 0) {
    const Resources queues = queue_config(
        call.queues, call.flags == "shared_queues" ? GCTS_QUEUES_SHARED : GCTS_QUEUES_BALANCED);
    parts = call.flags == "queues_first" ? queues + parts : parts + queues;
  }
  return api::green_create(reinterpret_cast<gcts_green*>(&handle(Sort::context, call.made)),
                           descriptor(parts), device().index(),
                           call.flags == "none" ? 0 : contract().create_flags);
}

void Caller::make(const Call& call, const State& after) {
  const Action action = call.action();
  if (action == Action::create_context) return set_up(create_context(call));
  if (action == Action::await_value) {
    const int output = call[Sort::output];
    return set_up(api::stream_wait_value(stream(call), buffer(output).address,
                                         0x0101'0101U * after.outputs[output].byte));
  }
  if (action == Action::submit || (action >= Action::add_node && action <= Action::set_node)) {
    return submit(call, after);
  }
  // A closing call may have to free what the program allocated in stream order.
  if (call.is("memory_free") && after.memories[call[Sort::memory]].ordered) {
    set_up(api::stream_free(handle(Sort::memory, call[Sort::memory]), arena_->stream()));
    return synchronize(arena_->stream());
  }
  for (int made = 0; made < call.times; ++made) set_up(ask(call));
}

}  // namespace greencts::programs
