// What a driver call returned.
#pragma once

#include <greencts/adapter.h>

#include <string>

namespace greencts {

struct Result {
  const char* function;  // Its name in the adapter ABI.
  gcts_code code;
  gcts_raw raw;
  bool missing;  // The driver lacks the function, so nothing was called.

  bool ok() const { return code == GCTS_SUCCESS; }
};

// The portable name, such as INVALID_VALUE.
std::string code_name(gcts_code code);

// The vendor's names, where the adapter gives them.
std::string vendor_code_name(gcts_raw raw);
std::string vendor_function_name(const char* function);

// "cuGreenCtxCreate returned CUDA_ERROR_INVALID_VALUE (1)", or "the driver lacks …".
std::string describe(const Result& result);

}  // namespace greencts
