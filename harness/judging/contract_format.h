// The meaning of each key in a contract's file.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "judging/contract.h"

namespace greencts::contract_format {

struct BadContract {
  std::string cause;
};

// The contract that the file extends, or "". Checks the file's version first.
std::string base_of(const nlohmann::ordered_json& file);

// Adds one file's differences to its base.
void amend(Contract& base, const nlohmann::ordered_json& file);

}  // namespace greencts::contract_format
