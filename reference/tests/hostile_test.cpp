// What no legal program does: stale handles, bad flags, and threads that do not take turns.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <random>
#include <thread>

#include "core/grant.h"
#include "tests/rig.h"

namespace greencts::reference {
namespace {

class Monkey {
 public:
  Monkey(const Rig& rig, unsigned seed) : rig_(rig), api_(*rig.api), random_(seed) {}

  void play(int calls) {
    must(api_.context_set_current(rig_.primary));
    const auto moves = all_moves();
    for (int i = 0; i < calls; ++i) {
      const Nanos before = api_.now();
      trace.push_back(moves[below(moves.size())]());
      ASSERT_GT(api_.now(), before);
    }
  }

  void destroy_everything() {
    Graph unused{};
    for (const Stream stream : streams_) api_.capture_end(stream, &unused);
    for (const Stream stream : streams_) api_.stream_destroy(stream);
    for (const Green green : greens_) api_.green_destroy(green);
    for (const Address address : buffers_) api_.memory_free(address);
  }

  // Once the device is idle: every launch ran whole, inside its partition and in stream order.
  void check_launches() {
    const Topology topology(rig_.profile);
    std::map<Stream, Nanos> stream_free_at;
    for (const Launched& launched : launches_) {
      std::set<uint32_t> allowed;
      for (size_t mp = 0; mp < kMaxMps; ++mp) {
        if (launched.mps[mp]) allowed.insert(topology.id(mp));
      }
      const Nanos earliest = stream_free_at[launched.stream];
      for (const BlockRecord& record : launched.records) {
        ASSERT_EQ(record.written, 1);
        ASSERT_TRUE(allowed.contains(record.mp));
        ASSERT_GE(record.start_ns, earliest);
        stream_free_at[launched.stream] = std::max(stream_free_at[launched.stream], record.end_ns);
        trace.insert(trace.end(), {record.mp, record.start_ns});
        spans.push_back({record, launched.threads});
      }
    }
  }

  std::vector<uint64_t> trace;
  std::vector<std::pair<BlockRecord, int>> spans;  // Each block that ran, with its threads.

 private:
  struct Launched {
    Stream stream;
    MpSet mps;
    std::span<const BlockRecord> records;
    int threads;
  };

  uint32_t below(size_t limit) { return random_() % limit; }

  // Mostly a recent handle, which may be stale; sometimes null or garbage.
  template <typename Handle>
  Handle any(const std::vector<Handle>& pool) {
    if (pool.empty() || below(20) == 0) return std::bit_cast<Handle>(below(2) == 0 ? 0 : random_());
    return pool[pool.size() - 1 - below(std::min<size_t>(pool.size(), 5))];
  }

  template <typename Handle, typename Make>
  Result make(std::vector<Handle>& pool, Make call) {
    Handle handle{};
    const Result result = call(&handle);
    EXPECT_EQ(handle != Handle{}, result == kSuccess);
    if (result == kSuccess) pool.push_back(handle);
    return result;
  }

  Result split_and_create() {
    Resource input = rig_.whole;
    if (below(4) == 0) api_.green_resource(any(greens_), &input, kMpResource);
    std::array<Resource, 4> parts{};
    uint32_t count = 3;
    const Result result = api_.split_by_count(parts.data(), &count, &input, &parts[3], below(8) / 5,
                                              below(input.mp.count / 2 + 2));
    if (result != kSuccess) return result;
    EXPECT_EQ(parts[0].mp.count * count + parts[3].mp.count, input.mp.count);
    Descriptor descriptor{};
    api_.generate_desc(&descriptor, &parts[below(3)], 1 + below(2));
    return make(greens_, [&](Green* green) {
      return api_.green_create(green, descriptor, 0, rig_.profile.rules.create_flags[0]);
    });
  }

  Result launch() {
    const Stream stream = any(streams_);
    Resource resource{};
    int32_t status = kCaptureNone;
    api_.capture_status(stream, &status);
    if (const Result result = api_.stream_resource(stream, &resource, kMpResource)) return result;
    if (records_.size() < kMostBlocks) return kSuccess;
    const Launch kernel{.probe = kMpId,
                        .blocks = 1 + below(kMostBlocks),
                        .threads = 32 * (1 + below(32)),
                        .cluster_size = below(8) == 0 ? 2U : 0U,
                        .cooperative = below(8) == 0 ? 1U : 0U,
                        .output = address_of(records_.data()),
                        .nanoseconds = below(200 * kMicrosecond)};
    const Result result = api_.launch(&kernel, stream);
    if (result != kSuccess) return result;
    if (status == kCaptureNone && stream != nullptr) {
      launches_.push_back({stream, unseal(resource).value().mps, records_.first(kernel.blocks),
                           static_cast<int>(kernel.threads)});
    }
    records_ = records_.subspan(kernel.blocks);
    return result;
  }

  Result launch_on_buffers() {
    const Launch kernel{.probe = static_cast<int32_t>(below(8)),
                        .blocks = below(8),
                        .value = below(2),
                        .input = any(buffers_),
                        .output = any(buffers_) + below(3) * 2ULL,
                        .count = below(300),
                        .nanoseconds = below(kMillisecond)};
    return api_.launch(&kernel, any(streams_));
  }

  Result end_capture_and_launch() {
    Graph graph{};
    for (const Stream stream : streams_) api_.capture_end(stream, &graph);
    make(execs_, [&](GraphExec* exec) { return api_.graph_instantiate(exec, graph); });
    return api_.graph_launch(any(execs_), any(streams_));
  }

  Result switch_context() {
    Context context = rig_.primary;
    if (below(3) == 0) api_.context_from_green(&context, any(greens_));
    return api_.context_set_current(context);
  }

  std::vector<std::function<Result()>> all_moves() {
    const auto launch_checked = [this] { return launch(); };
    const auto green_stream = [this] {
      return make(streams_, [&](Stream* out) {
        return api_.green_stream_create(out, any(greens_), 1, -static_cast<int>(below(8)));
      });
    };
    return {launch_checked,
            launch_checked,
            launch_checked,
            launch_checked,
            green_stream,
            green_stream,
            [this] { return split_and_create(); },
            [this] { return launch_on_buffers(); },
            [this] { return end_capture_and_launch(); },
            [this] { return switch_context(); },
            [this] {
              return make(streams_,
                          [&](Stream* out) { return api_.stream_create(out, below(3), 0); });
            },
            [this] {
              return make(events_, [&](Event* out) { return api_.event_create(out, below(5)); });
            },
            [this] {
              return make(buffers_,
                          [&](Address* out) { return api_.memory_allocate(out, below(1000)); });
            },
            [this] { return api_.green_destroy(any(greens_)); },
            [this] { return api_.stream_destroy(any(streams_)); },
            [this] { return api_.event_destroy(any(events_)); },
            [this] { return api_.stream_free(any(buffers_), any(streams_)); },
            [this] { return api_.memory_fill(any(buffers_), below(2), below(200), any(streams_)); },
            [this] { return api_.event_record(any(events_), any(streams_)); },
            [this] { return api_.stream_wait_event(any(streams_), any(events_)); },
            [this] { return api_.green_record_event(any(greens_), any(events_)); },
            [this] { return api_.green_wait_event(any(greens_), any(events_)); },
            [this] { return api_.event_query(any(events_)); },
            [this] { return api_.stream_synchronize(any(streams_)); },
            [this] { return api_.capture_begin(any(streams_)); }};
  }

  static constexpr size_t kMostBlocks = 150, kRecords = 30'000;
  const Rig& rig_;
  Api& api_;
  std::mt19937_64 random_;
  std::span<BlockRecord> records_{rig_.pinned<BlockRecord>(kRecords), kRecords};
  std::vector<Green> greens_;
  std::vector<Stream> streams_;
  std::vector<Event> events_;
  std::vector<Address> buffers_;
  std::vector<GraphExec> execs_;
  std::vector<Launched> launches_;
};

void expect_no_mp_overfull(const Profile& profile, const std::vector<Monkey>& monkeys) {
  std::map<std::pair<uint32_t, Nanos>, int> changes;  // By MP, then by time.
  for (const Monkey& monkey : monkeys) {
    for (const auto& [record, threads] : monkey.spans) {
      changes[{record.mp, record.start_ns}] += threads;
      changes[{record.mp, record.end_ns}] -= threads;
    }
  }
  int resident = 0;
  for (const auto& change : changes) ASSERT_LE(resident += change.second, profile.threads_per_mp);
}

// Gives the first thread's trace.
std::vector<uint64_t> play(std::string_view profile, unsigned seed, unsigned threads) {
  SCOPED_TRACE(std::string(profile) + ", seed " + std::to_string(seed));
  const Rig rig{std::string(profile)};
  std::vector<Monkey> monkeys;
  monkeys.reserve(threads);
  for (unsigned i = 0; i < threads; ++i) monkeys.emplace_back(rig, seed * threads + i);
  std::vector<std::thread> players;
  players.reserve(threads);
  for (Monkey& monkey : monkeys) {
    players.emplace_back([player = &monkey] {
      player->play(2000);
      player->destroy_everything();
    });
  }
  for (std::thread& player : players) player.join();

  EXPECT_EQ(rig->context_synchronize(), kSuccess);
  EXPECT_EQ(rig.free_bytes(), rig.profile.memory_bytes);
  for (Monkey& monkey : monkeys) monkey.check_launches();
  EXPECT_GT(monkeys[0].spans.size(), 1000) << "too little ran to prove anything";
  expect_no_mp_overfull(rig.profile, monkeys);
  EXPECT_EQ(rig.mps_of(rig.stream()).size(), rig.profile.mp_count);
  must(rig->primary_release(0));
  EXPECT_EQ(rig->primary_release(0), kInvalidContext) << "a retain was left over";
  return monkeys[0].trace;
}

TEST(HostileCalls, KeepTheInvariants) {
  for (const BuiltInProfile& profile : built_in_profiles()) {
    for (unsigned seed = 0; seed < 6; ++seed) play(profile.name, seed, 1);
  }
}

TEST(HostileCalls, KeepTheInvariantsFromSeveralThreads) {
  for (const BuiltInProfile& profile : built_in_profiles()) play(profile.name, 100, 4);
}

TEST(HostileCalls, GiveTheSameCodesPlacesAndTimesForOneSeed) {
  const auto trace = play("h100", 7, 1);
  EXPECT_TRUE(trace == play("h100", 7, 1));
  EXPECT_FALSE(trace == play("h100", 8, 1));
}

}  // namespace
}  // namespace greencts::reference
