// Gates and markers: proof of order without sleeping.
#pragma once

#include <greencts/clock.h>
#include <greencts/outcome.h>
#include <greencts/pinned.h>

#include <functional>
#include <memory>

namespace greencts {

// How long work that should complete is given. Gates hold well past it, and well short of a
// display watchdog's two seconds.
constexpr Duration kPatience = 300ms;
constexpr Duration kGateBound = 1200ms;

// A kernel that adds to a word and stores the sum where the host sees it.
class Marker {
 public:
  // Stores `value`, plus the word at `input` if there is one.
  explicit Marker(gcts_stream stream, gcts_address input = 0, std::uint32_t value = 1);

  bool done() const { return value() != 0; }
  std::uint32_t value() const { return word_.load(); }
  gcts_address address() const { return word_.address(); }

 private:
  Pinned word_;
};

// Adds 1 to `counter` in stream order. Two that run at once may lose a count.
void increment(const Pinned& counter, gcts_stream stream);
void store(gcts_address where, std::uint32_t value, gcts_stream stream);

struct GateOptions {
  std::uint32_t blocks = 0;  // Full-sized blocks; 0 for one thread that leaves its MP usable.
  Duration bound = kGateBound;
  bool await_start = true;
  gcts_address opened_by = 0;  // A word that a kernel sets, in place of the host.
};

// A kernel that holds its stream until it is opened, or until its bound expires. An expiry that
// the case does not ask about through blocks() or expired() spoils the attempt.
class Gate {
 public:
  explicit Gate(gcts_stream stream, GateOptions options = {});
  Gate(Gate&&) = default;
  ~Gate();

  void open() const;
  // Whether any block has begun.
  bool started() const;
  // Whether every block is running and still waits.
  bool holding() const;
  bool released() const;
  bool expired() const;
  // Whether `call` returned only once the gate had given up.
  bool blocks(const std::function<void()>& call) const;

  struct State;

 private:
  std::shared_ptr<State> state_;
};

void open_all_gates();
// Throws Disturbed after an expiry that no one asked about.
void check_gates();
void forget_gates();

// A marker, a stream or an event.
class Progress {
 public:
  // NOLINTBEGIN(google-explicit-constructor)
  Progress(const Marker& marker);
  Progress(gcts_stream stream);
  Progress(gcts_event event);
  template <class Owner>
  Progress(const Owner& owner) : Progress{owner.get()} {}
  // NOLINTEND(google-explicit-constructor)

  std::function<bool()> done;
};

struct Completes {
  Finding operator()(const Progress& work) const;
};

// Done already, as after a call that had to wait for it.
struct WasWaitedFor {
  Finding operator()(const Progress& work) const;
};

// Still not done after many times as long as a marker takes. Follow it with Completes, which is
// its control.
struct StaysPending {
  Finding operator()(const Progress& work) const;
};

}  // namespace greencts
