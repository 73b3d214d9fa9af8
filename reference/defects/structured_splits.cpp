// Defects in structured splits.
#include <algorithm>
#include <utility>

#include "defects/defect.h"

namespace greencts::reference {
namespace {

struct DEFECT(api, discovery_leaves_the_count_unwritten, h100,
              "Discovery with a result array makes the group, but leaves 0 in its request.") {
  INSTEAD_OF(split_structured) {
    const auto requests = requests_of(call);
    const bool discovers = !requests.empty() && requests.back().mp_count == 0;
    const Result result = call.make(api());
    if (discovers && call.groups != nullptr) requests.back().mp_count = 0;
    return result;
  }
};

struct DEFECT(api, discovery_offers_too_much, h100,
              "A dry run offers one co-scheduled unit more than a real split can make.") {
  INSTEAD_OF(split_structured) {
    const auto requests = requests_of(call);
    const bool discovers = !requests.empty() && requests[0].mp_count == 0 && requests[0].flags == 0;
    const Result result = call.make(api());
    if (result == kSuccess && discovers && call.groups == nullptr) {
      requests[0].mp_count += requests[0].coscheduled;
    }
    return result;
  }
};

struct DEFECT(
    api, structured_dry_run_needs_discovery, h100,
    "A structured dry run fails where its first group has a count, though the real split works.") {
  ANSWERS(split_structured, kInvalidValue,
          call.groups == nullptr && !requests_of(call).empty() && call.requests->mp_count != 0);
};

struct DEFECT(api, dry_discovery_of_nothing_fails, h100,
              "A dry run that discovers no MP is refused, where it should report a count of 0.") {
  INSTEAD_OF(split_structured) {
    const Result result = call.make(api());
    const bool found_nothing = result == kSuccess && requests_of(call).back().mp_count == 0;
    return found_nothing ? kInvalidResourceConfiguration : result;
  }
};

struct DEFECT(api, structured_split_needs_a_remainder, h100,
              "A real structured split refuses a null remainder.") {
  ANSWERS(split_structured, kInvalidValue, call.groups != nullptr && call.remainder == nullptr);
};

struct DEFECT(api, backfill_has_no_effect, h100, "A structured split ignores the backfill flag.") {
  BEFORE(split_structured) {
    for (Group& request : requests_of(call)) request.flags &= ~kGroupBackfill;
  }
};

struct DEFECT(api, structured_groups_come_reversed, h100,
              "A structured split writes its first and last groups in each other's places.") {
  AFTER(split_structured) {
    if (call.groups != nullptr) std::swap(call.groups[0], call.groups[call.count - 1]);
  }
};

struct DEFECT(
    api, structured_split_keeps_default_alignment, h100,
    "A structured split refuses a count that is no multiple of 8, even co-scheduled in twos.") {
  ANSWERS(split_structured, kInvalidResourceConfiguration,
          !requests_of(call).empty() && call.requests->flags == 0 &&
              call.requests->mp_count % 8 != 0);
};

struct DEFECT(
    api, structured_group_misreports_alignment, h100,
    "A structured group reports the device's alignment, and not the one that was asked for.") {
  AFTER(split_structured) {
    for (Resource& group : groups_of(call)) restate(group, &Grant::alignment, profile().alignment);
  }
};

struct DEFECT(api, structured_remainder_keeps_a_group, h100,
              "The remainder of a structured split still holds the last group's MPs.") {
  AFTER(split_structured) {
    if (call.groups == nullptr || call.remainder == nullptr) return;
    set_mps(*call.remainder, mps_in(call.remainder) | mps_in(&call.groups[call.count - 1]));
  }
};

struct DEFECT(api, dry_discovery_forgets_earlier_groups, h100,
              "A dry run discovers each group in the whole input, and not in what is left of it.") {
  INSTEAD_OF(split_structured) {
    const auto requests = requests_of(call);
    std::vector<Group> asked(requests.begin(), requests.end());
    const Result result = call.make(api());
    if (result != kSuccess || call.groups != nullptr) return result;
    for (Group& alone : asked) api().split_structured(nullptr, 1, call.input, nullptr, 0, &alone);
    std::copy(asked.begin(), asked.end(), requests.begin());
    return result;
  }
};

struct DEFECT(api, backfilled_group_lacks_its_flag, h100,
              "A backfilled group has the right MPs, but its resource reports no backfill flag.") {
  AFTER(split_structured) {
    for (Resource& group : groups_of(call)) restate(group, &Grant::flags, 0);
  }
};

struct DEFECT(errors, structured_split_accepts_missing_arguments, h100,
              "A structured split succeeds with no input, no requests or a count of 0.") {
  MISREPORTS(split_structured, kSuccess, call.input == nullptr || requests_of(call).empty());
};

struct DEFECT(errors, structured_split_ignores_unknown_flags, h100,
              "A structured split ignores unknown flags, both its own and a group's.") {
  BEFORE(split_structured) {
    call.flags = 0;
    for (Group& request : requests_of(call)) request.flags &= kGroupBackfill;
  }
};

struct DEFECT(
    errors, structured_split_rounds_counts_up, h100,
    "A structured split rounds up a count that is no multiple of its co-scheduled size.") {
  BEFORE(split_structured) {
    for (Group& request : requests_of(call)) {
      const uint32_t step = request.coscheduled != 0 ? request.coscheduled : 8;
      if (request.flags == 0) request.mp_count = (request.mp_count + step - 1) / step * step;
    }
  }
};

struct DEFECT(errors, structured_split_mends_coscheduling, h100,
              "A co-scheduled size that is odd or above 32 is replaced by 2.") {
  BEFORE(split_structured) {
    for (Group& request : requests_of(call)) {
      if (request.coscheduled % 2 != 0 || request.coscheduled > 32) request.coscheduled = 2;
    }
  }
};

struct DEFECT(errors, unmet_structure_is_out_of_memory, h100,
              "A structured split that cannot be met is said to be out of memory.") {
  MISREPORTS(split_structured, kOutOfMemory, result == kInvalidResourceConfiguration);
};

struct DEFECT(errors, real_split_may_discover_nothing, h100,
              "A real split whose last group discovers no MPs succeeds, with an invalid group.") {
  INSTEAD_OF(split_structured) {
    const Result result = call.make(api());
    if (result != kInvalidResourceConfiguration || call.groups == nullptr) return result;
    const uint32_t last = call.count - 1;
    if (call.requests[last].mp_count != 0) return result;
    split_structured_call dry_run = call;
    dry_run.groups = nullptr;
    if (dry_run.make(api()) != kSuccess) return result;
    call.groups[last] = {};
    call.count = last;
    return last > 0 ? call.make(api()) : kSuccess;
  }
};

struct DEFECT(errors, backfill_excuses_too_small_a_group, h100,
              "With the backfill flag, a group smaller than its co-scheduled size is accepted.") {
  BEFORE(split_structured) {
    for (Group& request : requests_of(call)) {
      const auto unit = request.coscheduled != 0 ? request.coscheduled : profile().alignment;
      if (request.flags == kGroupBackfill && request.mp_count != 0 && request.mp_count < unit) {
        request.coscheduled = 2;
      }
    }
  }
};

struct DEFECT(isolation, structured_groups_overlap, h100,
              "A structured split's second group has one MP of its first.") {
  AFTER(split_structured) {
    if (groups_of(call).size() < 2) return;
    const MpSet own = mps_in(&call.groups[1]);
    set_mps(call.groups[1], lowest(own, own.count() - 1) | lowest(mps_in(call.groups), 1));
  }
};

struct DEFECT(api, zero_coscheduling_still_binds, domains,
              "A co-scheduled count of 0 limits a group's size, as it did before CUDA 13.4.") {
  void alter(Profile& profile) override { profile.rules.zero_coscheduling_binds = true; }
};

struct DEFECT(api, zero_coscheduling_is_overwritten, domains,
              "A split writes the default over a co-scheduled count of 0.") {
  AFTER(split_structured) {
    for (Group& request : requests_of(call)) {
      if (request.coscheduled == 0) request.coscheduled = profile().alignment;
    }
  }
};

struct DEFECT(api, zero_coscheduling_is_unbound_early, h100,
              "A co-scheduled count of 0 does not limit a group's size, before CUDA 13.4.") {
  void alter(Profile& profile) override { profile.rules.zero_coscheduling_binds = false; }
};

}  // namespace
}  // namespace greencts::reference
