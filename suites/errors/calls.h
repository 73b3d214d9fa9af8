// Valid calls whose arguments a case can spoil, one at a time.
#pragma once

#include <limits>

#include "suite.h"

// Makes the call as it is, which must work, and then again with the fault.
template <class Call>
Result with_fault(const std::function<void(Call&)>& spoil) {
  {
    // Gone before the second call, since a context may own its MPs.
    Call control;
    set_up(control());
  }
  Call call;
  spoil(call);
  return call();
}

constexpr std::uint32_t kUnknownFlag = 0x4000'0000;
inline constexpr std::array kUnknownFlags{0x10U, kUnknownFlag, ~0U};
inline constexpr std::array kUnknownTypes{std::int32_t{GCTS_RESOURCE_INVALID}, 77, -1};

inline std::vector<std::int32_t> absent_devices() {
  return {device_count(), -1, std::numeric_limits<std::int32_t>::max()};
}

// The same on a machine with any number of devices.
inline std::string name_of_absent(std::int32_t index) {
  return index == device_count() ? "one past the last device" : fmt::format("device={}", index);
}

inline Resources zeroed_resource() {
  Resources zeroed;
  zeroed.zero();
  return zeroed;
}

inline Result try_describe(Resources resources) {
  gcts_desc desc = nullptr;
  return api::generate_desc(&desc, resources.get(), resources.size());
}
