// How fast the emulated device runs, and how its time and memory grow with the work.
#include <benchmark/benchmark.h>
#include <malloc.h>

#include <algorithm>
#include <cstdlib>

#include "tests/rig.h"

namespace {

size_t heap_bytes = 0;
size_t peak_heap_bytes = 0;

}  // namespace

// Not inlined, or GCC takes the free for a mismatch with new.
[[gnu::noinline]] void* operator new(size_t size) {
  void* block = std::malloc(size);
  if (block == nullptr) throw std::bad_alloc();
  heap_bytes += malloc_usable_size(block);
  peak_heap_bytes = std::max(peak_heap_bytes, heap_bytes);
  return block;
}

void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return operator new(size);
}

[[gnu::noinline]] void operator delete(void* block) noexcept {
  heap_bytes -= malloc_usable_size(block);
  std::free(block);
}

void operator delete(void* block, size_t /*size*/) noexcept { operator delete(block); }

namespace greencts::reference {
namespace {

// Times whole lives of a device. `submit` queues the work, and gives the number of blocks.
template <typename Submit>
void measure(benchmark::State& state, const Profile& profile, Submit submit) {
  // Otherwise only the large runs give their heap back, and pay for its page faults each time.
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
  const size_t before = peak_heap_bytes = heap_bytes;
  std::int64_t blocks = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const Rig rig(profile);
    blocks += submit(rig);
    must(rig->context_synchronize());
  }
  state.counters["blocks"] = {static_cast<double>(blocks), benchmark::Counter::kIsRate};
  state.counters["peak_heap_bytes"] = static_cast<double>(peak_heap_bytes - before);
}

void blocks(benchmark::State& state, int32_t probe) {
  const Launch kernel{.probe = probe,
                      .blocks = static_cast<uint32_t>(state.range(0)),
                      .threads = 1024,
                      .count = 1000,
                      .nanoseconds = kMillisecond};
  measure(state, load_profile("h100"), [&](const Rig& rig) {
    rig.launch(nullptr, kernel);
    return kernel.blocks;
  });
}
BENCHMARK_CAPTURE(blocks, spin, kSpin)->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(blocks, compute, kCompute)
    ->Arg(100'000)
    ->Arg(1'000'000)
    ->Unit(benchmark::kMillisecond);

// The kernels are slow enough that every stream has one waiting at once.
void streams(benchmark::State& state) {
  measure(state, load_profile("h100"), [&](const Rig& rig) {
    const Launch kernel{.blocks = 100, .threads = 1024, .nanoseconds = kSecond};
    for (int i = 0; i < state.range(0); ++i) rig.launch(rig.stream(nullptr, -(i % 6)), kernel);
    return state.range(0) * kernel.blocks;
  });
}
BENCHMARK(streams)->Arg(100)->Arg(1000)->Arg(10'000)->Unit(benchmark::kMillisecond);

// Each MP gets the same work, and every ten make a partition.
void mps(benchmark::State& state) {
  measure(state, variant("tiny", R"("mp_count": )" + std::to_string(state.range(0))),
          [](const Rig& rig) {
            const Launch kernel{.blocks = 10'000, .threads = 1024, .nanoseconds = kMillisecond};
            std::vector<Stream> partitions;
            for (const Resource& group : rig.split(10, rig.whole.mp.count / 10).groups)
              partitions.push_back(rig.stream(rig.green(group)));
            for (const Stream stream : partitions) rig.launch(stream, kernel);
            return static_cast<std::int64_t>(partitions.size()) * kernel.blocks;
          });
}
BENCHMARK(mps)->Arg(50)->Arg(500)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace greencts::reference

BENCHMARK_MAIN();
