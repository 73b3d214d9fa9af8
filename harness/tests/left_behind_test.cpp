// Memory that queued work may still touch is neither freed nor used again.
#include "judging.h"

namespace {

using LeftBehind = Judging;

TEST_F(LeftBehind, MemoryOfACaseThatIsCutShortIsFreedOnceItsWorkHasEnded) {
  static const volatile std::uint32_t* work_ended;
  static std::vector<std::uint32_t> ended_at_each_free;
  gcts_driver watching = intact;
  watching.memory_free = [](gcts_address address) {
    ended_at_each_free.push_back(+*work_ended);
    return intact.memory_free(address);
  };
  use_driver(watching);
  const Outcome found = run([] {
    const Stream stream = plain_stream();
    const Pinned ended;
    work_ended = static_cast<std::uint32_t*>(ended.data());
    const DeviceBuffer data{4096};
    launch(spin_kernel(1, 5ms), stream);
    launch(multiply_kernel(data, 2), stream);
    store(ended.address(), 1, stream);
    set_up(false, "cut short");
  });
  EXPECT_EQ(found.status, Status::inconclusive);
  EXPECT_EQ(ended_at_each_free, std::vector<std::uint32_t>{1});
}

TEST_F(LeftBehind, WithNoWayToWaitForTheDeviceStrayWorkKeepsItsPinnedMemory) {
  gcts_driver lacking = intact;
  lacking.context_synchronize = nullptr;
  use_driver(lacking);
  static std::vector<gcts_address> words;
  const auto idle = [] { words.push_back(Pinned{}.address()); };
  run(idle);
  run([] {
    const Stream stream = plain_stream();
    launch(spin_kernel(1, 50ms), stream);
    words.push_back(Marker{stream}.address());
  });
  run(idle);
  EXPECT_EQ(words[0], words[1]);
  EXPECT_NE(words[1], words[2]);
  intact.context_synchronize();
}

}  // namespace
