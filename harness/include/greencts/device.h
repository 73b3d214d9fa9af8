// The device under test, and partitions of it that suit any size and granularity.
#pragma once

#include <greencts/handles.h>

#include <array>
#include <functional>

namespace greencts {

// The smallest minimum that every contract accepts.
constexpr std::uint32_t kFewestMps = 2;

class Device {
 public:
  explicit Device(std::int32_t index);

  std::int32_t index() const { return index_; }
  const gcts_properties& properties() const { return properties_; }
  std::uint32_t mp_count() const { return properties_.mp_count; }
  // An eighth of the device, as a latency-critical partition might ask for; or more, if one context
  // could not hold the rest.
  std::uint32_t small_count() const;

  Resources resource(std::int32_t type = GCTS_RESOURCE_MP) const;
  // At least `count` small groups of one split.
  Split small_groups(std::uint32_t count) const;
  Resources small_group() const { return small_groups(1).groups[0]; }
  // One small group, and a remainder that holds the rest.
  Split small_and_rest() const;
  // The most that one context may hold.
  std::uint32_t most_mps() const;
  // One minimum for each group size that the driver gives, smallest first.
  std::vector<std::uint32_t> group_sizes(std::uint32_t flags = 0) const;

  Green context() const { return {small_group(), index_}; }

  template <std::size_t kCount>
  std::array<Green, kCount> disjoint_contexts() const {
    const Split split = small_groups(kCount);
    return [&]<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
      return std::array{Green{split.groups[kIndex], index_}...};
    }
    (std::make_index_sequence<kCount>{});
  }

  std::size_t free_memory() const;

 private:
  std::int32_t index_;
  gcts_properties properties_{};
};

// For a before_init case: sets an environment variable, and then starts the device as usual.
void start_with(const char* variable, const char* value);

const Device& device();
std::int32_t device_count();

// Attaches this thread to some other device, for as long as it lives.
class OnOtherDevice : public Device {
 public:
  OnOtherDevice();
  OnOtherDevice(const OnOtherDevice&) = delete;
  OnOtherDevice& operator=(const OnOtherDevice&) = delete;
  ~OnOtherDevice();
};

// Every set of split flags that the contract has, none included.
std::vector<std::uint32_t> split_flag_sets();

// The user's --seed.
std::uint64_t seed();

}  // namespace greencts
