#include "programs/player.h"

#include <fmt/core.h>

#include <algorithm>

#include "judging/case_state.h"
#include "programs/model.h"
#include "programs/turns.h"

namespace greencts::programs {
namespace {

bool needs_an_arena(const Call& call) {
  return std::ranges::count(call.form->options, "bytes") != 0;
}

class Player {
 public:
  Player(Pace pace, Arena* arena, Tally& tally)
      : arena_{arena},
        tally_{tally},
        caller_{pace, arena},
        checker_{pace, caller_, arena, tally.reached} {}

  void play(const std::vector<Call>& calls) {
    bool is_spoilt = false;
    for (const Call& call : calls) {
      const bool ends = call.action() == Action::finish;
      const bool is_last = &call == &calls.back();
      try {
        if (!is_spoilt && !ends) step(call);
        if (!is_spoilt && (ends || is_last)) close(call.line, false);
      } catch (const Disturbed&) {
        if (!state().has_kept) throw;
        is_spoilt = true;
        abandon(false);
      }
      if (!ends && !is_last) continue;
      ++(std::exchange(is_spoilt, false) ? tally_.disturbed : tally_.judged);
      begin_next(call.line);
    }
    close(calls.back().line, true);
  }

  // Ends a program whose checks no longer mean anything.
  void abandon(bool all) {
    judges_ = false;
    close(tally_.line, all);
    judges_ = true;
  }

 private:
  const State& state() const { return model_.state(); }

  void begin_next(int line) {
    model_.apply(Call{{.form = form_of("finish"), .line = line}});
    caller_.forget_outputs();
    checker_.forget_placements();
    if (arena_ != nullptr) arena_->clear();
    case_state().gates.clear();
    case_state().pinned_bytes = pinned_at_start_;
    ++tally_.program;
    name_the_program();
  }

  // A crash is then told with the program that it happened in.
  void name_the_program() const {
    if (state().has_kept) case_state().cell = fmt::format("program={}", tally_.program);
  }

  void close(int line, bool all) {
    const std::vector<Call> calls = model_.closing_calls(line, all);
    const auto first_destroy = std::ranges::find(calls, Action::destroy, &Call::action);
    std::for_each(calls.begin(), first_destroy, [&](const Call& call) { step(call); });
    checker_.await_the_rest(state(), judges_);
    model_.settle();
    std::for_each(first_destroy, calls.end(), [&](const Call& call) { step(call); });
  }

  void step(const Call& call) {
    if (judges_) tally_.line = call.line;
    // The checks are on that thread too, so that work cannot end while the turn is passed.
    turns_.run(call.thread, [&] { act(call); });
  }

  void act(const Call& call) {
    switch (call.action()) {
      case Action::keep:
        model_.apply(call);
        return name_the_program();
      case Action::open:
        if (judges_) checker_.before_open(state(), call);
        caller_.buffer(call[Sort::output]).gate.value().open();
        return model_.apply(call);
      case Action::synchronize:
        refusal_departs(call, [&] { set_up(caller_.ask(call)); });
        if (judges_) checker_.after_synchronize(state(), call);
        return model_.apply(call);
      case Action::poll:
        checker_.poll(state(), call);
        return model_.apply(call);
      case Action::query:
        return refusal_departs(call, [&] { checker_.query(state(), call); });
      case Action::split:
        refusal_departs(call, [&] { checker_.split(call); });
        return model_.apply(call);
      default:
        return make(call);
    }
  }

  void make(const Call& call) {
    if (call.action() == Action::launch_graph && state().is_idle()) {
      for (const Node& node : state().graphs[call[Sort::exec]].nodes) {
        if (node.output == kNone || state().outputs[node.output].writers.none()) continue;
        caller_.clear_output(node.output, state().outputs[node.output]);
      }
    }
    if (call.is_refused()) return checker_.refused_create(call);
    if (call.action() == Action::create_context) caller_.check_fit(call);
    const std::size_t first = state().works.size();
    model_.apply(call);
    refusal_departs(call, [&] { caller_.make(call, state()); });
    checker_.note_submission(state(), first);
    if (call.action() == Action::create_context) ++tally_.contexts;
  }

  void refusal_departs(const Call& call, const std::function<void()>& calls) {
    try {
      calls();
    } catch (const Blocked& blocked) {
      if (!judges_) throw;
      // A gate that expired is no excuse for a refusal.
      open_all_gates();
      case_state().gates.clear();
      expect("code " + std::string{call.form->verb},
             Mismatch{fmt::format("{} succeeds", call.form->verb), blocked.reason, blocked.check});
    }
  }

  Arena* arena_;
  Tally& tally_;
  Model model_;
  Turns turns_;
  Caller caller_;
  Checker checker_;
  bool judges_ = true;
  std::vector<std::size_t> pinned_at_start_ = case_state().pinned_bytes;
};

void tidy_up(Player& player, Tally& tally) {
  try {
    if (!tally.left_objects) player.abandon(true);
  } catch (const Blocked&) {
    tally.left_objects = true;
  }
}

}  // namespace

bool play(const Program& program, Pace pace, Tally& tally) {
  std::optional<Arena> arena;
  if (std::ranges::any_of(program.calls, needs_an_arena)) arena.emplace();
  Player player{pace, arena ? &*arena : nullptr, tally};
  const std::size_t judged_before = tally.judged;
  tally.program = 0;
  try {
    player.play(program.calls);
  } catch (const Departure& departure) {
    tally.symptom = departure.symptom;
    // After a wrong code, the model no longer knows what the driver holds.
    tally.left_objects = tally.symptom.starts_with("code");
    tidy_up(player, tally);
    return false;
  } catch (const Unfit& unfit) {
    tidy_up(player, tally);
    throw Blocked{fmt::format("line {} does not fit this device: {}", tally.line, unfit.reason)};
  } catch (const Unjudged&) {
    tidy_up(player, tally);
    throw;
  }
  case_state().cell.clear();
  if (tally.judged == judged_before) throw Disturbed{"a gate expired in every program"};
  // Every call succeeded, which is something checked even if the program has no work.
  return judge({}, {}, "", 0);
}

}  // namespace greencts::programs
