// Defects in splits by count.
#include <algorithm>
#include <utility>

#include "defects/defect.h"

namespace greencts::reference {
namespace {

bool is_of_another_type(const Resource* input) {
  return input != nullptr && input->type != kMpResource;
}

struct DEFECT(api, split_rounds_minimum_down, h100,
              "A minimum between two multiples of the alignment is rounded down, not up.") {
  BEFORE(split_by_count) {
    if (call.flags == 0 && call.min_count < 128) call.min_count -= call.min_count % 8;
  }
};

struct DEFECT(api, last_group_takes_the_remainder, s5000,
              "A remainder smaller than a group is added to the last of several groups.") {
  AFTER(split_by_count) {
    const auto groups = groups_of(call);
    const MpSet rest = mps_in(call.remainder);
    if (groups.size() < 2 || rest.none() || rest.count() >= groups.back().mp.count) return;
    set_mps(groups.back(), mps_in(&groups.back()) | rest);
    *call.remainder = {};
  }
};

struct DEFECT(
    api, spare_mps_are_dealt_to_the_groups, mp64,
    "A small remainder gives each of several groups one more MP, which breaks the granularity.") {
  AFTER(split_by_count) {
    const auto groups = groups_of(call);
    MpSet rest = mps_in(call.remainder);
    if (groups.size() < 2 || rest.count() < groups.size() || rest.count() >= groups[0].mp.count)
      return;
    for (Resource& group : groups) {
      set_mps(group, mps_in(&group) | lowest(rest, 1));
      rest &= ~mps_in(&group);
    }
    set_mps(*call.remainder, rest);
  }
};

struct DEFECT(api, exact_fit_makes_a_group_too_few, mp64,
              "Where large groups would use every MP, the last is left in the remainder.") {
  BEFORE(split_by_count) {
    const auto total = static_cast<uint32_t>(mps_in(call.input).count());
    if (call.groups == nullptr || call.count == nullptr || call.min_count < 16) return;
    if (total > call.min_count && total % call.min_count == 0) {
      *call.count = std::min(*call.count, total / call.min_count - 1);
    }
  }
};

struct DEFECT(api, split_refuses_a_large_count, mp64,
              "A split refuses a group count above the MP count, such as the guide's unset one.") {
  ANSWERS(split_by_count, kInvalidValue,
          call.groups != nullptr && call.count != nullptr && *call.count > profile().mp_count);
};

struct DEFECT(api, remainder_drops_unused_groups, wave64,
              "Where several groups are asked for but more would fit, the others' MPs are lost.") {
  AFTER(split_by_count) {
    const auto groups = groups_of(call);
    const MpSet rest = mps_in(call.remainder);
    if (groups.size() < 3 || rest.none()) return;
    set_mps(*call.remainder, lowest(rest, rest.count() % groups[0].mp.count));
  }
};

struct DEFECT(
    api, split_reports_groups_that_would_fit, mp64,
    "A split limited to three groups or more reports how many would fit, not how many it made.") {
  AFTER(split_by_count) {
    if (groups_of(call).size() < 3 || call.min_count == 0 || call.input == call.groups) return;
    api().split_by_count(nullptr, call.count, call.input, nullptr, call.flags, call.min_count);
  }
};

struct DEFECT(api, split_writes_past_the_array, h100,
              "A split that fills an array of two or more writes an end marker just past it.") {
  INSTEAD_OF(split_by_count) {
    const uint32_t room = call.groups != nullptr && call.count != nullptr ? *call.count : 0;
    const Result result = call.make(api());
    if (result == kSuccess && room > 1 && *call.count == room) call.groups[room].type = kNoResource;
    return result;
  }
};

struct DEFECT(
    api, dry_run_ignores_clusters, h100,
    "A dry run divides the MP count by the minimum, so at 8 it counts a group too many.") {
  AFTER(split_by_count) {
    if (call.groups == nullptr && call.min_count == 8) *call.count = call.input->mp.count / 8;
  }
};

struct DEFECT(
    api, dry_run_reads_the_count, h100,
    "A dry run takes a count that is not 0 on entry as a limit, though it is only an output.") {
  INSTEAD_OF(split_by_count) {
    const uint32_t limit = call.count != nullptr ? *call.count : 0;
    const Result result = call.make(api());
    if (result == kSuccess && limit != 0 && limit < *call.count) *call.count = limit;
    return result;
  }
};

struct DEFECT(api, empty_remainder_is_unwritten, h100,
              "When no MP is left over, the remainder keeps whatever it held before the call.") {
  INSTEAD_OF(split_by_count) {
    if (call.remainder == nullptr) return call.make(api());
    const Resource before = *call.remainder;
    const Result result = call.make(api());
    if (call.remainder->type == kNoResource) *call.remainder = before;
    return result;
  }
};

struct DEFECT(api, split_needs_a_remainder, h100, "A real split refuses a null remainder.") {
  ANSWERS(split_by_count, kInvalidValue, call.groups != nullptr && call.remainder == nullptr);
};

struct DEFECT(api, split_refuses_the_whole_device, h100,
              "A minimum equal to the input's MP count is refused as too large.") {
  ANSWERS(split_by_count, kInvalidResourceConfiguration,
          call.min_count > 0 && call.min_count == mps_in(call.input).count());
};

struct DEFECT(api, split_refuses_a_minimum_of_zero, h100, "A minimum of 0 is refused.") {
  ANSWERS(split_by_count, kInvalidValue, call.min_count == 0);
};

struct DEFECT(api, zero_minimum_does_not_divide_equally, mp64,
              "A minimum of 0 gives the smallest groups, and not equal shares of the input.") {
  void alter(Profile& profile) override { profile.rules.zero_divides_equally = false; }
};

struct DEFECT(api, coscheduling_flag_has_no_effect, h100,
              "The flag that ignores co-scheduling lowers neither the minimum nor the alignment.") {
  BEFORE(split_by_count) {
    if (call.flags == kSplitIgnoreCoscheduling) call.flags = 0;
  }
};

struct DEFECT(api, coscheduling_flag_takes_effect_late, h100,
              "The flag that ignores co-scheduling works only if the split before had it too.") {
  uint32_t previous = 0;
  BEFORE(split_by_count) {
    const bool changed = std::exchange(previous, call.flags) != call.flags;
    if (changed && call.flags == kSplitIgnoreCoscheduling) call.flags = 0;
  }
};

struct DEFECT(
    api, max_cluster_flag_caps_groups, h100,
    "With the max-cluster flag no group is larger than a cluster, whatever the minimum.") {
  BEFORE(split_by_count) {
    if (call.flags == kSplitMaxCluster && call.min_count > 16 && call.min_count <= 132) {
      call.min_count = 16;
    }
  }
};

struct DEFECT(api, split_consumes_its_input, mp64,
              "A split into four groups or more takes their MPs out of its input.") {
  AFTER(split_by_count) {
    if (groups_of(call).size() < 4) return;
    set_mps(*const_cast<Resource*>(call.input), mps_in(call.remainder));
  }
};

struct DEFECT(api, context_resource_cannot_be_split, h100,
              "A green context's resource is refused as a split's input.") {
  ANSWERS(split_by_count, kInvalidResourceConfiguration,
          mps_in(call.input).any() && mps_in(call.input) != whole_device());
};

struct DEFECT(api, dry_run_ignores_the_coscheduling_flag, h100,
              "A dry run drops the flag that ignores co-scheduling, so it counts too few groups.") {
  BEFORE(split_by_count) {
    if (call.groups == nullptr && call.flags == kSplitIgnoreCoscheduling) call.flags = 0;
  }
};

struct DEFECT(errors, split_accepts_null_count, h100, "A split succeeds with a null group count.") {
  MISREPORTS(split_by_count, kSuccess, call.count == nullptr);
};

struct DEFECT(errors, split_calls_null_input_out_of_memory, mp64,
              "A split of a null input is said to be out of memory.") {
  MISREPORTS(split_by_count, kOutOfMemory, call.input == nullptr);
};

struct DEFECT(errors, split_takes_no_room_for_one, h100,
              "A split into an array with room for no group writes one all the same.") {
  BEFORE(split_by_count) {
    if (call.groups != nullptr && call.count != nullptr && *call.count == 0) *call.count = 1;
  }
};

struct DEFECT(errors, split_ignores_high_flag_bits, h100,
              "A split ignores unknown flags above the lowest eight bits.") {
  BEFORE(split_by_count) { call.flags &= 0xFF; }
};

struct DEFECT(errors, split_clamps_an_excessive_minimum, mp64,
              "A minimum above the input's MP count is cut down to it.") {
  BEFORE(split_by_count) {
    call.min_count = std::min<size_t>(call.min_count, mps_in(call.input).count());
  }
};

struct DEFECT(
    errors, split_makes_odd_groups, mp64,
    "An odd minimum gives groups of exactly that size, which breaks the granularity of 2.") {
  AFTER(split_by_count) {
    if (call.min_count % 2 == 0 || call.min_count == 1) return;
    for (Resource& group : groups_of(call)) {
      const MpSet kept = lowest(mps_in(&group), call.min_count);
      const MpSet rest = mps_in(call.remainder) | (mps_in(&group) & ~kept);
      set_mps(group, kept);
      Grant remainder = grant_of(&group);
      remainder.mps = rest;
      if (call.remainder != nullptr) rewrite(*call.remainder, remainder);
    }
  }
};

struct DEFECT(errors, huge_minimum_wraps_round, h100,
              "A minimum near 2^32 overflows as it is aligned, and gives the smallest groups.") {
  BEFORE(split_by_count) {
    if (call.min_count > UINT32_MAX - 7) call.min_count = 0;
  }
};

struct DEFECT(errors, splits_ignore_the_input_type, h100,
              "Both splits take an input of another type for the device's MPs.") {
  Resource device{};
  const Resource* mended(const Resource* input) {
    if (!is_of_another_type(input)) return input;
    api().device_resource(0, &device, kMpResource);
    return &device;
  }
  BEFORE(split_by_count) { call.input = mended(call.input); }
  BEFORE(split_structured) { call.input = mended(call.input); }
};

struct DEFECT(errors, split_output_can_be_split_again, h100,
              "A split by count accepts another split's output, with no context between them.") {
  Resource input{};
  BEFORE(split_by_count) {
    Grant grant = grant_of(call.input);
    if (std::exchange(grant.source, 0) == 0) return;
    rewrite(input, grant);
    call.input = &input;
  }
};

struct DEFECT(errors, split_in_place_crashes, h100,
              "A split whose result is the same object as its input crashes.") {
  BEFORE(split_by_count) {
    if (call.input != nullptr && call.input == call.groups) crash();
  }
};

struct DEFECT(errors, split_in_place_loses_mps, h100,
              "A split that writes over its input succeeds, with no MPs in that output.") {
  AFTER(split_by_count) {
    if (call.groups == nullptr) return;
    if (call.input == call.groups) call.groups->mp.count = 0;
    if (call.input == call.remainder) call.remainder->mp.count = 0;
  }
};

struct DEFECT(errors, refused_split_spoils_its_input, mp64,
              "A split that is refused as too large leaves its input empty.") {
  INSTEAD_OF(split_by_count) {
    const Result result = call.make(api());
    if (result == kInvalidResourceConfiguration) *const_cast<Resource*>(call.input) = {};
    return result;
  }
};

struct DEFECT(isolation, neighbouring_groups_overlap, h100,
              "In a split of three groups or more, the last has one MP of the group before it.") {
  AFTER(split_by_count) {
    const auto groups = groups_of(call);
    if (groups.size() < 3) return;
    const MpSet own = mps_in(&groups.back());
    set_mps(groups.back(),
            lowest(own, own.count() - 1) | lowest(mps_in(&groups[groups.size() - 2]), 1));
  }
};

struct DEFECT(isolation, remainder_overlaps_the_groups, h100,
              "The remainder has the right count, but starts from the input's first MP.") {
  AFTER(split_by_count) {
    if (call.groups == nullptr || call.remainder == nullptr || call.input == call.groups) return;
    set_mps(*call.remainder, lowest(mps_in(call.input), call.remainder->mp.count));
  }
};

struct DEFECT(isolation, nested_split_leaves_its_parent, h100,
              "A split of a context's resource takes its first group from outside that context.") {
  AFTER(split_by_count) {
    const MpSet outside = whole_device() & ~mps_in(call.input);
    if (call.groups == nullptr || call.input == call.groups || call.input == call.remainder) return;
    const size_t size = call.groups->mp.count;
    if (outside.count() >= size) set_mps(*call.groups, lowest(outside, size));
  }
};

struct DEFECT(isolation, max_cluster_flag_has_no_effect, h100,
              "A split for the largest clusters scatters each group over the clusters, as a plain "
              "one does.") {
  BEFORE(split_by_count) {
    if (call.flags == kSplitMaxCluster) call.flags = 0;
  }
};

struct DEFECT(api, groups_state_the_least_alignment, h100,
              "The groups of a split by count state an alignment of 2.") {
  AFTER(split_by_count) {
    for (Resource& group : groups_of(call)) restate(group, &Grant::alignment, 2);
  }
};

}  // namespace
}  // namespace greencts::reference
