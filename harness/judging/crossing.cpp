#include "judging/crossing.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "driver/api.h"
#include "fixtures/ordering.h"
#include "judging/case_state.h"
#include "judging/causes.h"
#include "judging/session.h"

namespace greencts {
namespace {

constexpr int kCellAttempts = 3;
// A bad driver may make every cell wait out a gate, and the case would then be taken for a hang.
constexpr Duration kTimeForBadCells = 10s;

void drop_unavailable_kinds(Axis& axis) {
  std::erase_if(axis.kinds, [](const Kind& kind) {
    return (kind.promised_by != nullptr && !is_promised_by(kind.promised_by)) ||
           !std::ranges::all_of(kind.needs, is_met);
  });
}

std::vector<Choice> wanted_cells(const Axes& axes) {
  const Scope& scope = case_state().scope;
  if (!scope.point.empty()) {
    const std::optional<Choice> named = cell_named(axes, scope.point);
    return named ? std::vector<Choice>(1, *named) : std::vector<Choice>{};
  }
  return scope.sample ? sample_of(axes, pairwise(axes), *scope.sample) : pairwise(axes);
}

// After a failure the driver's waits cannot be trusted, so stray work is given time to end.
// Returns whether the device is known to be idle.
bool quieten(bool passed) {
  open_all_gates();
  if (!passed) pause(a_while(2ms));
  return wait_for_the_device();
}

// Returns whether another attempt might decide the cell.
bool attempt_cell(const Cell& cell, const std::function<void(const Cell&)>& body,
                  CellResult& result) {
  Outcome& current = outcome();
  const Checkpoint start;
  const std::size_t mismatches_before = current.mismatches;
  std::string trouble;
  bool disturbed = false;
  try {
    body(cell);
    check_gates();
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): its failure is already recorded.
  } catch (const Misfit& misfit) {
    current.misfit = misfit.reason;
    start.forget_later_checks();
  } catch (const Blocked& blocked) {
    trouble = "set-up failed: " + blocked.reason;
  } catch (const Disturbed& disturbance) {
    trouble = disturbance.reason;
    disturbed = true;
  }
  if (!current.failures.empty()) {
    result.status = CellStatus::fail;
    result.failure = std::exchange(current.failures, {}).front();
    return false;
  }
  result.failure = {.point = current_point(), .mismatch = {"", trouble}};
  result.status = !trouble.empty()                         ? CellStatus::inconclusive
                  : current.mismatches > mismatches_before ? CellStatus::differs
                  : start.has_later_checks()               ? CellStatus::pass
                                                           : CellStatus::unsupported;
  return disturbed;
}

CellResult run_cell(const Axes& axes, const Choice& choice,
                    const std::function<void(const Cell&)>& body) {
  CaseState& state = case_state();
  CellResult result{choice};
  state.cell = name_of(axes, choice);
  for (int made = 0; made < kCellAttempts; ++made) {
    const std::vector<std::size_t> pinned_before = state.pinned_bytes;
    const Duration start = now();
    const Duration held_up_before = time_held_up();
    const bool had_stray_work = state.has_stray_work.exchange(false);
    const bool disturbed = attempt_cell({axes, choice, made}, body, result);
    // Work may have ended while the host was away, which hides a fault, though seldom three times.
    // A long cell has long holds, which a short absence cannot outlast.
    const Duration harmless = std::max(a_moment() / 4, (now() - start) / 100);
    const bool doubtful = result.status == CellStatus::pass &&
                          state.running->promise == Promise::ordering &&
                          time_held_up() - held_up_before > harmless;
    if (quieten(result.status == CellStatus::pass || result.status == CellStatus::unsupported)) {
      state.pinned_bytes = pinned_before;
    }
    if (had_stray_work) state.has_stray_work = true;
    state.gates.clear();
    if (!disturbed && !doubtful) break;
  }
  state.cell.clear();
  return result;
}

void conclude(const Crossing& crossing) {
  for (Failure& cause : causes(crossing)) outcome().failures.push_back(std::move(cause));
  const auto is_unjudged = [](const CellResult& cell) {
    return cell.status == CellStatus::inconclusive || cell.status == CellStatus::not_run;
  };
  const auto first = std::ranges::find_if(crossing.cells, is_unjudged);
  if (first == crossing.cells.end()) return;
  throw Undecided{fmt::format("{} of {} cells were not judged; {}: {}",
                              std::ranges::count_if(crossing.cells, is_unjudged),
                              crossing.cells.size(), name_of(crossing.axes, first->choice),
                              first->failure.mismatch.observed)};
}

}  // namespace

bool is_promised_by(std::string_view case_id) {
  const std::optional<Clause> clause = contract().clause(case_named(case_id));
  return clause && clause->level <= outcome().clause.level;
}

const Kind* Cell::kind(std::string_view axis) const {
  const auto found = std::ranges::find(axes, axis, &Axis::name);
  return found == axes.end() ? nullptr : &found->kinds[choice[found - axes.begin()]];
}

void cross(Axes axes, const std::function<void(const Cell&)>& body) {
  check_gates();
  for (Axis& axis : axes) drop_unavailable_kinds(axis);
  const std::vector<Choice> cells = wanted_cells(axes);
  const Resumption& earlier = case_state().scope.resumption;
  Crossing& crossing = outcome().crossing = {std::move(axes), earlier.cells};
  crossing.cells.reserve(cells.size());
  crossing.cells.resize(std::min(crossing.cells.size(), cells.size()));
  for (std::size_t done = 0; done < crossing.cells.size(); ++done) {
    crossing.cells[done].choice = cells[done];
  }
  outcome().observed.insert(earlier.observed.begin(), earlier.observed.end());

  // A cell takes whatever failures it finds in the outcome for its own.
  const std::vector<Failure> uncrossed = std::exchange(outcome().failures, {});
  Duration wasted{};
  while (crossing.cells.size() < cells.size()) {
    const Choice& choice = cells[crossing.cells.size()];
    if (earlier.gives_up || wasted > kTimeForBadCells * slowness()) {
      crossing.cells.push_back(
          {choice, CellStatus::not_run, {.mismatch = {"", "too many cells before it went wrong"}}});
      continue;
    }
    const Duration start = now();
    crossing.cells.push_back(run_cell(crossing.axes, choice, body));
    if (crossing.cells.back().status != CellStatus::pass) wasted += now() - start;
  }
  outcome().failures = uncrossed;
  conclude(crossing);
}

}  // namespace greencts
