#include "programs/checker.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "fixtures/device.h"
#include "fixtures/live_bytes.h"
#include "judging/matchers.h"
#include "programs/kinds.h"
#include "programs/work_model.h"

namespace greencts::programs {
namespace {

std::vector<std::uint8_t> repeated(std::uint32_t word, std::size_t count) {
  const std::vector<std::uint32_t> words(count, word);
  const auto* first = reinterpret_cast<const std::uint8_t*>(words.data());
  return {first, first + count * sizeof word};
}

std::vector<std::uint8_t> expected_bytes(const OutputState& output) {
  if (output.probe == Probe::slow) return repeated(GCTS_GATE_EXPIRED, kSlowBlocks);
  if (output.probe == Probe::multiply) return repeated(std::bit_cast<std::uint32_t>(2.0F), kFloats);
  std::vector<std::uint8_t> uniform(output.bytes, output.byte);
  return uniform;
}

// Device memory cannot be read beside a closed gate, or once it is freed.
bool can_be_read(const State& state, const OutputState& output) {
  if (!output.on_device) return true;
  return state.closed.none() && (output.memory == kNone || state.memories[output.memory].alive);
}

std::string told(const OutputState& output) {
  return fmt::format("{} ({})", output.name, output.probe == Probe::gate ? "gate" : output.kind);
}

std::vector<int> with_ancestors(const State& state, int context) {
  std::vector<int> line;
  for (; context != kPrimaryContext; context = state.contexts[context].parent) {
    line.push_back(context);
  }
  return line;
}

}  // namespace

void expect(const std::string& symptom, const Finding& finding) {
  if (!judge({}, finding, "", 0)) throw Departure{symptom};
}

Finding Checker::flaw(const State& state, int index, const std::string& when) const {
  const OutputState& output = state.outputs[index];
  const Buffer& buffer = caller_.buffer(index);
  const auto mismatch = [&](const char* observed, Check check) {
    return Mismatch{fmt::format("{} is done {}", told(output), when), observed, check};
  };
  if (buffer.gate || buffer.survey) {
    if (buffer.gate ? buffer.gate->released() : buffer.survey->finished()) return {};
    return mismatch("it had not finished", checks::last_seen());
  }
  const Pinned seen = buffer.host ? *buffer.host : arena_->read(buffer.address, output.bytes);
  const std::vector<std::uint8_t> expected = expected_bytes(output);
  const auto* first = static_cast<const std::uint8_t*>(seen.data());
  if (holds_bytes(first, expected)) return {};
  return mismatch("its output was unwritten, or wrong", checks::bytes(first, expected));
}

Finding Checker::trace_of(const State& state, int index, const std::string& when) const {
  const Buffer& buffer = caller_.buffer(index);
  const std::uint32_t unwritten =
      state.outputs[index].probe == Probe::multiply ? std::bit_cast<std::uint32_t>(1.0F) : 0;
  const bool ran = buffer.gate     ? buffer.gate->started()
                   : buffer.survey ? buffer.survey->started()
                                   : buffer.host && buffer.host->load() != unwritten;
  if (!ran) return {};
  return Mismatch{
      fmt::format("{} does not run {}", told(state.outputs[index]), when), "it ran",
      buffer.host ? checks::word(buffer.host->data(), unwritten, unwritten) : checks::last_seen()};
}

void Checker::reach(const WorkState& work, const std::string& ordering) {
  if (work.output == kNone) return;
  reached_.order.insert(work.kind + "|" + ordering + "|" + work.stream_kind);
}

void Checker::expect_placed(const State& state, const WorkState& work) {
  const OutputState& output = state.outputs[work.output];
  const MpSet mps = caller_.buffer(work.output).survey.value().mps();
  const auto expect_of_it = [&](Finding finding) {
    if (finding) finding->expected = told(output) + " runs on " + finding->expected;
    expect("placement", finding);
  };
  const bool had_all_to_itself = !work.crowded && output.sized_for == work.runs_in;
  if (work.runs_in == kPrimaryContext) {
    std::int64_t left = device().mp_count();
    for (int index = 1; index < std::ssize(state.contexts); ++index) left -= caller_.granted(index);
    if (had_all_to_itself && left > 0) {
      expect_of_it(NoFewerMpsThan{static_cast<std::uint32_t>(left)}(mps));
    }
    for (const auto& [context, owned] : used_) {
      if (contract().exclusive_mps && state.contexts[context].alive)
        expect_of_it(DisjointFrom{owned}(mps));
    }
    return;
  }
  expect_of_it(NoMoreMpsThan{caller_.granted(work.runs_in)}(mps));
  if (had_all_to_itself) expect_of_it(NoFewerMpsThan{caller_.granted(work.runs_in)}(mps));
  for (const int context : with_ancestors(state, work.runs_in)) {
    used_[context] = used_[context] | mps;
    Finding spread = NoMoreMpsThan{caller_.granted(context)}(used_[context]);
    if (spread) spread->expected += ", together with the earlier work of those MPs";
    expect_of_it(spread);
  }
  for (const auto& [context, others] : used_) {
    if (!state.are_disjoint(state.contexts[context].parts, state.contexts[work.runs_in].parts)) {
      continue;
    }
    Finding shared = DisjointFrom{others}(mps);
    if (shared) shared->expected += " with a context of another part";
    expect_of_it(shared);
  }
}

void Checker::expect_finished(const State& state, const Set& covered, const std::string& when) {
  std::vector<int> works = members(covered & ~state.done);
  std::erase_if(works, [&](int work) {
    const int output = state.works[work].output;
    return output == kNone || !includes(covered | state.done, state.outputs[output].writers);
  });
  // The latest first, and the host's memory before the device's, to catch work that still runs.
  const std::vector<int> latest_first(works.rbegin(), works.rend());
  for (const bool on_device : {false, true}) {
    for (const int work : latest_first) {
      const int index = state.works[work].output;
      const OutputState& output = state.outputs[index];
      if (output.on_device != on_device || !can_be_read(state, output)) continue;
      expect("order", state.works[work].skipped ? trace_of(state, index, "if its condition is 0")
                                                : flaw(state, index, when));
    }
  }
  for (const int number : works) {
    const WorkState& work = state.works[number];
    const OutputState& output = state.outputs[work.output];
    const std::string& context = state.contexts[state.streams[work.stream].context].kind;
    reached_.work.insert(context + "|" + work.stream_kind + "|" + work.kind);
    const auto is_placed = [&](int writer) { return state.works[writer].runs_in != kNone; };
    if (output.probe == Probe::survey && !work.skipped &&
        std::ranges::all_of(members(output.writers), is_placed)) {
      expect_placed(state, work);
    }
  }
}

void Checker::before_open(const State& state, const Call& call) {
  const OutputState& gate = state.outputs[call[Sort::output]];
  std::vector<int> held;
  for (const WorkState& work : state.works) {
    if ((work.before & gate.writers).none() || work.output == kNone) continue;
    const OutputState& output = state.outputs[work.output];
    if (!output.on_device && output.writers.count() == 1) held.push_back(work.output);
  }
  if (!held.empty()) pause(pace_.watch);
  for (const int output : held) {
    expect("order", trace_of(state, output, fmt::format("until {} is opened", gate.name)));
  }
  check_gates();
}

void Checker::after_synchronize(const State& state, const Call& call) {
  expect_finished(state, state.covered(call),
                  fmt::format("when {} {}", call.form->verb,
                              call.action() == Action::poll ? "succeeds" : "returns"));
  const bool of_event = call.has(Sort::event);
  const Set given = of_event ? state.events[call[Sort::event]].own : given_directly(state, call);
  for (const int work : members(given & ~state.done)) {
    reach(state.works[work],
          of_event ? state.events[call[Sort::event]].ordering : ordering_kind(state, call));
  }
}

void Checker::poll(const State& state, const Call& call) {
  const Set holding = state.covered(call) & state.closed;
  Result last{};
  const bool answered =
      eventually([&] { return (last = caller_.ask(call)).code != GCTS_NOT_READY; },
                 state.closed.none() ? gate_bound() : pace_.watch);
  if (answered && last.ok() && holding.any()) {
    const OutputState& gate = state.outputs[state.works[members(holding)[0]].output];
    expect("order", Mismatch{fmt::format("{} gives NOT_READY until {} is opened", call.form->verb,
                                         gate.name),
                             "it succeeded", checks::last_seen()});
  }
  if (!answered && state.closed.none()) {
    expect("stall", Mismatch{fmt::format("{} succeeds in the end", call.form->verb),
                             "it gave NOT_READY for over a second", checks::last_seen()});
  }
  if (!answered) return;
  expect("code " + std::string{call.form->verb}, Succeeds{}(last));
  after_synchronize(state, call);
}

void Checker::await_the_rest(const State& state, bool judges) {
  Set rest;
  for (std::size_t work = 0; work < state.works.size(); ++work) {
    if (state.done[work]) continue;
    rest.set(work);
    const int output = state.works[work].output;
    if (state.unseen[work] || !can_be_read(state, state.outputs[output])) continue;
    eventually([&] { return !flaw(state, output, ""); }, patience());
  }
  if (judges) expect_finished(state, rest, "in the end");
}

void Checker::note_submission(const State& state, std::size_t first) {
  for (std::size_t number = first; number < state.works.size(); ++number) {
    const WorkState& work = state.works[number];
    const StreamState& stream = state.streams[work.stream];
    if ((stream.awaited & state.closed).any()) reach(work, "stream wait");
    for (const auto& [ordering, awaited] : state.contexts[stream.context].waits) {
      if ((awaited & state.closed).any()) reach(work, ordering);
    }
    for (const int earlier : members(state.implicit(work.stream) & ~state.done)) {
      const WorkState& other = state.works[earlier];
      if (other.stream == work.stream) continue;
      if (state.closed[earlier]) reach(work, "implicit wait");
      if (state.streams[other.stream].is_blocking()) reach(other, "implicit record");
    }
  }
}

}  // namespace greencts::programs
