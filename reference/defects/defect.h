// What a defect is written with. docs/mutation.md explains how to add one.
#pragma once

#include <span>

#include "core/grant.h"
#include "defects/arguments.h"
#include "defects/catalogue.h"
#include "defects/ledger.h"
#include "device/policy.h"

namespace greencts::reference {

constexpr auto kUnknownError = static_cast<Result>(999);

// A driver with no fault, until a subclass overrides a call, a decision of the scheduler, or a
// rule.
class Defect : public Policy {
 public:
  // A defect that calls hang() sets this, so that `greencts mutate` does not wait long for it.
  static constexpr bool kHangs = false;

  virtual void alter(Profile& /*profile*/) {}

#define GREENCTS_DECLARE(name) virtual Result on_##name(name##_call call);
  GREENCTS_ENTRY_POINTS(GREENCTS_DECLARE)
#undef GREENCTS_DECLARE

 protected:
  // Where a green context's kernel runs, given where it should.
  virtual MpSet place(const Job& /*job*/, const MpSet& mps) { return mps; }
  MpSet allowed_mps(const Job& job, const MpSet& owned) override;

  // The correct driver. A decision of the scheduler must not call it, nor a helper that does.
  Ledger& api() { return *ledger_; }

  [[nodiscard]] const Profile& profile() const { return profile_; }
  [[nodiscard]] MpSet whole_device() const;
  [[nodiscard]] MpSet with_stray(const MpSet& mps) const;
  // Rewrites a valid MP resource, so that the driver believes it. An empty one stays as it is.
  void set_mps(Resource& resource, const MpSet& mps) const;
  void rewrite(Resource& resource, const Grant& grant) const;
  // Changes one thing that a resource says of itself, such as &Grant::alignment.
  void restate(Resource& resource, uint32_t Grant::*field, std::int64_t value) const;

  // Each is null where there is no green context.
  Green owner_of(Stream stream);
  Green current_green();
  Green newest_green();

  MpSet mps_of(Green green);
  bool is_destroyed(Green green);
  bool is_capturing(Stream stream);
  bool any_capturing(const Streams& streams);
  bool is_busy(Stream stream);
  bool any_busy(const Streams& streams);
  bool is_pending(Event event);
  void drain(const Streams& streams);
  // The second does nothing where the first would join or spoil a capture.
  void add_edge(Stream later, Stream earlier);
  void order_after(Stream later, Stream earlier);

  // A launch that the scheduler is to tell from others.
  void tag(launch_call& call);
  static bool is_tagged(const Job& job);

 private:
  friend class DefectiveDriver;

  Ledger* ledger_ = nullptr;
  Profile profile_;
  Launch tagged_;
};

// Both are empty for what is no valid resource.
Grant grant_of(const Resource* resource);
MpSet mps_in(const Resource* resource);

// What a successful call wrote: nothing, in a dry run.
std::span<Resource> groups_of(const split_by_count_call& call);
std::span<Resource> groups_of(const split_structured_call& call);
// Empty for a null array.
std::span<Group> requests_of(const split_structured_call& call);
std::span<Group> requests_of(const split_in_domains_call& call);
std::span<Resource> resources_of(const generate_desc_call& call);

MpSet lowest(const MpSet& mps, size_t count);
bool is_converted(Context context);
bool is_default_stream(Stream stream);
bool on_first_thread();  // The process's own.

[[noreturn]] void crash();
[[noreturn]] void hang();

template <typename Seeded>
bool register_defect(const char* suite, const char* name, const char* profile,
                     const char* sentence) {
  all_defects().push_back(
      {suite, name, profile, sentence, Seeded::kHangs, "", []() -> Defect* { return new Seeded; }});
  return true;
}

}  // namespace greencts::reference

// Follows `struct`, and opens a subclass of Defect. In the hooks below, `call` has a field for
// each argument.
#define DEFECT(suite, name, profile, sentence)                           \
  Seeded_##name;                                                         \
  [[maybe_unused]] const bool registered_##name =                        \
      register_defect<Seeded_##name>(#suite, #name, #profile, sentence); \
  struct Seeded_##name final : Defect

// Takes the call's place. `call.make(api())` makes it correctly.
#define INSTEAD_OF(name) Result on_##name([[maybe_unused]] name##_call call) override

// Runs first, and may change the arguments.
#define BEFORE(name)         \
  INSTEAD_OF(name) {         \
    before_##name(call);     \
    return call.make(api()); \
  }                          \
  void before_##name([[maybe_unused]] name##_call& call)

// Runs if the call succeeded.
#define AFTER(name)                             \
  INSTEAD_OF(name) {                            \
    const Result result = call.make(api());     \
    if (result == kSuccess) after_##name(call); \
    return result;                              \
  }                                             \
  void after_##name([[maybe_unused]] const name##_call& call)

// Answers `code`, without making the call, when the condition holds.
#define ANSWERS(name, code, condition)                                 \
  INSTEAD_OF(name) { return (condition) ? (code) : call.make(api()); } \
  static_assert(true)

// Answers `code` in place of a refusal, `result`, when the condition holds.
#define MISREPORTS(name, code, condition)   \
  INSTEAD_OF(name) {                        \
    const Result result = call.make(api()); \
    if (result == kSuccess) return result;  \
    return (condition) ? (code) : result;   \
  }                                         \
  static_assert(true)
