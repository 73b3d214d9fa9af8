// Finds and reads contracts' files. A fault in one throws Unavailable, with the file and the cause.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "judging/contract.h"

namespace greencts {

// The names of the contracts that came with GreenCTS.
std::vector<std::string> published_contracts();

// A published contract's name, or a user's file.
Contract load_contract(const std::string& name_or_file);

// The same as an adapter names it: a file lies beside the adapter's library.
Contract load_adapters_contract(const std::string& name_or_file,
                                const std::filesystem::path& library);

}  // namespace greencts
