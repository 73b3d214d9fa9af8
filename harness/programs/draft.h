// A program that is being written. A line that would make it illegal is left out.
#pragma once

#include <fmt/core.h>

#include <utility>

#include "programs/legality.h"
#include "programs/model.h"

namespace greencts::programs {

class Draft {
 public:
  // No program will have all the traits of any set in `avoided`.
  explicit Draft(const std::vector<Traits>& avoided) : avoided_{&avoided} {}

  const State& state() const { return model_.state(); }
  const std::string& text() const { return text_; }
  // Hands over the lines so far, which keeps a copy of the draft cheap.
  std::string take_text() { return std::exchange(text_, {}); }

  // Returns whether the line was added.
  bool add_line(std::string line);
  template <class... Words>
  bool add(fmt::format_string<Words...> line, Words&&... words) {
    return add_line(fmt::format(line, std::forward<Words>(words)...));
  }
  // Gives the call's result a new name that begins with `stem`. Returns it, or "" if the line was
  // left out. No line that lacks an operand is legal, so a failure needs no handling.
  std::string make(std::string_view stem, const std::string& call);
  std::string next_name(std::string_view stem) const;

  int thread = 0;  // That of the lines to come.

 private:
  const std::vector<Traits>* avoided_;
  Model model_;
  std::string text_;
  Traits traits_;
  Traits kept_traits_;
};

}  // namespace greencts::programs
