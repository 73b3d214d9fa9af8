// That each defect is well formed and narrow. `greencts mutate` shows that each has an effect.
#include <gtest/gtest.h>

#include "defects/defect.h"
#include "tests/rig.h"

namespace greencts::reference {
namespace {

Rig rig_with(const DefectEntry& entry) {
  const Profile profile = load_profile(entry.profile);
  return {profile, make_defective(profile, entry)};
}

// Gives the MPs that a kernel ran on, in a context that is gone again.
std::set<uint32_t> ordinary_use(const Rig& rig) {
  const Green green = rig.green(rig.split(16, 1).groups[0]);
  const Stream stream = rig.stream(green);
  std::set<uint32_t> mps = rig.mps_of(stream);
  must(rig->stream_destroy(stream));
  must(rig->green_destroy(green));
  return mps;
}

TEST(Catalogue, EachDefectIsNamedOnceAndDescribed) {
  const std::set<std::string_view> suites{"api",    "errors",    "lifecycle",
                                          "events", "isolation", "qos"};
  std::set<std::string_view> names;
  std::set<std::string_view> suites_seen;
  for (const DefectEntry& entry : all_defects()) {
    SCOPED_TRACE(entry.name);
    EXPECT_TRUE(names.insert(entry.name).second);
    EXPECT_EQ(&find_defect(entry.name), &entry);
    EXPECT_TRUE(entry.sentence.ends_with('.'));
    suites_seen.insert(entry.suite);
  }
  EXPECT_EQ(suites_seen, suites);
}

TEST(Catalogue, OrdinaryUseSurvivesEachDefect) {
  for (const DefectEntry& entry : all_defects()) {
    SCOPED_TRACE(entry.name);
    const Rig rig = rig_with(entry);
    EXPECT_EQ(rig.mps_of(rig.stream()).size(), rig.profile.mp_count);
    EXPECT_GE(ordinary_use(rig).size(), 16);
  }
}

TEST(Catalogue, ANameIsFoundAsPeopleTypeIt) {
  EXPECT_EQ(find_defect(" Mask-Wraps-At-64").name, "mask_wraps_at_64");
  try {
    find_defect("mask_warps_at_64");
    FAIL() << "a misspelt name was accepted";
  } catch (const std::invalid_argument& error) {
    EXPECT_NE(std::string(error.what()).find("nearest is 'mask_wraps_at_64'"), std::string::npos);
  }
}

TEST(Seeding, TheLayerAloneChangesNothing) {
  const Rig clean("h100");
  const Rig layered = rig_with({.profile = "h100", .make = [] { return new Defect; }});
  EXPECT_EQ(ordinary_use(layered), ordinary_use(clean));
  EXPECT_EQ(layered->now(), clean->now());
}

TEST(Seeding, ADefectCanChangeArgumentsOutputsAndCodes) {
  Resource resource{};
  EXPECT_EQ(rig_with(find_defect("negative_device_means_the_first"))
                ->device_resource(-1, &resource, kMpResource),
            kSuccess);
  EXPECT_EQ(rig_with(find_defect("device_resource_holds_back_mps")).whole.mp.count, 54);
  const Rig lenient = rig_with(find_defect("destroy_accepts_null"));
  EXPECT_EQ(lenient->green_destroy(nullptr), kSuccess);
  EXPECT_EQ(lenient->green_destroy(reinterpret_cast<Green>(&resource)), kInvalidContext);
}

TEST(Seeding, ADefectCanChangeARuleOrTheScheduler) {
  EXPECT_EQ(rig_with(find_defect("smallest_partition_is_four")).split(2).groups[0].mp.count, 4);
  const Rig rig = rig_with(find_defect("third_stream_is_shifted"));
  const Green green = rig.green(rig.split(16, 1).groups[0]);
  const auto first = rig.mps_of(rig.stream(green));
  EXPECT_EQ(rig.mps_of(rig.stream(green)), first);
  const auto third = rig.mps_of(rig.stream(green));
  EXPECT_NE(third, first);
  EXPECT_EQ(third.size(), first.size());
}

}  // namespace
}  // namespace greencts::reference
