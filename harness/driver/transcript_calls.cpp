// A transcript's lines about calls.
#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "driver/api.h"
#include "driver/transcript.h"

namespace greencts::transcript {
namespace {

using table::Parameter;
using table::Role;
using table::Type;

constexpr std::array kRoles{"in", "lent", "ends", "out", "finds", "inout"};
constexpr std::array kTypes{"i32",    "u32",      "u64",        "size",  "real",    "flags",
                            "device", "callback", "resource",   "group", "launch",  "properties",
                            "host",   "address",  "descriptor", "green", "context", "stream",
                            "event",  "graph",    "graph_exec", "node"};
static_assert(kRoles.size() == static_cast<std::size_t>(Role::inout) + 1);
static_assert(kTypes.size() == static_cast<std::size_t>(Type::node) + 1);

struct OpenCall {
  const table::Row* row = nullptr;
  trace::Words arguments{};
  trace::Words counts{};  // What each argument says, or points to, as the length of an array.
};

thread_local OpenCall open_call;

std::string list(std::uint64_t pointer, Type type, std::size_t length) {
  std::vector<std::uint64_t> values(length);
  for (std::size_t i = 0; i < length; ++i) values[i] = trace::word_at(pointer, type, i);
  return fmt::format("[{}]", fmt::join(values, ","));
}

std::string launch_json(const gcts_launch& of) {
  return fmt::format(R"({{"probe":"{}","device":{},"blocks":{},"threads":{},"shared_bytes":{},)"
                     R"("cluster_size":{},"cooperative":{},"value":{},"input":{},"output":{},)"
                     R"("count":{},"nanoseconds":{},"factor":{}}})",
                     table::kProbeNames[of.probe], of.device, of.blocks, of.threads,
                     of.shared_bytes, of.cluster_size, of.cooperative, of.value, of.input,
                     of.output, of.count, of.nanoseconds, of.factor);
}

// What a pointer leads to. Resources are followed by their addresses instead.
std::string pointed_to(std::size_t index, bool afterwards) {
  const Parameter& parameter = open_call.row->all[index];
  const std::uint64_t pointer = open_call.arguments[index];
  if (pointer == 0 || !(afterwards ? parameter.is_output() : parameter.is_input())) return "null";
  if (parameter.type == Type::resource || parameter.type == Type::properties) return "null";
  if (parameter.type == Type::launch) {
    return launch_json(*reinterpret_cast<const gcts_launch*>(pointer));
  }
  if (parameter.length < 0) {
    return parameter.is_output() ? std::to_string(trace::word_at(pointer, parameter.type)) : "null";
  }
  const std::size_t length = open_call.counts[parameter.length];
  return parameter.type == Type::group ? list(pointer, Type::u32, length * sizeof(gcts_group) / 4)
                                       : list(pointer, parameter.type, length);
}

std::string all_pointed_to(bool afterwards) {
  std::string json;
  for (std::size_t index = 0; index < open_call.row->count; ++index) {
    json += (index == 0 ? "" : ",") + pointed_to(index, afterwards);
  }
  return json;
}

}  // namespace

std::string table_members() {
  std::vector<std::string> rows;
  for (const table::Row& row : table::kRows) {
    std::vector<std::string> parameters;
    for (const auto& [name, role, type, length] : row.parameters()) {
      parameters.push_back(fmt::format(R"(["{}","{}","{}",{}])", name,
                                       kRoles.at(static_cast<std::size_t>(role)),
                                       kTypes.at(static_cast<std::size_t>(type)), length));
    }
    rows.push_back(fmt::format(R"("{}":[{}])", row.name, fmt::join(parameters, ",")));
  }
  return fmt::format(R"("resource_size":{},"calls":{{{}}})", driver().resource_size,
                     fmt::join(rows, ","));
}

void entered(table::EntryPoint entry_point, const trace::Words& arguments) {
  if (!is_recording()) return;
  const table::Row& row = table::row(entry_point);
  open_call = {&row, arguments, arguments};
  for (std::size_t index = 0; index < row.count; ++index) {
    const Parameter& parameter = row.all[index];
    if (parameter.role == Role::inout && !parameter.is_struct() && arguments[index] != 0) {
      open_call.counts[index] = trace::word_at(arguments[index], parameter.type);
    }
  }
  const Duration at = std::chrono::steady_clock::now().time_since_epoch();
  add("call",
      fmt::format(R"("name":"{}","at":{},"words":[{}],"given":[{}])", row.name, at.count(),
                  fmt::join(std::span{arguments}.first(row.count), ","), all_pointed_to(false)));
}

void left(const Result& result) {
  if (!is_recording()) return;
  add("returned", fmt::format(R"("code":"{}","missing":{},"wrote":[{}])", code_name(result.code),
                              result.missing, result.ok() ? all_pointed_to(true) : ""));
}

}  // namespace greencts::transcript
