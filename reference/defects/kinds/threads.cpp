// A thread's kind follows from who calls, and from each thread's stack of contexts.
#include "defects/kinds/short_answer.h"

namespace greencts::reference {
namespace {

class OfAThread final : public ShortAnswer {
 public:
  AFTER(context_push) {
    if (on_first_thread()) stack_.push_back({current_green(), false});
  }

  AFTER(context_pop) {
    if (on_first_thread() && !stack_.empty()) stack_.pop_back();
  }

  AFTER(context_set_current) {
    if (!on_first_thread()) {
      has_bystander_ = current_green() != nullptr;
    } else if (!stack_.empty()) {
      stack_.back() = {current_green(), true};
    }
  }

 private:
  struct Entry {
    Green green;
    bool was_set;
  };

  std::string kind_of(Stream stream) override {
    if (!on_first_thread()) return "new for each step";
    if (has_bystander_) return "beside a bystander";
    for (const Entry& entry : stack_) {
      if (entry.green != owner_of(stream)) return "with the neighbour current";
      if (entry.was_set) return "with its context current";
    }
    return "same";
  }

  std::vector<Entry> stack_;  // What the first thread has pushed.
  bool has_bystander_ = false;
};

[[maybe_unused]] const bool kThreadKinds = register_family<OfAThread>(
    {"api",
     "thread",
     "A stream's resource lacks an MP if it is asked for",
     {{"same", "by the first thread, with no other context set"},
      {"new for each step", "by any thread but the first"},
      {"with its context current", "after its context was set current"},
      {"with the neighbour current", "while another context is on the stack"},
      {"beside a bystander", "while another thread has a green context current"}}});

}  // namespace
}  // namespace greencts::reference
