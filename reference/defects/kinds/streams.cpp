// A stream's kind follows from its handle, or from how it was made.
#include "defects/kinds/short_answer.h"

namespace greencts::reference {
namespace {

constexpr int kDeepStack = 64;

class OfAStream final : public ShortAnswer {
 public:
  AFTER(context_push) { was_deep_ |= ++depth_ > kDeepStack; }
  AFTER(context_pop) { --depth_; }

  AFTER(green_stream_create) { kinds_[*call.stream] = by_priority(call.priority, "made for it"); }

  AFTER(stream_create) {
    // Under the primary context, a stream that is made for it looks like one made under it.
    const bool is_plain = current_green() == nullptr;
    kinds_[*call.stream] = is_plain ? "" : under_a_context(call.flags);
    was_deep_ = false;
  }

  AFTER(stream_destroy) { kinds_.erase(call.stream); }

 private:
  std::string kind_of(Stream stream) override {
    if (!is_default_stream(stream)) return kinds_[stream];
    if (stream == nullptr) return "null";
    return reinterpret_cast<std::uintptr_t>(stream) == kLegacyStream ? "legacy" : "per-thread";
  }

  static std::string by_priority(int32_t priority, const char* ordinary) {
    return priority == 0 ? ordinary : "priority " + std::to_string(priority);
  }

  [[nodiscard]] std::string under_a_context(uint32_t flags) const {
    if (flags != kStreamNonBlocking) return "blocking";
    if (depth_ > kDeepStack) return "made deep in the stack";
    return was_deep_ ? "made after a pop" : "made under it";
  }

  std::map<Stream, std::string> kinds_;
  int depth_ = 0;
  bool was_deep_ = false;  // Since the last stream was made.
};

[[maybe_unused]] const bool kStreamKinds = register_family<OfAStream>(
    {"api",
     "stream",
     "A stream's resource lacks an MP if the stream",
     {{"made for it", "was made for a green context, at the usual priority"},
      {"made under it", "was made while a green context was current"},
      {"blocking", "is a green context's blocking one"},
      {"made deep in the stack", "was made on top of more than 64 contexts"},
      {"made after a pop", "was made once a deep stack of contexts was popped"},
      {"null", "is the null one"},
      {"legacy", "is the legacy one"},
      {"per-thread", "is the per-thread one"},
      {"priority -1", "has priority -1"},
      {"priority -2", "has priority -2"},
      {"priority -3", "has priority -3"},
      {"priority -4", "has priority -4"},
      {"priority -5", "has priority -5"}}});

}  // namespace
}  // namespace greencts::reference
