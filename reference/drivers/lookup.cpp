// Finding entry points by name and version, which is how NVIDIA's own libraries bind.
#include "drivers/exports.h"

#define GREENCTS_QUOTE_EXPANDED(symbol) #symbol
#define GREENCTS_QUOTE(symbol) GREENCTS_QUOTE_EXPANDED(symbol)

namespace greencts::vendor {
namespace {

// From these versions on, the name means a prototype with one more argument, which we lack.
bool asks_for_newer_prototype(std::string_view name, int version) {
  return (name == "StreamGetCtx" && version >= 12050) ||
         ((name == "CtxSynchronize" || name == "CtxGetDevice") && version >= 13000);
}

// A library exports the same symbols under every profile, so only this lookup can hide them.
bool is_absent(std::string_view name, const reference::Profile& profile) {
  using reference::Call;
  constexpr std::pair<std::string_view, Call> kOptional[]{
      {"DevSmResourceSplit", Call::split_structured},
      {"StreamGetDevResource", Call::stream_resource},
      {"GreenCtxGetId", Call::green_id},
      {"GreenCtxStreamCreate", Call::green_stream_create},
      {"OccupancyMaxPotentialClusterSize", Call::max_cluster_size},
      {"StreamBeginCapture", Call::capture_begin},
      {"StreamEndCapture", Call::capture_end},
      {"StreamIsCapturing", Call::capture_status},
      {"GraphDestroy", Call::graph_destroy},
      {"GraphInstantiateWithFlags", Call::graph_instantiate},
      {"GraphLaunch", Call::graph_launch},
      {"GraphExecDestroy", Call::graph_exec_destroy}};
  for (const auto& [optional, call] : kOptional) {
    if (name == optional) return !profile.offers(call);
  }
  return false;
}

void* find(std::string_view symbol, int version, const reference::Profile& profile) {
  constexpr std::string_view kPrefix = GREENCTS_QUOTE(GREENCTS_PREFIX);
#define GREENCTS_ENTRY(name, parameters) {#name, reinterpret_cast<void*>(&EXPORTED(name))},
  static const std::pair<std::string_view, void*> kEntries[]{
      GREENCTS_DRIVER_FUNCTIONS(GREENCTS_ENTRY) GREENCTS_CLIENT_FUNCTIONS(GREENCTS_ENTRY)};
#undef GREENCTS_ENTRY
  if (!symbol.starts_with(kPrefix)) return nullptr;
  symbol.remove_prefix(kPrefix.size());
  if (asks_for_newer_prototype(symbol, version) || is_absent(symbol, profile)) return nullptr;
  for (const auto& [name, function] : kEntries) {
    if (name.substr(0, name.find("_v2")) == symbol) return function;
  }
  return nullptr;
}

}  // namespace

extern "C" int EXPORTED(GetProcAddress_v2)(const char* symbol, void** function, int version,
                                           std::uint64_t flags, int* status) {
  constexpr std::uint64_t kPerThreadDefaultStream = 2;
  constexpr int kFound = 0, kSymbolNotFound = 1;
  if (symbol == nullptr || function == nullptr || flags > kPerThreadDefaultStream ||
      instance() == nullptr) {
    return reference::kInvalidValue;
  }
  // There are no variants in which the null stream means the per-thread one.
  if (flags == kPerThreadDefaultStream) return reference::kNotSupported;
  *function = find(symbol, version, instance()->profile);
  if (status != nullptr) *status = *function != nullptr ? kFound : kSymbolNotFound;
  return 0;
}

}  // namespace greencts::vendor
