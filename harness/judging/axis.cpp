#include "judging/axis.h"

#include <algorithm>
#include <array>
#include <set>

namespace greencts {
namespace {

constexpr std::size_t kUnchosen = SIZE_MAX;

std::string label(const Axis& axis, std::size_t kind) {
  return axis.name + "=" + axis.kinds[kind].name;
}

bool fits(const Axes& axes, const Choice& choice, const Kind& kind) {
  for (std::size_t axis = 0; axis < choice.size(); ++axis) {
    if (choice[axis] == kUnchosen) continue;
    const Kind& chosen = axes[axis].kinds[choice[axis]];
    if (((chosen.is & kind.shuns) | (chosen.shuns & kind.is)) != 0) return false;
  }
  return true;
}

// Builds cells one at a time, each from the kinds that have met the others least.
class Planner {
 public:
  explicit Planner(const Axes& axes) : axes_{axes} {
    for (const Axis& axis : axes) {
      first_.push_back(total_);
      total_ += axis.kinds.size();
    }
    meetings_.resize(total_ * total_);
  }

  // With one axis for both, this makes sure that each of its kinds has a cell.
  void cover(std::size_t one, std::size_t other) {
    for (std::size_t i = 0; i < axes_[one].kinds.size(); ++i) {
      for (std::size_t j = 0; j < axes_[other].kinds.size(); ++j) {
        if ((one == other && i != j) || meetings(one, i, other, j) != 0) continue;
        Choice choice(axes_.size(), kUnchosen);
        choice[one] = i;
        if (one != other && !fits(axes_, choice, axes_[other].kinds[j])) continue;
        choice[other] = j;
        if (complete(choice)) add(choice);
      }
    }
  }

  std::vector<Choice> cells;

 private:
  unsigned& meetings(std::size_t one, std::size_t i, std::size_t other, std::size_t j) {
    return meetings_[(first_[one] + i) * total_ + first_[other] + j];
  }

  // NOLINTNEXTLINE(misc-no-recursion): once for each axis.
  bool complete(Choice& choice) {
    const std::size_t axis = std::ranges::find(choice, kUnchosen) - choice.begin();
    if (axis == choice.size()) return true;
    std::vector<std::array<std::size_t, 3>> ranked;
    for (std::size_t kind = 0; kind < axes_[axis].kinds.size(); ++kind) {
      if (!fits(axes_, choice, axes_[axis].kinds[kind])) continue;
      std::size_t already_met = 0;
      std::size_t times = 0;
      for (std::size_t other = 0; other < choice.size(); ++other) {
        if (choice[other] == kUnchosen) continue;
        const unsigned met = meetings(axis, kind, other, choice[other]);
        already_met += met != 0 ? 1 : 0;
        times += met;
      }
      ranked.push_back({already_met, times, kind});
    }
    std::ranges::sort(ranked);
    for (const auto& candidate : ranked) {
      choice[axis] = candidate.back();
      if (complete(choice)) return true;
    }
    choice[axis] = kUnchosen;
    return false;
  }

  void add(const Choice& choice) {
    for (std::size_t one = 0; one < choice.size(); ++one) {
      for (std::size_t other = 0; other < choice.size(); ++other) {
        ++meetings(one, choice[one], other, choice[other]);
      }
    }
    cells.push_back(choice);
  }

  const Axes& axes_;
  std::vector<std::size_t> first_;
  std::size_t total_ = 0;
  std::vector<unsigned> meetings_;
};

}  // namespace

Axis Axis::with(Tags tags) const {
  Axis fewer = *this;
  std::erase_if(fewer.kinds, [&](const Kind& kind) { return (kind.is & tags) != tags; });
  return fewer;
}

Axis Axis::without(Tags tags) const {
  Axis fewer = *this;
  std::erase_if(fewer.kinds, [&](const Kind& kind) { return (kind.is & tags) != 0; });
  return fewer;
}

Axis Axis::promised_here() const {
  Axis promised = *this;
  for (Kind& kind : promised.kinds) kind.promised_by = nullptr;
  return promised;
}

std::string name_of(const Axes& axes, const Choice& choice) {
  std::string name;
  for (std::size_t axis = 0; axis < choice.size(); ++axis) {
    name += (axis == 0 ? "" : ", ") + label(axes[axis], choice[axis]);
  }
  return name;
}

std::optional<Choice> cell_named(const Axes& axes, const std::string& point) {
  std::string rest = point + ", ";
  Choice choice;
  for (const Axis& axis : axes) {
    std::size_t kind = 0;
    while (kind < axis.kinds.size() && !rest.starts_with(label(axis, kind) + ", ")) ++kind;
    if (kind == axis.kinds.size() || !fits(axes, choice, axis.kinds[kind])) return {};
    rest.erase(0, label(axis, kind).size() + 2);
    choice.push_back(kind);
  }
  return choice;
}

std::vector<Choice> pairwise(const Axes& axes) {
  // The largest pair needs the most cells, and the others then mostly ride along in them.
  std::vector<std::array<std::size_t, 3>> pairs;
  for (std::size_t one = 0; one < axes.size(); ++one) {
    for (std::size_t other = one; other < axes.size(); ++other) {
      const std::size_t size = axes[one].kinds.size() * axes[other].kinds.size();
      pairs.push_back({one == other ? 0 : size, one, other});
    }
  }
  std::ranges::sort(pairs, std::greater{});
  Planner planner{axes};
  for (const auto& [size, one, other] : pairs) planner.cover(one, other);
  std::ranges::sort(planner.cells);
  return planner.cells;
}

std::vector<Choice> sample_of(const Axes& axes, std::vector<Choice> cells,
                              const std::string& kind) {
  std::set<std::pair<std::size_t, std::size_t>> seen;
  std::vector<Choice> kept;
  for (Choice& choice : cells) {
    bool is_wanted = false;
    for (std::size_t axis = 0; axis < choice.size(); ++axis) {
      is_wanted |= seen.emplace(axis, choice[axis]).second;
      is_wanted |= !kind.empty() && label(axes[axis], choice[axis]).ends_with(kind);
    }
    if (is_wanted) kept.push_back(std::move(choice));
  }
  return kept;
}

}  // namespace greencts
