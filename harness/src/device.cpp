#include <fmt/core.h>
#include <greencts/device.h>

#include <algorithm>

namespace greencts {

Device::Device(std::int32_t index) : index_{index} {
  set_up(api::device_properties(index, &properties_));
  properties_.name[sizeof properties_.name - 1] = '\0';
  properties_.bus_id[sizeof properties_.bus_id - 1] = '\0';
  set_up(properties_.mp_count > 0 && properties_.max_threads_per_block > 0,
         "the device's properties give no MP count or no block size");
}

std::uint32_t Device::small_count() const {
  return std::max({kFewestMps, mp_count() / 16 * 2, mp_count() - most_mps()});
}

Resources Device::resource(std::int32_t type) const {
  Resources whole;
  set_up(api::device_resource(index_, whole.get(), type));
  return whole;
}

Split Device::small_groups(std::uint32_t count) const {
  Split made = split(resource(), small_count());
  if (made.count < count) made = split(resource(), kFewestMps);
  set_up(made.count >= count,
         fmt::format("the device splits into {} groups, and {} are needed", made.count, count));
  return made;
}

Split Device::small_and_rest() const {
  Split made = split(resource(), small_count(), {.at_most = 1});
  set_up(made.remainder.mp_count() != 0, "one small group leaves no remainder");
  return made;
}

std::uint32_t Device::most_mps() const {
  const std::uint32_t limit = contract().max_context_mps;
  return limit == 0 ? mp_count() : std::min(limit, mp_count());
}

std::vector<std::uint32_t> Device::group_sizes(std::uint32_t flags) const {
  const Resources whole = resource();
  const std::uint32_t step = std::max(contract().granularity, 1U);
  std::vector<std::uint32_t> sizes;
  for (std::uint32_t wanted = kFewestMps; wanted <= most_mps(); wanted = sizes.back() + step) {
    sizes.push_back(std::clamp(split(whole, wanted, {flags, 1}).group_size(), wanted, mp_count()));
  }
  return sizes;
}

std::size_t Device::free_memory() const {
  std::size_t free = 0;
  std::size_t total = 0;
  set_up(api::memory_info(&free, &total));
  return free;
}

std::int32_t device_count() {
  std::int32_t count = 0;
  set_up(api::device_count(&count));
  return count;
}

OnOtherDevice::OnOtherDevice() : Device{(device().index() + 1) % device_count()} {
  set_up(api::attach(index()));
}

OnOtherDevice::~OnOtherDevice() { api::attach(device().index()); }

std::vector<std::uint32_t> split_flag_sets() {
  if (!contract().has_split_flags) return {0};
  if (device().properties().cluster_launch == 0) return {0, GCTS_SPLIT_IGNORE_COSCHEDULING};
  return {0, GCTS_SPLIT_IGNORE_COSCHEDULING, GCTS_SPLIT_MAX_CLUSTER};
}

}  // namespace greencts
