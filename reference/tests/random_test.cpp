// Generated programs on every profile. The harness serves one device a process, so each is a child.
#include <gtest/gtest.h>

#include <cstdio>

#include "fixtures/device.h"
#include "judging/execute.h"
#include "profiles/profile.h"
#include "programs/generator.h"
#include "programs/player.h"

namespace greencts {
namespace {

constexpr std::size_t kBatches = 8;
constexpr int kPrograms = 25;

void play_batches() {
  const std::size_t free_before = device().free_memory();
  programs::Tally tally;
  for (std::uint64_t seed = 0; seed < kBatches; ++seed) {
    const programs::Request request{seed, kPrograms, "group"};
    const std::string text = programs::generate(request);
    set_up(text == programs::generate(request), "one seed gave two batches");
    if (!programs::play(programs::read_program(text), programs::Pace::quick(), tally)) return;
  }
  set_up(tally.disturbed == 0 && tally.reached.work.size() > 100, "too little was judged");
  set_up(device().free_memory() == free_before, "the programs lost device memory");
}

[[noreturn]] void play_on(std::string_view profile) {
  load_adapter({.profile = std::string{profile}});
  const Outcome found = execute({"explore", "program", "", "", 0, play_batches}).outcome;
  std::fputs(found.reason.c_str(), stderr);
  std::exit(found.status == Status::pass ? 0 : 1);
}

TEST(GeneratedPrograms, FollowTheModelAndLoseNoMemory) {
  for (const reference::BuiltInProfile& profile : reference::built_in_profiles()) {
    EXPECT_EXIT(play_on(profile.name), testing::ExitedWithCode(0), "") << profile.name;
  }
}

}  // namespace
}  // namespace greencts
