// Finds the process's one adapter, checks that it is one, and opens it.
#pragma once

#include <greencts/table.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace greencts {

struct Options {
  std::string adapter = "reference";
  std::string driver;
  std::string profile;
  std::string defect;
  std::string contract;  // In place of the one that the adapter names.
  std::int32_t device = 0;
  std::uint64_t seed = 0;
  std::string child_case;  // Set in a process that fate_of_child() started.
};

// Thrown when there is nothing that can be tested.
struct Unavailable {
  // `bad_driver` is a refusal whose cause can only be the library that the user named.
  enum class Why { absent, refused, unusable, bad_driver };
  Why why;
  std::string reason;
};

// Throws Unavailable, for something that the user asked for and cannot have.
[[noreturn]] void refuse(std::string reason);

// The folder above the running program's, which has the adapters and the contracts.
std::filesystem::path installation_folder();

// Opens the adapter and leaves the driver uninitialised.
void load_adapter(const Options& options);
// For the harness's own tests.
void use_driver(const gcts_driver& opened);
const Options& options();
std::uint32_t adapter_abi();
// What the adapter has to say of itself, such as a part that it was built without.
std::vector<std::string> adapter_notices();
// Those that the adapter knows of, and left null.
std::vector<const table::Row*> unset_entry_points();

}  // namespace greencts
