// What the driver says of itself and of its devices.
#include <cstdio>
#include <optional>

#include "drivers/exports.h"

namespace greencts::vendor {
namespace {

using reference::kInvalidValue;
using reference::Properties;

std::optional<std::int64_t> attribute_of(const Properties& device, int attribute) {
  if (attribute >= kMaxThreadsPerBlock && attribute < kMaxGridX) return device.threads_per_block;
  if (attribute >= kMaxGridX && attribute < kMaxGridX + 3) {
    return reference::kMaxGridSize[attribute - kMaxGridX];
  }
  const std::pair<int, std::int64_t> values[]{
      {kSharedMemoryPerBlock, device.shared_bytes_per_block},
      {kConstantMemory, device.constant_memory_bytes},
      {kWaveSize, device.wave_size},
      {kMaxPitch, device.max_pitch},
      {kRegistersPerBlock, device.registers_per_block},
      {kClockKhz, device.clock_khz},
      {kTextureAlignment, device.texture_alignment},
      {kCopyOverlap, 1},
      {kMpCount, device.mp_count},
      {kKernelTimeout, 0},
      {kL2Bytes, device.l2_bytes},
      {kMaxThreadsPerMp, device.threads_per_mp},
      {kMajor, device.major},
      {kMinor, device.minor},
      {kCooperativeLaunch, device.cooperative_launch},
      {kClusterLaunch, device.max_cluster_size > 0}};
  for (const auto& [known, value] : values) {
    if (known == attribute) return value;
  }
  return std::nullopt;
}

// Calls `write` with the device's properties, if the device and the output are good.
template <typename Write>
int answer(int device, bool output_is_good, Write write) {
  Properties properties;
  const int result = FORWARD(device_properties, device, output_is_good ? &properties : nullptr);
  if (result == 0 && output_is_good) write(properties);
  return result;
}

const char* code_name(int code) {
  switch (code) {
    case reference::kSuccess:
      return GREENCTS_CODE_PREFIX "_SUCCESS";
#define GREENCTS_CASE_OF(enumerator, value, name) \
  case reference::enumerator:                     \
    return GREENCTS_CODE_PREFIX "_ERROR_" name;
      GREENCTS_REFERENCE_ERRORS(GREENCTS_CASE_OF)
#undef GREENCTS_CASE_OF
    default:
      return nullptr;
  }
}

}  // namespace

extern "C" {

int EXPORTED(DriverGetVersion)(int* version) {
  if (version == nullptr || instance() == nullptr) return kInvalidValue;
  *version = instance()->profile.rules.driver_version;
  return 0;
}

int EXPORTED(GetErrorName)(int code, const char** name) {
  if (name == nullptr) return kInvalidValue;
  *name = code_name(code);
  return *name != nullptr ? 0 : kInvalidValue;
}

int EXPORTED(GetErrorString)(int code, const char** text) {
  return EXPORTED(GetErrorName)(code, text);
}

int EXPORTED(DeviceGet)(int* device, int ordinal) {
  return answer(ordinal, device != nullptr, [&](const Properties&) { *device = ordinal; });
}

int EXPORTED(DeviceGetName)(char* name, int size, int device) {
  return answer(device, name != nullptr && size > 0, [&](const Properties& properties) {
    std::snprintf(name, size, "%s", properties.device_name.c_str());
  });
}

// An emulated device is on no bus.
int EXPORTED(DeviceGetPCIBusId)(char* id, int size, int device) {
  return answer(device, id != nullptr && size > 0, [&](const Properties&) { *id = '\0'; });
}

int EXPORTED(DeviceTotalMem_v2)(std::size_t* bytes, int device) {
  return answer(device, bytes != nullptr,
                [&](const Properties& properties) { *bytes = properties.memory_bytes; });
}

int EXPORTED(DeviceGetAttribute)(int* value, int attribute, int device) {
  const bool known = attribute_of({}, attribute).has_value();
  return answer(device, value != nullptr && known, [&](const Properties& properties) {
    *value = static_cast<int>(attribute_of(properties, attribute).value_or(0));
  });
}

}  // extern "C"
}  // namespace greencts::vendor
