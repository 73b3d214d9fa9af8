#include <fmt/core.h>

#include "driver/api.h"

namespace greencts {

std::string code_name(gcts_code code) {
  const bool known = static_cast<std::size_t>(code) < std::size(table::kCodeNames);
  return table::kCodeNames[known ? code : GCTS_OTHER_ERROR];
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
