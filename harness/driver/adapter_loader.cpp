#include "driver/adapter_loader.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "driver/api.h"
#include "judging/contract_file.h"

namespace greencts {
namespace {

namespace fs = std::filesystem;

gcts_driver the_driver;
Options the_options;

[[noreturn]] void refuse(std::string reason) {
  throw Unavailable{Unavailable::Why::refused, std::move(reason)};
}

fs::path library_folder() {
  return fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "lib";
}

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
  const fs::path path = library_folder() / ("libgreencts-emu-" + wanted.adapter + ".so");
  if (is_path(wanted.adapter) || !fs::exists(path)) {
    refuse(fmt::format("the adapter {} has no emulated driver of its own; give --driver a file",
                       wanted.adapter));
  }
  return path;
}

const char* or_null(const std::string& text) { return text.empty() ? nullptr : text.c_str(); }

void append(std::string& list, const std::string& item) {
  list += (list.empty() ? "" : ", ") + item;
}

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

// Names all that is missing at once, where starting the device would stop at the first.
void check_functions_to_start() {
  constexpr std::array<std::string_view, 8> kToStart{
      "init",          "device_count",       "device_properties", "attach",
      "stream_create", "stream_synchronize", "pinned_allocate",   "launch"};
  std::string blocking;
  std::string others;
  for (const char* function : unset_functions()) {
    if (std::count(kToStart.begin(), kToStart.end(), function) != 0) {
      append(blocking, vendor_function_name(function));
    } else if (const char* symbol = driver().symbol_name(function)) {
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

const gcts_driver& driver() { return the_driver; }
const Options& options() { return the_options; }

std::vector<const char*> unset_functions() {
  std::vector<const char*> unset;
#define GREENCTS_CHECK(name) \
  if (!api::name.offered()) unset.push_back(#name);
  GREENCTS_API_FUNCTIONS(GREENCTS_CHECK)
#undef GREENCTS_CHECK
  return unset;
}

void use_driver(const gcts_driver& opened) { the_driver = opened; }

void load_adapter(const Options& wanted) {
  the_options = wanted;
  if (!wanted.contract.empty()) use_contract(load_contract(wanted.contract));
  const fs::path path = is_path(wanted.adapter)
                            ? fs::absolute(wanted.adapter)
                            : library_folder() / ("libgreencts-adapter-" + wanted.adapter + ".so");
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) {
    refuse(fmt::format("cannot load the adapter {}: {}", wanted.adapter, dlerror()));
  }
  const auto version = exported<decltype(gcts_abi_version)>(library, "gcts_abi_version", path)();
  if (version > GCTS_ABI_VERSION) {
    refuse(fmt::format("{} has adapter ABI {}, newer than this GreenCTS's {}: upgrade GreenCTS",
                       path.string(), version, GCTS_ABI_VERSION));
  }
  auto* open = exported<decltype(gcts_open)>(library, "gcts_open", path);

  static const std::string driver_file = driver_path(wanted);
  const gcts_options passed{or_null(driver_file), or_null(the_options.profile),
                            or_null(the_options.defect)};
  static gcts_driver opened;
  const gcts_open_result result = open(&passed, &opened);
  if (result != GCTS_OPENED) {
    opened.message[sizeof opened.message - 1] = '\0';
    using enum Unavailable::Why;
    throw Unavailable{result == GCTS_DRIVER_ABSENT ? absent
                      : result == GCTS_BAD_OPTIONS ? refused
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
