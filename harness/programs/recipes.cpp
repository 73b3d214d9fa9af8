// Contexts, streams and orderings.
#include "programs/recipes.h"

#include <algorithm>

#include "fixtures/device.h"
#include "programs/kinds.h"

namespace greencts::programs {
namespace {

int even(std::uint32_t count) { return static_cast<int>(std::max(kFewestMps, count / 2 * 2)); }

bool is_default(const std::string& stream) {
  return stream == "null" || stream == "legacy" || stream == "per_thread";
}

}  // namespace

std::vector<std::string> Recipes::nested_contexts(const std::string& kind) {
  const bool in_remainder = kind == "nested in a remainder";
  int size = even(device().most_mps() * 3 / 8 + 1);
  std::string split = draft_.make("p", fmt::format("split_by_count device min={} groups=2",
                                                   in_remainder ? even(size / 3) : size));
  for (int depth = kind == "nested twice" ? 2 : 1; depth > 0; --depth) {
    const std::string parent =
        draft_.make("c", fmt::format("green_create {}.{}", split, in_remainder ? "rest" : "0"));
    size = even(size / 2);
    split = draft_.make("p", fmt::format("split_by_count {} min={} groups=1", parent, size));
    if (contract().exclusive_mps || kind == "nested in a destroyed parent") {
      draft_.add("green_destroy {}", parent);
    }
  }
  std::vector<std::string> made{draft_.make("c", fmt::format("green_create {}.0", split)),
                                draft_.make("c", fmt::format("green_create {}.rest", split))};
  if (kind == "nested remainder") std::swap(made[0], made[1]);
  return made;
}

std::vector<std::string> Recipes::contexts_in_domains(bool backfills) {
  std::vector<std::string> made;
  const int size = even(1 + dice_.below(std::max(device().properties().domain_mps, 1)));
  for (int domain = 0; domain < 2; ++domain) {
    const std::string split =
        draft_.make("p", fmt::format("split_in_domains device min={} domain={}{}", size, domain,
                                     backfills ? " flags=backfill" : ""));
    made.push_back(draft_.make("c", fmt::format("green_create {}.0", split)));
  }
  return made;
}

std::vector<std::string> Recipes::contexts(const std::string& kind) {
  if (kind.starts_with("nested")) return nested_contexts(kind);
  if ((kind == "structured" || kind == "backfilled") && dice_.one_in(2)) {
    std::vector<std::string> made = contexts_in_domains(kind == "backfilled");
    if (!made[0].empty()) return made;
  }
  const int small = even(dice_.one_in(4) ? kFewestMps : device().small_count());
  const int groups = device().surely_has_groups(4) ? 4 : 2;
  std::string call = fmt::format("split_by_count device min={} groups={}", small, groups);
  if (kind == "remainder") {
    call = fmt::format("split_by_count device min={} groups={}", even(device().small_count()),
                       std::max(contract().exclusive_mps ? 2U : 1U,
                                device().groups_before_rest(device().small_count())));
  }
  if (kind == "ignoring co-scheduling") call += " flags=ignore_coscheduling";
  if (kind == "for the largest clusters") call += " flags=max_cluster";
  if (kind == "structured") call = fmt::format("split_structured device min={} groups=4", small);
  if (kind == "backfilled") {
    call = fmt::format("split_structured device min={} groups=4 unit=4 flags=backfill",
                       small / 4 * 4 + 6);
  }
  const std::string split = draft_.make("p", call);
  std::string own = fmt::format("{}.{}", split, dice_.one_in(2) ? 1 : groups - 1);
  if (kind == "remainder") own = split + ".rest";
  if (kind == "joined groups") own = fmt::format("{0}.3 with={0}.1", split);
  if (kind == "with its own queues") {
    if (groups == 4 && dice_.one_in(3)) own = fmt::format("{0}.3 with={0}.1", split);
    own +=
        " queues=4" + dice_.pick<std::string>({"", " flags=queues_first", " flags=shared_queues"});
  }
  std::vector<std::string> made{
      kind == "primary" ? "primary" : draft_.make("c", "green_create " + own),
      draft_.make("c", fmt::format("green_create {}.0", split))};
  if (dice_.one_in(3)) {
    made.push_back(draft_.make(
        "c", fmt::format("green_create {}.2{}", split, dice_.one_in(3) ? " flags=none" : "")));
  }
  return made;
}

void Recipes::with_current(const std::string& context, const std::function<void()>& lines) {
  const State& state = draft_.state();
  const Object* named = state.find(context);
  if (state.current(draft_.thread) == (named != nullptr ? named->index : kPrimaryContext)) {
    return lines();
  }
  if (!draft_.add("context_push {}", context)) return;
  lines();
  draft_.add("context_pop");
}

Lane Recipes::lane(const std::string& context, const std::string& kind) {
  if (kind == "null" || kind == "legacy") return {context, kind};
  if (kind == "per-thread") return {"primary", "per_thread"};
  std::string options = kind == "blocking" ? " flags=blocking" : "";
  if (kind.starts_with("priority")) options = " priority=" + kind.substr(kind.find('-'));
  Lane made{context};
  if (kind == "made for it" || kind.starts_with("priority")) {
    made.stream = draft_.make("s", "green_stream_create " + context + options);
    if (!made.stream.empty()) return made;
  }
  const std::size_t depth = kDeepStack + 2;
  with_current(context, [&] {
    const bool buries = (kind == "made deep in the stack" || kind == "made after a pop") &&
                        draft_.add("context_push {} times={}", context, depth);
    if (buries && kind == "made after a pop") draft_.add("context_pop times={}", depth);
    made.stream = draft_.make("s", "stream_create" + options);
    if (buries && kind != "made after a pop") draft_.add("context_pop times={}", depth);
  });
  return made;
}

void Recipes::enter(const Lane& lane) {
  if (!is_default(lane.stream)) return;
  const Object* named = draft_.state().find(lane.context);
  if (draft_.state().current(draft_.thread) ==
      (named != nullptr ? named->index : kPrimaryContext)) {
    return;
  }
  draft_.add("{} {}", dice_.one_in(4) ? "context_set_current" : "context_push", lane.context);
}

void Recipes::order(const std::string& kind, const Lane& lane, const std::string& event) {
  const std::string who = kind.substr(0, kind.find(' '));
  const std::string context = who == "primary" || who == "device" ? "primary" : lane.context;
  const bool as_green = who == "context" || (who == "primary" && names_the_primary_as_green());
  const char* family = as_green ? "green" : "context";
  if (who == "stream") {
    enter(lane);
    if (kind == "stream record") draft_.add("event_record {} {}", event, lane.stream);
    if (kind == "stream wait") draft_.add("stream_wait_event {} {}", lane.stream, event);
    if (kind == "stream query") draft_.add("stream_query {}", lane.stream);
    if (kind == "stream synchronise") draft_.add("stream_synchronize {}", lane.stream);
  } else if (who == "implicit") {
    // A context's null stream and its blocking streams wait for each other.
    const bool is_null = lane.stream == "null" || lane.stream == "legacy";
    const Lane other = this->lane(lane.context, is_null ? "blocking" : "null");
    if (kind == "implicit wait") order("stream wait", other, event);
    enter(other);
    draft_.make("w", "launch " + other.stream);
    if (kind == "implicit record") order("stream record", other, event);
  } else if (kind.ends_with("record") || kind.ends_with("wait")) {
    draft_.add("{}_{}_event {} {}", family, kind.substr(who.size() + 1), context, event);
  } else if (who == "device" || who == "synchronise") {
    with_current(context, [&] { draft_.add("context_synchronize"); });
  } else if (!as_green && dice_.one_in(4)) {
    with_current(context, [&] { draft_.add("context_synchronize_named current"); });
  } else {
    draft_.add("{} {}", as_green ? "green_synchronize" : "context_synchronize_named", context);
  }
}

}  // namespace greencts::programs
