// Reads a program: one call a line, as `name = verb operand ... option=value ...`.
// docs/programs.md describes the format.
#pragma once

#include <string>

#include "programs/forms.h"

namespace greencts::programs {

constexpr std::string_view kHeader = "version 1";
constexpr int kThreads = 3;

// Thrown for a line that is malformed, or that no correct program may have at that place.
struct Illegal {
  std::string reason;
  int line = 0;
};
inline void require(bool holds, const char* otherwise) {
  if (!holds) throw Illegal{otherwise};
}

// One line. An option that is left out has the value given here.
struct Step {
  const Form* form = nullptr;
  int line = 0;
  std::string result;
  std::vector<std::string> operands;

  int thread = 0;
  int times = 1;
  int min = 2;
  int groups = 0;  // As many as fit.
  int unit = 2;
  int domain = 0;
  int queues = 0;
  int priority = 0;
  int bytes = 16;
  int blocks = 0;  // Enough to fill the context.
  int dimensions = 2;
  int condition = 1;
  std::string probe, shape, flags;
  std::string with, to, from, in, after, child;  // These are names.

  bool is(std::string_view verb) const { return form->verb == verb; }
  // A create with no name for its result must be refused, since another context owns the MPs.
  bool is_refused() const { return form->action == Action::create_context && result.empty(); }
  // `current` is the null handle, by which a synchronise means the current context.
  bool names_current() const { return !operands.empty() && operands[0] == "current"; }
};

// Of a line that is not blank, in lower case and without its comment.
Step parse_step(std::string_view line);
std::vector<Step> parse_program(std::string text);

}  // namespace greencts::programs
