#include "driver/adapter_loader.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <sstream>

#include "driver/api.h"
#include "driver/comma_list.h"
#include "judging/contract_file.h"

namespace greencts {
namespace {

namespace fs = std::filesystem;

gcts_driver the_driver;
std::uint32_t the_abi = GCTS_ABI_VERSION;
Options the_options;

bool is_path(const std::string& adapter) {
  return adapter.find('/') != std::string::npos || adapter.ends_with(".so");
}

template <class Function>
Function* exported(void* library, const char* symbol, const fs::path& path) {
  void* function = dlsym(library, symbol);
  if (function == nullptr) {
    refuse(
        fmt::format("{} is not a GreenCTS adapter: it does not export {}", path.string(), symbol));
  }
  return reinterpret_cast<Function*>(function);
}

std::string driver_path(const Options& wanted) {
  if (wanted.driver != "emulated") return wanted.driver;
  const fs::path path =
      installation_folder() / "lib" / ("libgreencts-emu-" + wanted.adapter + ".so");
  if (is_path(wanted.adapter) || !fs::exists(path)) {
    refuse(fmt::format("the adapter {} has no emulated driver of its own; give --driver a file",
                       wanted.adapter));
  }
  return path;
}

const char* or_null(const std::string& text) { return text.empty() ? nullptr : text.c_str(); }

void check_required_parts(const gcts_driver& opened, const fs::path& path) {
  const std::pair<const char*, bool> parts[] = {
      {"adapter_name", opened.adapter_name != nullptr},
      {"contract", opened.contract != nullptr},
      {"resource_size", opened.resource_size != 0},
      {"portable_code", opened.portable_code != nullptr},
      {"describe_resource", opened.describe_resource != nullptr},
      {"symbol_name", opened.symbol_name != nullptr},
      {"now (though it sets advance)", opened.now != nullptr || opened.advance == nullptr},
      {"advance (though it sets now)", opened.advance != nullptr || opened.now == nullptr}};
  std::string unset;
  for (const auto& [name, present] : parts) {
    if (!present) append(unset, name);
  }
  if (!unset.empty()) refuse(fmt::format("{} does not set the required {}", path.string(), unset));
}

bool holds_for_all(table::Feature feature, bool (*holds)(table::EntryPoint)) {
  return std::ranges::all_of(table::kRows, [&](const table::Row& row) {
    return row.feature != feature || holds(table::entry_point(row));
  });
}

// Names all that is missing at once, where starting the device would stop at the first.
void check_functions_to_start() {
  std::string blocking;
  std::string others;
  for (const table::Row* row : unset_entry_points()) {
    if (row->feature == table::Feature::start) {
      append(blocking, vendor_function_name(row->name));
    } else if (const char* symbol = driver().symbol_name(row->name)) {
      append(others, symbol);
    }
  }
  if (blocking.empty()) return;
  throw Unavailable{
      Unavailable::Why::unusable,
      fmt::format("no case can run until the adapter {} and its driver implement: {}{}{}",
                  driver().adapter_name, blocking,
                  others.empty() ? "" : "\nAlso missing: ", others)};
}

}  // namespace

void refuse(std::string reason) { throw Unavailable{Unavailable::Why::refused, std::move(reason)}; }

fs::path installation_folder() {
  return fs::read_symlink("/proc/self/exe").parent_path().parent_path();
}

const gcts_driver& driver() { return the_driver; }
const Options& options() { return the_options; }

std::uint32_t adapter_abi() { return the_abi; }

std::vector<std::string> adapter_notices() {
  std::vector<std::string> notices;
  // In version 1, the message of an adapter that opened meant nothing.
  std::istringstream lines{the_abi > 1 ? the_driver.message : ""};
  for (std::string line; std::getline(lines, line);) {
    if (!line.empty()) notices.push_back(line);
  }
  return notices;
}

// An old adapter that was only compiled again has the new version, but names nothing new.
bool adapter_knows(table::EntryPoint entry_point) {
  const table::Row& row = table::row(entry_point);
  if (row.since == 1) return true;
  return row.since <= the_abi &&
         (is_offered(entry_point) || driver().symbol_name(row.name) != nullptr);
}

bool is_offered(table::EntryPoint entry_point) {
#define GREENCTS_OFFERED(name) api::name.offered(),
  return std::array{GREENCTS_ENTRY_POINTS(GREENCTS_OFFERED)}[static_cast<std::size_t>(entry_point)];
#undef GREENCTS_OFFERED
}

bool adapter_knows(table::Feature feature) { return holds_for_all(feature, adapter_knows); }
bool is_offered(table::Feature feature) { return holds_for_all(feature, is_offered); }

std::vector<const table::Row*> unset_entry_points() {
  std::vector<const table::Row*> unset;
  for (const table::Row& row : table::kRows) {
    const table::EntryPoint entry_point = table::entry_point(row);
    if (!is_offered(entry_point) && adapter_knows(entry_point)) unset.push_back(&row);
  }
  return unset;
}

void use_driver(const gcts_driver& opened) { the_driver = opened; }

void load_adapter(const Options& wanted) {
  the_options = wanted;
  if (!wanted.contract.empty()) use_contract(load_contract(wanted.contract));
  const fs::path path =
      is_path(wanted.adapter)
          ? fs::absolute(wanted.adapter)
          : installation_folder() / "lib" / ("libgreencts-adapter-" + wanted.adapter + ".so");
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) {
    refuse(fmt::format("cannot load the adapter {}: {}", wanted.adapter, dlerror()));
  }
  const auto version = exported<decltype(gcts_abi_version)>(library, "gcts_abi_version", path)();
  if (version > GCTS_ABI_VERSION) {
    refuse(fmt::format("{} has adapter ABI {}, newer than this GreenCTS's {}: upgrade GreenCTS",
                       path.string(), version, GCTS_ABI_VERSION));
  }
  the_abi = version;
  auto* open = exported<decltype(gcts_open)>(library, "gcts_open", path);

  static const std::string driver_file = driver_path(wanted);
  const gcts_options passed{or_null(driver_file), or_null(the_options.profile),
                            or_null(the_options.defect), or_null(the_options.contract)};
  static gcts_driver opened;
  const gcts_open_result result = open(&passed, &opened);
  opened.message[sizeof opened.message - 1] = '\0';
  if (result != GCTS_OPENED) {
    using enum Unavailable::Why;
    const bool only_a_driver =
        !driver_file.empty() && wanted.profile.empty() && wanted.defect.empty();
    const Unavailable::Why refusal = only_a_driver ? bad_driver : refused;
    throw Unavailable{result == GCTS_DRIVER_ABSENT ? absent
                      : result == GCTS_BAD_OPTIONS ? refusal
                                                   : unusable,
                      opened.message[0] != '\0' ? opened.message : "the adapter gave no reason"};
  }
  check_required_parts(opened, path);
  if (wanted.contract.empty()) {
    use_contract(load_adapters_contract(opened.contract, path));
  } else {
    // The user asked for all of this contract, whatever the driver's version.
    opened.newer_than_contract = 0;
  }
  use_driver(opened);
  check_functions_to_start();
}

}  // namespace greencts
