// Everything that the harness remembers about the case that is running.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "judging/outcome.h"

namespace greencts {

struct GateState;
class Lookout;

// How far a crossed case had come when its last worker died.
struct Resumption {
  std::vector<CellResult> cells;  // Without their choices.
  std::map<std::string, std::string> observed;
  bool gives_up = false;  // The other cells are to be counted, and not run.
};

// Which part of a case to run. By default, all of it.
struct Scope {
  std::string point;
  std::optional<std::string> sample;  // A few cells, and all those of this kind.
  Resumption resumption;
};

struct CaseState {
  // Cases may judge, and close gates, from several threads.
  std::mutex mutex;

  const Case* running = nullptr;
  Scope scope;
  Outcome outcome;
  std::string cell;  // The name of the one that is running.
  std::map<std::thread::id, std::vector<std::string>> points;
  std::vector<std::shared_ptr<GateState>> gates;
  std::vector<std::size_t> pinned_bytes;       // Taken from each chunk of the pool.
  std::atomic<bool> has_stray_work = false;    // A stream was destroyed before its work had ended.
  std::vector<gcts_address> abandoned_memory;  // To be freed once the device is idle.
  Lookout* lookout = nullptr;
  // Tells the runner how far a long case has come, which also starts its time limit again.
  std::function<void(const std::string&)> on_progress = [](const std::string& /*text*/) {};

  void begin_attempt(const Case& chosen, const Clause& clause);
  // Pinned memory is reused only after a device that is idle, as a kernel may still write to it.
  void end_attempt(bool device_is_idle);
};

CaseState& case_state();

}  // namespace greencts
