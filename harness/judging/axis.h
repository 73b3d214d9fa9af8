// An axis lists the kinds of one thing, such as streams. A cell is one kind from each of several.
#pragma once

#include <any>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "judging/prerequisites.h"

namespace greencts {

// A set of bits, whose meanings fixtures/axes/tags.h gives.
using Tags = std::uint32_t;

struct Kind {
  std::string name;  // It is part of its cells' names, so it has no comma and never changes.
  std::any detail;   // What a cell is built from.
  Tags is = 0;
  Tags shuns = 0;  // It shares no cell with a kind that is any of these.
  std::vector<Prerequisite> needs;
  // The id of the case that is about this kind. No case of a higher level may use the kind.
  const char* promised_by = nullptr;
};

struct Axis {
  std::string name;
  std::vector<Kind> kinds;

  // The kinds that have all of the tags, and those that have none of them.
  Axis with(Tags tags) const;
  Axis without(Tags tags) const;
  // For a case that is itself the promise about these kinds.
  Axis promised_here() const;
  // For a case that crosses an axis twice: "held" makes "held work".
  Axis called(const std::string& word) const { return {word + " " + name, kinds}; }
};

using Axes = std::vector<Axis>;
// A cell, as the index of its kind on each axis.
using Choice = std::vector<std::size_t>;

// Such as "context=nested, stream=null".
std::string name_of(const Axes& axes, const Choice& choice);
// The legal cell whose name `point` is, or begins with.
std::optional<Choice> cell_named(const Axes& axes, const std::string& point);

// Legal cells in which every two kinds that can meet do, in the order of the axes. For two axes,
// that is every cell.
std::vector<Choice> pairwise(const Axes& axes);

// Those of `cells` that are the first to have some kind, or that have `kind` ("stream=null").
std::vector<Choice> sample_of(const Axes& axes, std::vector<Choice> cells, const std::string& kind);

}  // namespace greencts
