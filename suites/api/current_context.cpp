// The thread's stack of contexts, and the calls that pay it no heed.
#include "suite.h"

namespace {

using Stack = std::vector<gcts_context>;

void pop(Stack& stack) {
  auto* popped = poisoned_handle<gcts_context>();
  ASSERT_THAT(api::context_pop(&popped), Succeeds());
  ASSERT_OF("the context that was popped", popped, Is(stack.back()));
  stack.pop_back();
}

void expect_top(const Stack& stack) {
  ASSERT_OF("the current context", current_context(), Is(stack.empty() ? nullptr : stack.back()));
}

// A step is a letter for the context: a capital pushes it, and a small one sets it. "-" pops,
// and so does "0", which sets a null context.
void follow(const std::string& steps, const std::array<gcts_context, 3>& contexts) {
  const Point point{"steps=" + steps};
  Stack stack;
  for (const char step : steps) {
    if (step == '-') {
      if (!stack.empty()) pop(stack);
    } else if (step == '0') {
      ASSERT_THAT(api::context_set_current(nullptr), Succeeds());
      if (!stack.empty()) stack.pop_back();
    } else if (step < 'a') {
      ASSERT_THAT(api::context_push(contexts.at(step - 'A')), Succeeds());
      stack.push_back(contexts.at(step - 'A'));
    } else {
      ASSERT_THAT(api::context_set_current(contexts.at(step - 'a')), Succeeds());
      if (stack.empty()) stack.emplace_back();
      stack.back() = contexts.at(step - 'a');
    }
    expect_top(stack);
  }
  while (!stack.empty()) {
    pop(stack);
    expect_top(stack);
  }
}

}  // namespace

GREENCTS_CASE(api, converted_contexts_push_and_pop, Promise::lifecycle,
              "Converted contexts are pushed, set and popped like any other, in any three steps.",
              Feature::current_context) {
  const auto [one, other] = device().disjoint_contexts<2>();
  const std::array contexts{one.as_context(), other.as_context(), current_context()};
  const std::string steps = "ABCabc-0";
  for (const char first : steps) {
    on_new_thread([&] {
      for (const char second : steps) {
        for (const char third : steps) follow({first, second, third}, contexts);
      }
    });
    // The two threads take turns, so each must have let go of every context.
    ASSERT_THAT(api::context_push(contexts[0]), Succeeds());
    ASSERT_THAT(api::context_set_current(contexts[1]), Succeeds());
    Stack pushed{contexts[1]};
    pop(pushed);
  }
}

GREENCTS_CASE(
    api, converted_context_is_current_per_thread, Promise::lifecycle,
    "A converted context can be set current on one thread, on its device, and only there.",
    Feature::current_context) {
  const Green green = device().context();
  gcts_context primary = current_context();
  on_new_thread([&] {
    ASSERT_THAT(api::context_set_current(green.as_context()), Succeeds());
    EXPECT_OF("the current context", current_context(), Is(green.as_context()));
    std::int32_t index = -1;
    EXPECT_THAT(api::context_device(&index), Succeeds());
    EXPECT_OF("the current context's device", index, Is(device().index()));
    on_new_thread([] { EXPECT_OF("the current context", current_context(), Is(nullptr)); });
    set_up(api::context_set_current(nullptr));
  });
  EXPECT_OF("the current context", current_context(), Is(primary));
}

GREENCTS_CASE(api, context_calls_need_no_current_context, Promise::lifecycle,
              "A thread with no current context can split, describe, query, convert, record and "
              "wait on a green context, and still has none afterwards.",
              Feature::current_context) {
  const Green green = device().context();
  const Event event = new_event();
  on_new_thread([&] {
    Resources own;
    gcts_desc desc = nullptr;
    gcts_context converted = nullptr;
    ASSERT_THAT(api::green_resource(green, own.get(), GCTS_RESOURCE_MP), Succeeds());
    EXPECT_THAT(try_split(own, kFewestMps).result, Succeeds());
    EXPECT_THAT(api::generate_desc(&desc, own.get(), 1), Succeeds());
    EXPECT_THAT(api::context_from_green(&converted, green), Succeeds());
    EXPECT_THAT(api::green_record_event(green, event), Succeeds());
    EXPECT_THAT(api::green_wait_event(green, event), Succeeds());
    EXPECT_OF("the current context", current_context(), Is(nullptr));
  });
}

GREENCTS_CASE(api, queries_answer_for_the_contexts_device, Promise::queries,
              "A green context of another device, and its stream, answer for that device, "
              "whichever is current.",
              Feature::current_context, Needs::two_devices) {
  const auto [green, index, its_primary] = [] {
    const OnOtherDevice other;
    return std::tuple{other.context(), other.index(), current_context()};
  }();
  Stream stream;
  ASSERT_THAT(green.try_stream(stream), Succeeds());
  if (is_met(Feature::stream_contexts)) {
    gcts_context primary = nullptr;
    gcts_green owner = nullptr;
    ASSERT_THAT(api::stream_contexts(stream, &primary, &owner), Succeeds());
    EXPECT_OF("the stream's primary context", primary, Is(its_primary));
  }
  if (is_met(Feature::work_queues)) {
    EXPECT_OF("the queue configuration's device",
              green.resource(GCTS_RESOURCE_QUEUE_CONFIG).info().queue_device, Is(index));
  }
  const Current current{green};
  std::int32_t reported = -1;
  ASSERT_THAT(api::context_device(&reported), Succeeds());
  EXPECT_OF("the current context's device", reported, Is(index));
}
