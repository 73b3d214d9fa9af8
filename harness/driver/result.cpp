#include <fmt/core.h>

#include "driver/api.h"

namespace greencts {

std::string code_name(gcts_code code) {
  static constexpr std::array kNames{"SUCCESS",
                                     "OTHER_ERROR",
                                     "INVALID_VALUE",
                                     "OUT_OF_MEMORY",
                                     "NOT_INITIALIZED",
                                     "DEINITIALIZED",
                                     "NO_DEVICE",
                                     "INVALID_DEVICE",
                                     "INVALID_CONTEXT",
                                     "INVALID_HANDLE",
                                     "NOT_READY",
                                     "CONTEXT_IS_DESTROYED",
                                     "COOPERATIVE_LAUNCH_TOO_LARGE",
                                     "NOT_SUPPORTED",
                                     "CAPTURE_UNSUPPORTED",
                                     "CAPTURE_INVALIDATED",
                                     "INVALID_CLUSTER_SIZE",
                                     "INVALID_RESOURCE_TYPE",
                                     "INVALID_RESOURCE_CONFIGURATION",
                                     "STREAM_DETACHED"};
  static_assert(kNames.size() == GCTS_STREAM_DETACHED + 1);
  return kNames[static_cast<std::size_t>(code) < kNames.size() ? code : GCTS_OTHER_ERROR];
}

std::string vendor_code_name(gcts_raw raw) {
  const char* name = driver().code_name == nullptr ? nullptr : driver().code_name(raw);
  return name != nullptr ? name : code_name(driver().portable_code(raw));
}

std::string vendor_function_name(const char* function) {
  const char* name = driver().symbol_name(function);
  return name != nullptr ? name : function;
}

std::string describe(const Result& result) {
  const std::string function = vendor_function_name(result.function);
  if (result.missing) return "the driver lacks " + function;
  return fmt::format("{} returned {} ({})", function, vendor_code_name(result.raw), result.raw);
}

}  // namespace greencts
