#include "judging/execute.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "driver/api.h"
#include "driver/transcript.h"
#include "fixtures/ordering.h"
#include "judging/case_state.h"
#include "judging/prerequisites.h"
#include "judging/session.h"
#include "judging/timed_case.h"

namespace greencts {
namespace {

std::string unmet(Prerequisite need) {
  const auto* feature = std::get_if<Feature>(&need);
  const bool is_adapters = feature != nullptr && !adapter_knows(*feature);
  return fmt::format("needs {}{}", need_name(need),
                     is_adapters ? ", which a newer adapter could test" : "");
}

// Those that an earlier worker judged count too.
bool has_judged_cells(const Crossing& crossing) {
  return std::ranges::any_of(crossing.cells, [](const CellResult& cell) {
    return cell.status != CellStatus::unsupported;
  });
}

void run_body(const Case& chosen) {
  trace::clear();
  transcript::restart();
  if (device_started()) transcribe_start();
  try {
    chosen.body();
    outcome().finished = true;
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): its failure is already recorded.
  }
  check_gates();
}

// Returns whether another attempt might decide the case.
bool attempt_case(const Case& chosen, TimedCase& timed) {
  Outcome& current = outcome();
  const auto give_up = [&](std::string reason) {
    current.status = Status::inconclusive;
    current.reason = std::move(reason);
    if (current.failures.empty()) current.calls = trace::lines();
  };
  bool disturbed = false;
  try {
    if (chosen.is(Trait::timed)) {
      timed.attempt([&] { run_body(chosen); });
    } else {
      run_body(chosen);
    }
    const bool checked_nothing = current.judged == 0 && !has_judged_cells(current.crossing);
    if (checked_nothing && !current.misfit.empty()) {
      current.status = Status::unsupported;
      current.reason = current.misfit;
    } else if (checked_nothing && !current.crossing.axes.empty() &&
               current.crossing.cells.empty()) {
      current.status = Status::unsupported;
      current.reason = "the contract and the adapter offer none of the combinations that it tries";
    } else if (checked_nothing && current.clause.level != Level::observe) {
      give_up("the case found nothing to check on this device");
    }
  } catch (const Undecided& undecided) {
    give_up(undecided.reason);
  } catch (const Misfit& misfit) {
    current.status = Status::unsupported;
    current.reason = current.misfit = misfit.reason;
  } catch (const Blocked& blocked) {
    give_up("set-up failed: " + blocked.reason);
  } catch (const BeyondAdapter& beyond) {
    current.status = Status::unsupported;
    current.reason = unmet(beyond.feature);
  } catch (const Disturbed& disturbance) {
    if (chosen.is(Trait::timed)) current.failures.clear();
    give_up(disturbance.reason);
    disturbed = true;
  }
  if (current.failures.empty()) return disturbed;
  current.status = Status::fail;
  current.reason = describe(current.failures.front());
  if (current.failures.size() > 1) {
    current.reason += fmt::format(" (and {} more)", current.failures.size() - 1);
  }
  return false;
}

Execution not_judged(Clause clause, Status status, std::string reason) {
  return {{std::move(clause), status, std::move(reason)}};
}

}  // namespace

std::string describe(const Failure& failure) {
  std::string text;
  const std::string& place = failure.shared.empty() ? failure.point : failure.shared;
  for (const std::string& part : {place, failure.subject}) {
    if (!part.empty()) text += part + ": ";
  }
  return fmt::format("{}expected {}; observed: {}", text, failure.mismatch.expected,
                     failure.mismatch.observed);
}

Execution execute(const Case& chosen, Scope scope) {
  case_state().scope = std::move(scope);
  std::optional<Clause> clause = contract().clause(chosen);
  if (!clause) {
    return not_judged({Level::observe, ""}, Status::unsupported,
                      fmt::format("not part of the contract {}", contract().name));
  }
  if (driver().newer_than_contract != 0 && chosen.is(Trait::version_sensitive)) {
    clause->level = Level::observe;
  }
  const bool starts_driver = chosen.is(Trait::before_init);
  if (starts_driver && device_started()) {
    return not_judged(*clause, Status::inconclusive, "it needs a process of its own");
  }
  try {
    if (!starts_driver) start_device();
    for (const Prerequisite need : chosen.needs) {
      if (!is_met(need)) {
        Execution skipped = not_judged(*clause, Status::unsupported, unmet(need));
        if (need == Prerequisite{Needs::whole_device_context}) skipped.outcome.misfit = unmet(need);
        return skipped;
      }
    }
  } catch (const Unavailable& unavailable) {
    Execution lost = not_judged(*clause, Status::inconclusive, unavailable.reason);
    lost.health = Health::lost;
    return lost;
  } catch (const Blocked& blocked) {
    return not_judged(*clause, Status::inconclusive, "set-up failed: " + blocked.reason);
  }

  TimedCase timed;
  // A second attempt would not measure a new process, and so could pass where the first failed.
  const bool repeatable = !(chosen.is(Trait::timed) && chosen.is(Trait::own_process));
  for (int made = 1;; ++made) {
    case_state().begin_attempt(chosen, *clause);
    const bool disturbed = attempt_case(chosen, timed);
    const bool again =
        repeatable && (disturbed || (chosen.is(Trait::timed) && timed.needs_confirming()));
    const Health health = starts_driver ? Health::sound : settle_device();
    case_state().end_attempt(health == Health::sound);
    if (health != Health::sound) return {outcome(), health};
    if (chosen.is(Trait::stale_handle) && clause->level != Level::must)
      return {outcome(), Health::tainted};
    if (!again || starts_driver || made == kAttempts) return {outcome(), health};
  }
}

}  // namespace greencts
