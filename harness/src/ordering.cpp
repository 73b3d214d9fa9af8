#include <fmt/core.h>
#include <greencts/kernels.h>
#include <greencts/ordering.h>

#include <algorithm>
#include <atomic>
#include <mutex>

#include "probe_check.h"

namespace greencts {

struct Gate::State {
  Pinned key;
  Pinned words;
  std::uint32_t blocks;
  std::atomic<bool> asked_about_expiry = false;

  std::uint32_t count(std::uint32_t state) const {
    std::uint32_t found = 0;
    for (std::uint32_t block = 0; block < blocks; ++block) found += words.load(block) == state;
    return found;
  }
};

namespace {

std::mutex mutex;
std::vector<std::shared_ptr<Gate::State>> gates;

// A driver may hold launches back in a batch until someone asks about the stream.
void flush(gcts_stream stream) {
  if (api::stream_query.offered()) api::stream_query(stream);
}

bool query_says_done(const Result& result) {
  if (result.code != GCTS_NOT_READY) set_up(result);
  return result.ok();
}

}  // namespace

Marker::Marker(gcts_stream stream, gcts_address input, std::uint32_t value) {
  launch(marker_kernel(input, word_.address(), value), stream);
  flush(stream);
}

void increment(const Pinned& counter, gcts_stream stream) {
  launch(marker_kernel(counter.address(), counter.address(), 1), stream);
}

void store(gcts_address where, std::uint32_t value, gcts_stream stream) {
  launch(marker_kernel(0, where, value), stream);
}

Gate::Gate(gcts_stream stream, GateOptions options) {
  set_up(probe_check().broken_gate.empty(), probe_check().broken_gate);
  gcts_launch gate = kernel(GCTS_PROBE_GATE, std::max(options.blocks, 1U));
  if (options.blocks == 0) gate.threads = 1;
  state_.reset(new State{Pinned{}, Pinned{gate.blocks * sizeof(std::uint32_t)}, gate.blocks});
  gate.input = options.opened_by != 0 ? options.opened_by : state_->key.address();
  gate.output = state_->words.address();
  gate.nanoseconds = options.bound.count();
  {
    const std::lock_guard lock{mutex};
    gates.push_back(state_);
  }
  launch(gate, stream);
  flush(stream);
  if (options.await_start) {
    set_up(eventually([&] { return state_->count(0) == 0; }, kPatience), "a gate did not start");
  }
}

Gate::~Gate() {
  if (state_) open();
}

void Gate::open() const { state_->key.store(1); }
bool Gate::started() const { return state_->count(0) != state_->blocks; }
bool Gate::holding() const { return state_->count(GCTS_GATE_HOLDING) == state_->blocks; }
bool Gate::released() const { return state_->count(GCTS_GATE_RELEASED) == state_->blocks; }

bool Gate::expired() const {
  state_->asked_about_expiry = true;
  return state_->count(GCTS_GATE_EXPIRED) != 0;
}

bool Gate::blocks(const std::function<void()>& call) const {
  check_gates();
  call();
  return expired();
}

void open_all_gates() {
  const std::lock_guard lock{mutex};
  for (const auto& gate : gates) gate->key.store(1);
}

void check_gates() {
  const std::lock_guard lock{mutex};
  for (const auto& gate : gates) {
    if (!gate->asked_about_expiry && gate->count(GCTS_GATE_EXPIRED) != 0) {
      throw Disturbed{
          "a gate expired before the case opened it: the host was held up, or a call waited for "
          "it"};
    }
  }
}

void forget_gates() {
  const std::lock_guard lock{mutex};
  gates.clear();
}

Progress::Progress(const Marker& marker) : done{[marker] { return marker.done(); }} {}

Progress::Progress(gcts_stream stream)
    : done{[stream] { return query_says_done(api::stream_query(stream)); }} {}

Progress::Progress(gcts_event event)
    : done{[event] { return query_says_done(api::event_query(event)); }} {}

Finding Completes::operator()(const Progress& work) const {
  if (eventually(work.done, kPatience)) return {};
  return Mismatch{"it completes", fmt::format("it was still pending after {:.0f} ms",
                                              microseconds(kPatience) / 1e3)};
}

Finding WasWaitedFor::operator()(const Progress& work) const {
  if (work.done()) return {};
  return Mismatch{"it is done once the synchronise returns", "the synchronise did not wait for it"};
}

Finding StaysPending::operator()(const Progress& work) const {
  const Duration watch = std::clamp<Duration>(100 * probe_check().marker_time, 2ms, 50ms);
  if (!eventually(work.done, watch)) return {};
  return Mismatch{"it stays pending", "it completed while the work before it was held"};
}

}  // namespace greencts
