// Everything that the host does and sees on the way to a failure, as lines of JSON from which the
// runner writes a reproducer. Nothing is recorded until begin(). docs/reproducers.md has the
// format.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "driver/clock.h"
#include "driver/trace.h"

namespace greencts::transcript {

// Returns whether the file could be written. An empty path ends the recording.
bool begin(const std::string& path);
// Forgets an earlier attempt at the case.
void restart();
bool is_recording();

// What this thread does while one lives is left out. So it must make nothing that is used later.
class Aside {
 public:
  Aside();
  Aside(const Aside&) = delete;
  Aside& operator=(const Aside&) = delete;
  ~Aside();
};

// Adds a line and returns its number, or 0 if nothing is recorded. `members` are JSON, without
// braces.
std::size_t add(const char* kind, std::string_view members = {});
std::string json_string(std::string_view text);
// Adds the last line. A signal handler may call it.
void end(const char* kind, std::string_view members = {});
void died(int signal);

// From here on, no single program could do what the case does.
void cannot_follow(std::string_view reason);

// For the call record. The first gives the API table, by which the others are read.
std::string table_members();
void entered(table::EntryPoint entry_point, const trace::Words& arguments);
void left(const Result& result);

// The latest such call had to succeed; or the case takes both success and refusal for an answer.
void required(const Result& result);
void may_be_refused(const Result& result);
// Follows an eventually() that came true only because of the fault that is judged next.
void only_if_faulty();

// Follows a setenv().
void variable_set(std::string_view name, std::string_view value);
// Host memory that a call or a kernel will read. Pinned reports its own loads and stores.
void wrote(const void* host, std::size_t bytes);
void read_word(const void* host, std::uint32_t value);
// The JSON members that give these bytes.
std::string contents(const void* host, std::size_t bytes);

// After `delay`, it stores `plus + times * *input` at `output`. Either pointer may be null.
struct HostWork {
  const void* input = nullptr;
  const void* output = nullptr;
  std::uint32_t times = 1;
  std::uint32_t plus = 0;
  Duration delay{};
};

// Says what a host function does with this argument, before a call is given the two. The function
// itself must be an Aside if it uses a Pinned or the clock.
void announce(gcts_host_function function, const void* argument, const HostWork& work);

}  // namespace greencts::transcript
