// A reference that is ready for work, for the tests and benchmarks. Set-up that fails throws.
#pragma once

#include <algorithm>
#include <set>
#include <span>
#include <stdexcept>
#include <vector>

#include "core/api.h"
#include "device/policy.h"
#include "profiles/profile.h"

namespace greencts::reference {

constexpr Nanos kMicrosecond = 1000, kMillisecond = 1'000'000, kSecond = 1'000'000'000;

inline void must(Result result) {
  if (result != kSuccess) throw std::runtime_error(result_name(result));
}

inline Address address_of(const void* pinned) { return reinterpret_cast<Address>(pinned); }

// A built-in profile with some keys changed, such as `"mp_count": 64`.
inline Profile variant(const std::string& base, const std::string& keys) {
  return parse_profile(R"({"version": 1, "base": ")" + base + "\", " + keys + "}", "variant");
}

inline Profile under(const std::string& contract, const std::string& base = "h100") {
  return variant(base, R"("contract": ")" + contract + '"');
}

struct Split {
  std::vector<Resource> groups;
  Resource remainder{};
};

// A kernel that holds its stream until it is opened, or for a second.
struct Gate {
  uint32_t* words;

  void open() const { words[0] = 1; }
  [[nodiscard]] uint32_t state() const { return words[1]; }
};

struct Rig {
  explicit Rig(const std::string& name) : Rig(load_profile(name)) {}
  explicit Rig(const Profile& chosen, std::unique_ptr<Policy> policy = std::make_unique<Policy>())
      : Rig(chosen, make_reference(chosen, std::move(policy))) {}
  Rig(Profile chosen, std::unique_ptr<Api> driver)
      : profile(std::move(chosen)), api(std::move(driver)) {
    must(api->init());
    must(api->primary_retain(&primary, 0));
    must(api->context_set_current(primary));
    must(api->device_resource(0, &whole, kMpResource));
  }

  Api* operator->() const { return api.get(); }

  [[nodiscard]] Split split(uint32_t min_count, uint32_t most = kMaxMps, uint32_t flags = 0) const {
    Split split{std::vector<Resource>(most)};
    must(api->split_by_count(split.groups.data(), &most, &whole, &split.remainder, flags,
                             min_count));
    split.groups.resize(most);
    return split;
  }

  Result try_green(Green* green, std::vector<Resource> resources) const {
    Descriptor descriptor{};
    must(
        api->generate_desc(&descriptor, resources.data(), static_cast<uint32_t>(resources.size())));
    return api->green_create(green, descriptor, 0, profile.rules.create_flags.back());
  }

  template <typename... Resources>
  Green green(const Resources&... resources) const {
    Green green{};
    must(try_green(&green, {resources...}));
    return green;
  }

  // A plain stream, without a context.
  Stream stream(Green green = nullptr, int32_t priority = 0) const {
    Stream stream{};
    must(green != nullptr ? api->green_stream_create(&stream, green, kStreamNonBlocking, priority)
                          : api->stream_create(&stream, kStreamNonBlocking, priority));
    return stream;
  }

  [[nodiscard]] Event event() const {
    Event event{};
    must(api->event_create(&event, 0));
    return event;
  }

  template <typename Value>
  [[nodiscard]] Value* pinned(size_t count = 1) const {
    void* host = nullptr;
    Address address = 0;
    must(api->pinned_allocate(&host, &address, count * sizeof(Value)));
    return static_cast<Value*>(host);
  }

  // One block, or one thread, unless the kernel gives a number.
  void launch(Stream stream, Launch kernel) const {
    kernel.blocks = std::max(kernel.blocks, 1U);
    kernel.threads = std::max(kernel.threads, 1U);
    must(api->launch(&kernel, stream));
  }

  // From launch to synchronise.
  Nanos run(Stream stream, const Launch& kernel) const {
    const Nanos start = api->now();
    launch(stream, kernel);
    must(api->stream_synchronize(stream));
    return api->now() - start;
  }

  Gate gate(Stream stream) const {
    auto* words = pinned<uint32_t>(2);
    launch(stream, {.probe = kGate,
                    .input = address_of(words),
                    .output = address_of(words + 1),
                    .nanoseconds = kSecond});
    return {words};
  }

  // The word becomes 1 when the stream gets there.
  const uint32_t& marker(Stream stream) const {
    auto* word = pinned<uint32_t>();
    launch(stream, {.probe = kMarker, .value = 1, .output = address_of(word)});
    return *word;
  }

  std::span<BlockRecord> record(Stream stream, Launch kernel = {.blocks = kMaxMps}) const {
    auto* records = pinned<BlockRecord>(kernel.blocks);
    kernel.probe = kMpId;
    kernel.output = address_of(records);
    launch(stream, kernel);
    return {records, kernel.blocks};
  }

  static std::set<uint32_t> mps_in(std::span<const BlockRecord> records) {
    std::set<uint32_t> mps;
    for (const BlockRecord& record : records) {
      if (record.written == 1) mps.insert(record.mp);
    }
    return mps;
  }

  std::set<uint32_t> mps_of(Stream stream, const Launch& kernel = {.blocks = kMaxMps}) const {
    const auto records = record(stream, kernel);
    must(api->stream_synchronize(stream));
    return mps_in(records);
  }

  [[nodiscard]] size_t free_bytes() const {
    size_t bytes = 0;
    must(api->memory_info(&bytes, nullptr));
    return bytes;
  }

  Profile profile;
  std::unique_ptr<Api> api;
  Context primary{};
  Resource whole{};
};

}  // namespace greencts::reference
