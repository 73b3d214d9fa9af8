#include "driver/trace.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <map>
#include <mutex>
#include <thread>

#include "driver/api.h"
#include "driver/call_record.h"
#include "driver/transcript.h"

namespace greencts::trace {
namespace {

using table::Parameter;
using table::Role;
using table::Type;

// One for each entry point, so that a thousand launches push out no context's creation.
struct Ring {
  std::array<Call, 128> calls;
  std::size_t entered;
};

// A thread that slept on a mutex would wake microseconds late, inside a latency that is being
// timed.
class SpinLock {
 public:
  bool try_lock() { return !held_.test_and_set(std::memory_order_acquire); }
  void lock() {
    for (int tries = 0; !try_lock(); ++tries) {
      if (tries > 1000) std::this_thread::yield();
    }
  }
  void unlock() { held_.clear(std::memory_order_release); }

 private:
  std::atomic_flag held_;
};

SpinLock mutex;
// Zeroed at start-up, which maps every page. A page fault in a first call could outlast the work
// that a case is watching. Never freed: a call may be made while the process exits.
auto& rings = *new std::vector<Ring>(std::size(table::kRows));
Call* latest = nullptr;
std::uint64_t serials = 0;
std::uint64_t cleared_at = 0;

// A thread of the driver's own never enters it through us.
thread_local bool has_entered_driver = false;
thread_local int depth_in_driver = 0;

// Never freed: a Resources may be destroyed while the process exits.
auto& origins = *new std::map<std::uint64_t, Origin>;

std::uint32_t this_thread() {
  static std::atomic<std::uint32_t> threads = 0;
  thread_local const std::uint32_t number = ++threads;
  return number;
}

void note_resources(Call& call, std::size_t index, bool afterwards) {
  const std::size_t length = call.length(call.parameters()[index], afterwards);
  for (std::uint32_t element = 0; element < length; ++element) {
    const std::uint64_t address = call.arguments[index] + element * driver().resource_size;
    if (afterwards) {
      origins[address] = {call.serial, call.entry_point, static_cast<std::uint8_t>(index), element};
    } else if (element == kShownElements) {
      return;
    }
    if (element >= kShownElements || call.resource_count == call.resources.size()) continue;
    gcts_resource_info info{};
    driver().describe_resource(reinterpret_cast<const gcts_resource*>(address), &info);
    const auto origin = origins.find(address);
    call.resources[call.resource_count++] = {
        index, origin != origins.end() ? origin->second : Origin{}, info.type, info.mp_count};
  }
}

// Numbers go first, since one may be the length of an array.
void note_pointed_to(Call& call, bool afterwards) {
  const auto parameters = call.parameters();
  const auto is_live = [&](std::size_t index) {
    return call.arguments[index] != 0 &&
           (afterwards ? parameters[index].is_output() : parameters[index].is_input());
  };
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    const Parameter& parameter = parameters[index];
    if (is_live(index) && parameter.is_output() && !parameter.is_struct() && parameter.length < 0) {
      (afterwards ? call.after : call.before)[index] =
          word_at(call.arguments[index], parameter.type);
    }
  }
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    if (!is_live(index)) continue;
    const std::uint64_t address = call.arguments[index];
    if (parameters[index].type == Type::launch) {
      call.launch = *reinterpret_cast<const gcts_launch*>(address);
    } else if (parameters[index].type == Type::resource) {
      note_resources(call, index, afterwards);
    } else if (parameters[index].type == Type::group) {
      std::copy_n(reinterpret_cast<const gcts_group*>(address),
                  std::min(call.length(parameters[index], false), kShownElements),
                  (afterwards ? call.groups_after : call.groups_before).begin());
    } else if (parameters[index].type == Type::u32 && parameters[index].length >= 0) {
      std::copy_n(reinterpret_cast<const std::uint32_t*>(address),
                  std::min(call.length(parameters[index], false), kShownElements),
                  call.numbers.begin());
    } else if (parameters[index].type == Type::node && parameters[index].length >= 0) {
      std::copy_n(reinterpret_cast<const std::uint64_t*>(address),
                  std::min(call.length(parameters[index], afterwards), kShownElements),
                  call.nodes.begin());
    }
  }
}

bool is_poll_of(const Call* last, table::EntryPoint entry_point, const Words& arguments) {
  return last != nullptr && last->entry_point == entry_point && last->returned &&
         last->result.code == GCTS_NOT_READY && last->arguments == arguments;
}

}  // namespace

std::uint64_t word_at(std::uint64_t pointer, Type type, std::size_t index) {
  const bool narrow = type == Type::i32 || type == Type::u32 || type == Type::real ||
                      type == Type::flags || type == Type::device;
  const std::size_t size = narrow ? 4 : 8;
  std::uint64_t value = 0;
  std::memcpy(&value, reinterpret_cast<const char*>(pointer) + index * size, size);
  return value;
}

std::size_t Call::length(const Parameter& parameter, bool afterwards) const {
  if (parameter.length < 0) return 1;
  const auto counter = static_cast<std::size_t>(parameter.length);
  if (parameters()[counter].role != Role::inout) return arguments[counter];
  // A driver may claim more than there was room for.
  return afterwards ? std::min(before[counter], after[counter]) : before[counter];
}

void enter_driver() {
  has_entered_driver = true;
  ++depth_in_driver;
}

void leave_driver() { --depth_in_driver; }
bool thread_runs_own_code() { return has_entered_driver && depth_in_driver == 0; }

Ticket enter(table::EntryPoint entry_point, const Words& arguments) {
  transcript::entered(entry_point, arguments);
  const std::lock_guard lock{mutex};
  if (is_poll_of(latest, entry_point, arguments)) {
    ++latest->repeats;
    latest->returned = false;
    return {latest, latest->serial};
  }
  Ring& ring = rings[static_cast<std::size_t>(entry_point)];
  Call& call = ring.calls[ring.entered++ % ring.calls.size()];
  call.serial = ++serials;
  call.entry_point = entry_point;
  call.thread = this_thread();
  call.repeats = 1;
  call.returned = false;
  call.arguments = arguments;
  call.before = call.after = {};
  call.resource_count = 0;
  note_pointed_to(call, false);
  latest = &call;
  return {&call, call.serial};
}

void leave(const Ticket& ticket, const Result& result) {
  transcript::left(result);
  const std::lock_guard lock{mutex};
  Call& call = *ticket.call;
  if (call.serial != ticket.serial) return;
  call.returned = true;
  call.result = result;
  if (result.ok()) note_pointed_to(call, true);
}

void resource_copied(const gcts_resource* to, const gcts_resource* from) {
  if (transcript::is_recording()) {
    transcript::add("copied", fmt::format(R"("to":{},"from":{})", word_of(to), word_of(from)));
  }
  const std::lock_guard lock{mutex};
  const auto origin = origins.find(word_of(from));
  if (origin != origins.end()) origins[word_of(to)] = origin->second;
}

void resources_gone(const gcts_resource* first, const gcts_resource* end) {
  if (transcript::is_recording()) {
    transcript::add("gone", fmt::format(R"("at":{},"end":{})", word_of(first), word_of(end)));
  }
  const std::lock_guard lock{mutex};
  origins.erase(origins.lower_bound(word_of(first)), origins.lower_bound(word_of(end)));
}

void clear() {
  const std::lock_guard lock{mutex};
  cleared_at = serials;
  latest = nullptr;
}

std::vector<std::string> lines() {
  // A signal handler may have interrupted the lock's holder, and a torn line beats a deadlock.
  const std::unique_lock lock{mutex, std::try_to_lock};
  std::vector<const Call*> calls;
  for (const Ring& ring : rings) {
    for (const Call& call :
         std::span{ring.calls}.first(std::min(ring.entered, ring.calls.size()))) {
      if (call.serial > cleared_at) calls.push_back(&call);
    }
  }
  std::ranges::sort(calls, {}, &Call::serial);
  return describe_what_matters(calls);
}

}  // namespace greencts::trace
