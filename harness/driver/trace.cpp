#include "driver/trace.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>

namespace greencts::trace {
namespace {

struct Call {
  const char* function;
  Arguments arguments;
  std::uint32_t repeats;
  bool returned;
  Result result;
  Value output;
};

std::mutex mutex;
std::array<Call, 48> ring;
std::uint64_t entered = 0;
std::uint64_t first = 0;

Call& at(std::uint64_t ticket) { return ring[ticket % ring.size()]; }

class Namer {
 public:
  std::string operator()(const Value& value) {
    static constexpr std::array kKinds{"",      "",        "ptr",    "",      "memory", "desc",
                                       "green", "context", "stream", "event", "graph",  "exec"};
    static constexpr std::array kProbes{"spin",    "mp_id",  "gate",           "marker",
                                        "compute", "memory", "vector_multiply"};
    const auto [kind, bits] = value;
    if (kind == Kind::number) return std::to_string(static_cast<std::int64_t>(bits));
    if (kind == Kind::probe) {
      return fmt::format("{}<<<{}, {}>>>", kProbes.at(bits & 0xFFU), bits >> 32U,
                         (bits & 0xFFFFFFFFU) >> 8U);
    }
    if (bits == 0) return "NULL";
    if (kind == Kind::pointer) return "ptr";
    if (kind == Kind::stream && bits == GCTS_STREAM_LEGACY) return "LEGACY";
    if (kind == Kind::stream && bits == GCTS_STREAM_PER_THREAD) return "PER_THREAD";
    auto& numbers = numbers_[kind];
    const auto number = numbers.try_emplace(bits, numbers.size() + 1).first->second;
    return fmt::format("{}{}", kKinds.at(static_cast<std::size_t>(kind)), number);
  }

 private:
  std::map<Kind, std::map<std::uint64_t, std::size_t>> numbers_;
};

std::string line(const Call& call, Namer& name) {
  std::string text = vendor_function_name(call.function) + "(";
  for (const Value& argument : call.arguments) {
    if (argument.kind != Kind::none) text += (text.ends_with('(') ? "" : ", ") + name(argument);
  }
  if (!call.returned) return text + ") did not return";
  if (call.result.missing) return text + ") is not in the driver";
  text += ") = " + vendor_code_name(call.result.raw);
  if (call.output.kind != Kind::none) text += " -> " + name(call.output);
  return call.repeats > 1 ? text + ", repeatedly" : text;
}

}  // namespace

std::uint64_t enter(const char* function, const Arguments& arguments) {
  const std::lock_guard lock{mutex};
  if (entered > first) {
    // Polling would push everything else out of the ring.
    Call& last = at(entered - 1);
    if (last.function == function && last.returned && last.result.code == GCTS_NOT_READY &&
        last.arguments == arguments) {
      ++last.repeats;
      last.returned = false;
      return entered - 1;
    }
  }
  at(entered) = {function, arguments, 1, false};
  return entered++;
}

void leave(std::uint64_t ticket, const Result& result, Value output) {
  const std::lock_guard lock{mutex};
  if (entered - ticket > ring.size()) return;
  Call& call = at(ticket);
  call.returned = true;
  call.result = result;
  call.output = output;
}

void clear() {
  const std::lock_guard lock{mutex};
  first = entered;
}

std::vector<std::string> lines() {
  // A signal handler may have interrupted the lock's holder, and a torn line beats a deadlock.
  const std::unique_lock lock{mutex, std::try_to_lock};
  Namer name;
  std::vector<std::string> all;
  for (auto ticket = entered - std::min<std::uint64_t>(entered - first, ring.size());
       ticket < entered; ++ticket) {
    all.push_back(line(at(ticket), name));
  }
  return all;
}

}  // namespace greencts::trace
