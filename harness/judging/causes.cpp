#include "judging/causes.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

namespace greencts {
namespace {

using Cells = std::vector<const CellResult*>;

// Counts and MP ids differ from cell to cell, where the cause does not.
std::string cause_of(const Failure& failure) {
  std::string words = failure.mismatch.expected + failure.mismatch.observed;
  std::erase_if(words, [](unsigned char letter) { return std::isalpha(letter) == 0; });
  return fmt::format("{}:{} {}", failure.file, failure.line, words);
}

std::set<std::size_t> kinds_on(std::size_t axis, const Cells& cells) {
  std::set<std::size_t> kinds;
  for (const CellResult* cell : cells) kinds.insert(cell->choice[axis]);
  return kinds;
}

bool is_shorter_inverted(const Axis& axis, const std::set<std::size_t>& kinds) {
  return 2 * kinds.size() > axis.kinds.size() + 1;
}

// The shorter of "work=copy or fill" and "work other than kernel".
std::string kinds_in_words(const Axis& axis, const std::set<std::size_t>& kinds) {
  const bool inverted = is_shorter_inverted(axis, kinds);
  std::string names;
  for (std::size_t kind = 0; kind < axis.kinds.size(); ++kind) {
    if (kinds.contains(kind) == inverted) continue;
    names += (names.empty() ? "" : " or ") + axis.kinds[kind].name;
  }
  return axis.name + (inverted ? " other than " : "=") + names;
}

// Names axes one at a time, each time the one that sets most passing cells apart from the failing,
// for each kind that it must name. A long list of kinds can set them apart by chance.
std::string shared_by(const Axes& axes, const Cells& failing, Cells passing) {
  std::string text;
  for (;;) {
    std::size_t best_axis = 0;
    double best_worth = 0;
    Cells fewest = passing;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      const std::set<std::size_t> kinds = kinds_on(axis, failing);
      Cells alike = passing;
      const std::size_t set_apart = std::erase_if(
          alike, [&](const auto* cell) { return !kinds.contains(cell->choice[axis]); });
      if (set_apart == 0) continue;
      const std::size_t named = is_shorter_inverted(axes[axis], kinds)
                                    ? axes[axis].kinds.size() - kinds.size()
                                    : kinds.size();
      const double worth = static_cast<double>(set_apart) / static_cast<double>(named);
      if (worth > best_worth) {
        best_axis = axis;
        best_worth = worth;
        fewest = std::move(alike);
      }
    }
    if (fewest.size() == passing.size()) break;
    text += (text.empty() ? " with " : ", and ") +
            kinds_in_words(axes[best_axis], kinds_on(best_axis, failing));
    passing = std::move(fewest);
  }
  return fmt::format("{} of {} cells{}", failing.size(), failing.size() + passing.size(), text);
}

}  // namespace

std::vector<Failure> causes(const Crossing& crossing) {
  Cells passing;
  std::vector<Cells> groups;
  std::map<std::string, std::size_t> places;
  for (const CellResult& cell : crossing.cells) {
    if (cell.status == CellStatus::pass) passing.push_back(&cell);
    if (!is_failing(cell.status)) continue;
    const auto [place, is_new] = places.try_emplace(cause_of(cell.failure), groups.size());
    if (is_new) groups.emplace_back();
    groups[place->second].push_back(&cell);
  }
  std::vector<Failure> told;
  for (const Cells& group : groups) {
    told.push_back(group.front()->failure);
    if (group.size() > 1) told.back().shared = shared_by(crossing.axes, group, passing);
  }
  return told;
}

}  // namespace greencts
