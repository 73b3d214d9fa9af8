#include <gtest/gtest.h>

#include "tests/rig.h"

namespace greencts::reference {
namespace {

template <typename Load>
void expect_refusal(Load load, const std::string& cause) {
  try {
    load();
    ADD_FAILURE() << "accepted; expected: " << cause;
  } catch (const ProfileError& error) {
    EXPECT_NE(std::string(error.what()).find(cause), std::string::npos) << error.what();
  }
}

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

TEST(Profile, AVersionOneFileStillLoads) {
  const Rig rig(GREENCTS_TEST_DATA "/profile-v1.json");
  EXPECT_STREQ(rig.profile.rules.contract, "cuda-13.0");
  EXPECT_EQ(rig.profile.device_name, "Größe 測試 🙂");
  EXPECT_EQ(rig.split(4).groups.size(), 4);
  EXPECT_EQ(rig.free_bytes(), 1 << 30);
  EXPECT_FALSE(rig.profile.graphs);
}

TEST(Profile, ABaseSuppliesWhatAFileLeavesOut) {
  const Profile profile = variant("h100", R"("mp_count": 144)");
  EXPECT_EQ(profile.mp_count, 144);
  EXPECT_EQ(profile.alignment, 8);
}

TEST(Profile, ReadsFilesAsPeopleSaveThem) {
  const std::u16string wide = uR"({"version": 1, "base": "tiny", "device_name": "é🙂"})";
  for (const std::string& bytes :
       {utf16(u"\uFEFF" + wide, false), utf16(u"\uFEFF" + wide, true), utf16(wide, false),
        utf16(wide, true),
        std::string("\xEF\xBB\xBF\r\n{\"Version\": 1.0,\r\n// A note\r\n\"BASE \": \" Tiny\", "
                    "\"Device_Name\": \"é🙂\"}\r\n")}) {
    const Profile profile = parse_profile(bytes, "saved");
    EXPECT_EQ(profile.device_name, "é🙂");
    EXPECT_EQ(profile.mp_count, 8);
  }
  EXPECT_EQ(load_profile("H100").name, "h100");
}

TEST(Profile, ABadValueIsNamedWithItsCure) {
  const std::pair<const char*, const char*> mistakes[]{
      {R"("mp_cuont": 8)", R"(unknown key "mp_cuont"; the nearest is "mp_count")"},
      {R"("mp_count": 0)", R"("mp_count" is 0, but must be a whole number from 1 to 512)"},
      {R"("mp_count": 18446744073709551615)", "from 1 to 512"},
      {R"("mp_count": 8.5)", "whole number"},
      {R"("mp_count": "8")", "without quotes"},
      {R"("mp_count": 8, "MP_Count": 8)", "appears twice"},
      {R"("mp_count": 4)", R"(the sum of "clusters" (8) exceeds "mp_count" (4))"},
      {R"("mp_count": 9)", R"("mp_count" (9) is no multiple of "granularity" (2))"},
      {R"("alignment": 8, "min_partition": 8)", R"(exceeds the largest of "clusters" (4))"},
      {R"("graphs": "no")", "must be true or false"},
      {R"("clusters": 4)", "must be a list"},
      {R"("domains": [2, 1])", R"(the sum of "domains" (3) exceeds the number of "clusters" (2))"},
      {R"("domains": [0])", R"("domains" is 0, but must be a whole number from 1)"},
      {R"("contract": "cuda-11")", "must be one of core, musa-5.1, cuda-12.4"}};
  for (const auto& mistake : mistakes) {
    expect_refusal([&] { variant("tiny", mistake.first); }, mistake.second);
  }
}

TEST(Profile, ABadFileIsExplained) {
  const std::pair<std::string, const char*> files[]{
      {"\r\n", "profile mine.json: it is empty"},
      {"[1]", "must be a JSON object"},
      {"{\n\"version\": 1,\n}", "line 3"},
      {R"({"version": 1,})", "a comma after the last item"},
      {"{\"device_name\": \"\xE9\"}", "ill-formed UTF-8"},
      {std::string(10'000, '['), "nested too deeply"},
      {"{}", R"("version" is missing)"},
      {R"({"version": 2, "novelty": 1})", "format version 2, and this release reads version 1"},
      {R"({"version": 1, "contract": "core"})", R"("mp_count" is missing)"},
      {R"({"version": 1, "base": "h200"})", "must be one of mp64, s5000, h100"}};
  for (const auto& file : files) {
    expect_refusal([&] { parse_profile(file.first, "mine.json"); }, file.second);
  }
  expect_refusal([] { load_profile("h101"); },
                 "(mp64, s5000, h100, wave64, tiny, domains, runtime)");
  expect_refusal([] { load_profile(GREENCTS_TEST_DATA); }, "Is a directory");
}

}  // namespace
}  // namespace greencts::reference
