// The record of a case's driver calls, kept unformatted so that it adds little to a launch.
#pragma once

#include <greencts/table.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "driver/result.h"

namespace greencts::trace {

// One for each parameter. The table says what each means.
using Words = std::array<std::uint64_t, table::kMostParameters>;

template <class T>
std::uint64_t word_of(T argument) {
  if constexpr (std::is_pointer_v<T>) {
    return reinterpret_cast<std::uintptr_t>(argument);
  } else {
    return static_cast<std::uint64_t>(argument);
  }
}

// An element of the numbers or handles that a pointer argument leads to.
std::uint64_t word_at(std::uint64_t pointer, table::Type type, std::size_t index = 0);

struct Call;

struct Ticket {
  Call* call;
  std::uint64_t serial;
};

// A call is entered before it is made, so that one that never returns is in the record.
Ticket enter(table::EntryPoint entry_point, const Words& arguments);
void leave(const Ticket& ticket, const Result& result);

// For what the record leaves out, such as letting an emulator's time pass.
void enter_driver();
void leave_driver();
// Whether this thread is one of ours, and outside the driver. It tells whose a crash is.
bool thread_runs_own_code();

// Resources are plain bytes, and two splits may give the same ones. So whatever holds them says
// where they go, and a record can name the call that each came from.
void resource_copied(const gcts_resource* to, const gcts_resource* from);
void resources_gone(const gcts_resource* first, const gcts_resource* end);

void clear();

// The calls that matter now, oldest first: the latest ones, the last of each kind on a green
// context, and those that made what they use. Objects are numbered, so the text is repeatable.
std::vector<std::string> lines();

}  // namespace greencts::trace
