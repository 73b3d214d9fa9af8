// Loading a kernel that launches kernels may widen every partition until the process ends.
#include "partition.h"

namespace {

MpSet mps_of_a_child(gcts_stream stream) {
  const Survey survey;
  set_up(api::launch_from_device(&survey.kernel, stream));
  synchronize(stream);
  return survey.mps();
}

// Matches MPs of the partition, with as many others as the contract allows.
struct InsideButForTheAllowance {
  const Partition& partition;

  Finding operator()(const MpSet& used) const {
    const std::uint32_t extra = on_major(contract().child_extra_mps, device().properties().major);
    const std::uint32_t most = partition.green.granted() + extra;
    set_up(most < device().mp_count(), "the partition is allowed the whole device");
    Finding finding = NoMoreMpsThan{most}(used | partition.mps);
    if (finding) {
      finding->expected = fmt::format("the partition's {} MPs, and at most {} others",
                                      partition.green.granted(), extra);
    }
    return finding;
  }
};

}  // namespace

GREENCTS_CASE(isolation, child_kernel_is_confined, Promise::confinement,
              "A kernel's child runs in its parent's partition, or on the few more MPs that the "
              "contract allows.",
              Feature::child_kernels, Trait::own_process) {
  const Partition partition;
  EXPECT_THAT(mps_of_a_child(partition.stream), InsideButForTheAllowance{partition});
}

GREENCTS_CASE(isolation, confined_after_a_child_kernel, Promise::confinement,
              "Once a child kernel has run, other kernels gain no more MPs than the contract "
              "allows, in its context and in the next.",
              Feature::child_kernels, Trait::own_process) {
  const Split made = device().small_groups(2);
  const Partition parent{made.groups[0]};
  const Partition sibling{made.groups[1]};
  mps_of_a_child(parent.stream);
  EXPECT_THAT(mps_of(parent.stream), InsideButForTheAllowance{parent});
  EXPECT_THAT(mps_of(sibling.stream), InsideButForTheAllowance{sibling});
}

GREENCTS_CASE(isolation, disjoint_after_a_child_kernel, Promise::confinement,
              "Once a child kernel has run, the groups of a split still share no MP.",
              Level::observe, Feature::child_kernels, Trait::own_process) {
  std::list<Partition> groups;
  const Split made = split(device().resource(), device().small_count());
  for (std::uint32_t i = 0; i < made.count; ++i) groups.emplace_back(made.groups[i]);
  mps_of_a_child(groups.front().stream);

  MpSet extra;
  MpSet of_siblings;
  for (const Partition& group : groups) {
    const MpSet gained = mps_of(group.stream) - group.mps;
    extra = extra | gained;
    for (const Partition& sibling : groups) of_siblings = of_siblings | (gained & sibling.mps);
  }
  note("extra MPs", std::ssize(extra));
  note_whether("some belong to a sibling", !of_siblings.empty());
  if (!EXPECT_OF("the MPs gained from a sibling", of_siblings.size(), Is(0))) {
    note_hazard("Once a kernel has launched a kernel, partitions gain MPs of their siblings.");
  }
}
