// The checks on what a query or a split gives back.
#include <fmt/core.h>

#include "fixtures/device.h"
#include "judging/matchers.h"
#include "programs/checker.h"

namespace greencts::programs {
namespace {

void expect_that(const Call& call, const char* what, Finding finding) {
  if (finding) finding->expected = fmt::format("{} is {}", what, finding->expected);
  const char* symptom = call.action() == Action::split ? "split " : "answer ";
  expect(symptom + std::string{call.form->verb}, finding);
}

// Asks through `function`, whose last parameter is its answer.
template <class Answer, class Function, class... Handles>
Answer answer_of(const Function& function, Handles... handles) {
  Answer answer{};
  set_up(function(handles..., &answer));
  return answer;
}

template <class Function, class Handle>
std::uint32_t mps_from(const Function& function, Handle handle) {
  Resources resource;
  set_up(function(handle, resource.get(), GCTS_RESOURCE_MP));
  return resource.mp_count();
}

// The device gives one group of any size that it holds, and pairs for half of itself at least.
bool must_fit(const Call& split) {
  if (split[Sort::context] != kPrimaryContext) return false;
  if (split.is("split_structured"))
    return split.unit == 2 && 2 * split.min * split.groups <= device().properties().mp_count;
  return split.flags.empty();
}

}  // namespace

void Checker::query(const State& state, const Call& call) {
  const int context = call.has(Sort::stream) ? state.place(call) : state.subject(call);
  const auto is_granted = Is(caller_.granted(context));
  gcts_stream stream = call.has(Sort::stream) ? caller_.stream(call) : nullptr;
  if (call.is("green_resource")) {
    expect_that(call, "the context's MP count",
                is_granted(mps_from(api::green_resource, caller_.green(context))));
  } else if (call.is("context_resource")) {
    expect_that(call, "the context's MP count",
                is_granted(mps_from(api::context_resource, caller_.converted(context))));
  } else if (call.is("stream_resource")) {
    expect_that(call, "the stream's MP count", is_granted(mps_from(api::stream_resource, stream)));
  } else if (call.is("green_device")) {
    expect_that(
        call, "the context's device",
        Is(device().index())(answer_of<std::int32_t>(api::green_device, caller_.green(context))));
  } else if (call.is("context_get_current")) {
    const auto is_current = Is(caller_.converted(context));
    expect_that(call, "the current context",
                is_current(answer_of<gcts_context>(api::context_get_current)));
  } else if (call.is("stream_green")) {
    const auto is_its = Is(context == kPrimaryContext ? nullptr : caller_.green(context));
    expect_that(call, "the stream's green context",
                is_its(answer_of<gcts_green>(api::stream_green, stream)));
  } else if (call.is("stream_priority")) {
    expect_that(call, "the stream's priority",
                Is(state.streams[call[Sort::stream]].priority)(
                    answer_of<std::int32_t>(api::stream_priority, stream)));
  } else {
    expect_that(call, "the stream's non-blocking flag",
                Is(call.stream_kind == "blocking" ? 0 : GCTS_STREAM_NON_BLOCKING)(
                    answer_of<std::uint32_t>(api::stream_flags, stream)));
  }
}

void Checker::refused_create(const Call& call) {
  expect("code green_create", Refused{Fault::exhausted}(caller_.create_context(call)));
}

void Checker::split(const Call& call) {
  const Split made = caller_.split(call);
  if (must_fit(call)) set_up(made.result);
  if (!made.result.ok()) throw Unfit{describe(made.result)};
  expect_that(call, "the number of groups",
              Between{1, static_cast<double>(made.groups.size())}(made.count));
  for (std::uint32_t group = 0; group < made.count; ++group) {
    expect_that(call, "each group's MP count", AtLeast(call.min)(made.groups.mp_count(group)));
  }
  expect_that(call, "the sum of the parts",
              AtMost(caller_.granted(call[Sort::context]))(made.total_mps()));
  if (static_cast<int>(made.count) < call.groups) {
    throw Unfit{fmt::format("the split gives {} groups of the {}", made.count, call.groups)};
  }
  caller_.keep_split(call.made, made);
}

}  // namespace greencts::programs
