#include "driver/transcript.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <mutex>
#include <span>

#include "driver/api.h"

namespace greencts::transcript {
namespace {

using trace::word_of;

constexpr std::size_t kMostLines = 1'000'000;
constexpr std::size_t kMostBytesShown = std::size_t{4} << 20U;

// A file with a fixed buffer, since a record that grew on the heap would look like a leak.
std::atomic<std::FILE*> file = nullptr;
std::array<char, 1U << 20U> buffer;
std::mutex mutex;
std::size_t lines = 0;
thread_local int asides = 0;

struct Thread {
  Thread() = default;
  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;
  ~Thread() { add("thread_ended"); }

  static inline std::atomic<unsigned> count = 0;
  const unsigned number = ++count;
};

std::string line(const char* kind, std::string_view members) {
  thread_local const Thread thread;
  return fmt::format("{{\"is\":\"{}\",\"thread\":{}{}{}}}\n", kind, thread.number,
                     members.empty() ? "" : ",", members);
}

}  // namespace

bool begin(const std::string& path) {
  if (std::FILE* earlier = file.exchange(nullptr)) std::fclose(earlier);
  if (path.empty()) return true;
  std::FILE* opened = std::fopen(path.c_str(), "we");
  if (opened == nullptr) return false;
  std::setvbuf(opened, buffer.data(), _IOFBF, buffer.size());
  file = opened;
  return true;
}

void restart() {
  if (file == nullptr) return;
  std::rewind(file);
  lines = 0;
  if (ftruncate(fileno(file), 0) != 0) return cannot_follow("the transcript cannot be written");
  add("table", table_members());
}

bool is_recording() { return file != nullptr && asides == 0; }

Aside::Aside() { ++asides; }
Aside::~Aside() { --asides; }

std::size_t add(const char* kind, std::string_view members) {
  if (!is_recording()) return 0;
  const std::lock_guard lock{mutex};
  if (lines == kMostLines) cannot_follow("the case does too much before it fails");
  std::FILE* open = file;
  if (open == nullptr) return 0;
  std::fputs(line(kind, members).c_str(), open);
  return ++lines;
}

std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (const char each : text) {
    const auto byte = static_cast<unsigned char>(each);
    json += byte < ' ' || each == '"' || each == '\\' ? fmt::format("\\u{:04x}", byte)
                                                      : std::string{each};
  }
  return json + '"';
}

// The file stays open, as another thread may be about to write to it.
void end(const char* kind, std::string_view members) {
  std::FILE* open = file.exchange(nullptr);
  if (open == nullptr) return;
  std::fputs(line(kind, members).c_str(), open);
  std::fflush(open);
}

void died(int signal) {
  if (file == nullptr) return;
  const Duration at = std::chrono::steady_clock::now().time_since_epoch();
  end("died", fmt::format(R"("signal":{},"at":{})", signal, at.count()));
}

void cannot_follow(std::string_view reason) {
  if (is_recording()) end("cannot_follow", R"("reason":)" + json_string(reason));
}

void required(const Result& result) {
  if (is_recording()) add("required", fmt::format(R"("call":"{}")", result.function));
}

void may_be_refused(const Result& result) {
  if (is_recording()) add("may_be_refused", fmt::format(R"("call":"{}")", result.function));
}

void only_if_faulty() { add("only_if_faulty"); }

void variable_set(std::string_view name, std::string_view value) {
  add("environment", fmt::format(R"("name":{},"value":{})", json_string(name), json_string(value)));
}

std::string contents(const void* host, std::size_t bytes) {
  const std::span all{static_cast<const std::uint8_t*>(host), bytes};
  if (std::ranges::adjacent_find(all, std::not_equal_to{}) == all.end()) {
    return fmt::format(R"("bytes":{},"fill":{})", bytes, all.empty() ? 0 : all.front());
  }
  if (bytes > kMostBytesShown) cannot_follow("the case uses too much data");
  std::string hex;
  for (const std::uint8_t byte : all.first(std::min(bytes, kMostBytesShown))) {
    hex += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
  }
  return fmt::format(R"("bytes":{},"hex":"{}")", bytes, hex);
}

void wrote(const void* host, std::size_t bytes) {
  if (!is_recording()) return;
  add("wrote", fmt::format(R"("at":{},{})", word_of(host), contents(host, bytes)));
}

void read_word(const void* host, std::uint32_t value) {
  if (is_recording()) add("word", fmt::format(R"("at":{},"value":{})", word_of(host), value));
}

void announce(gcts_host_function function, const void* argument, const HostWork& work) {
  if (!is_recording()) return;
  add("host_work", fmt::format(R"("function":{},"argument":{},"input":{},"output":{},)"
                               R"("times":{},"plus":{},"delay":{})",
                               word_of(function), word_of(argument), word_of(work.input),
                               word_of(work.output), work.times, work.plus, work.delay.count()));
}

}  // namespace greencts::transcript
