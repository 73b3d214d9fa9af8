#include "programs/draft.h"

#include <algorithm>

namespace greencts::programs {

bool Draft::add_line(std::string line) {
  try {
    Step step = parse_step(line);
    if (thread != 0 && step.form->row != nullptr) {
      step.thread = thread;
      line += fmt::format(" thread={}", thread);
    }
    const Call call = state().resolve(step);
    Traits added = review(state(), call);
    const auto has = [&](const std::string& trait) {
      return traits_.contains(trait) || added.contains(trait);
    };
    const auto is_completed = [&](const Traits& all) { return std::ranges::all_of(all, has); };
    if (!added.empty() && std::ranges::any_of(*avoided_, is_completed)) return false;
    model_.apply(call);
    traits_.merge(added);
    if (call.action() == Action::keep) kept_traits_ = traits_;
    if (call.action() == Action::finish) traits_ = kept_traits_;
  } catch (const Illegal&) {
    return false;
  }
  text_ += line + "\n";
  return true;
}

std::string Draft::next_name(std::string_view stem) const {
  const auto has_stem = [&](const Object& object) {
    return object.name.starts_with(stem) && std::isdigit(object.name[stem.size()]) != 0;
  };
  return fmt::format("{}{}", stem, 1 + std::ranges::count_if(state().objects, has_stem));
}

std::string Draft::make(std::string_view stem, const std::string& call) {
  const std::string name = next_name(stem);
  return add("{} = {}", name, call) ? name : "";
}

}  // namespace greencts::programs
