// Holds what the driver did against what the model says.
#pragma once

#include <set>

#include "programs/caller.h"

namespace greencts::programs {

// Thrown once a departure has been judged. Two with different symptoms are different findings.
struct Departure {
  // "order", "stall", "placement", or "split", "answer" or "code" and then the call's verb.
  std::string symptom;
};
// Does nothing if `finding` is empty.
void expect(const std::string& symptom, const Finding& finding);

// The cells that were judged, each as the names of its kinds with bars between them.
struct Reached {
  std::set<std::string> order;  // Work, ordering, stream.
  std::set<std::string> work;   // Context, stream, work.
};

// Each takes the state before its call.
class Checker {
 public:
  Checker(Pace pace, Caller& caller, const Arena* arena, Reached& reached)
      : pace_{pace}, caller_{caller}, arena_{arena}, reached_{reached} {}

  void before_open(const State& state, const Call& call);
  void after_synchronize(const State& state, const Call& call);
  // These make the call too.
  void poll(const State& state, const Call& call);
  void query(const State& state, const Call& call);
  void split(const Call& call);
  void refused_create(const Call& call);
  // For work whose stream has gone. With `judges` unset it only waits.
  void await_the_rest(const State& state, bool judges);
  // Notes the cells of work that has just been given, from number `first` on.
  void note_submission(const State& state, std::size_t first);
  void forget_placements() { used_.clear(); }

 private:
  Finding flaw(const State& state, int output, const std::string& when) const;
  Finding trace_of(const State& state, int output, const std::string& when) const;
  void expect_finished(const State& state, const Set& covered, const std::string& when);
  void expect_placed(const State& state, const WorkState& work);
  void reach(const WorkState& work, const std::string& ordering);

  Pace pace_;
  Caller& caller_;
  const Arena* arena_;
  Reached& reached_;
  std::map<int, MpSet> used_;  // By each context and those that were split from it.
};

}  // namespace greencts::programs
