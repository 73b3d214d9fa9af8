// What a case finds, and the calls through which its body says so.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "driver/result.h"
#include "judging/axis.h"
#include "judging/checks.h"
#include "judging/contract.h"
#include "judging/figures.h"
#include "judging/statistics.h"

namespace greencts {

struct Mismatch {
  std::string expected;
  std::string observed;
  Check check = Check::none;

  Mismatch tested_by(Check how) const { return {expected, observed, how}; }
};

// What a matcher returns: nothing when it is satisfied.
using Finding = std::optional<Mismatch>;

struct Failure {
  std::string file;
  int line = 0;
  std::string point;
  std::string subject;
  Mismatch mismatch;
  std::string shared;  // Where several cells failed for this cause: how many, and what they share.
};

// `differs` is a mismatch at level `observe`, and `unsupported` a cell with nothing to check.
enum class CellStatus { pass, differs, unsupported, inconclusive, not_run, fail, crash, timeout };

constexpr bool is_failing(CellStatus status) { return status >= CellStatus::fail; }

struct CellResult {
  Choice choice;
  CellStatus status = CellStatus::pass;
  Failure failure;  // Of a cell that was not judged, `mismatch.observed` gives the reason.
};

struct Crossing {
  Axes axes;
  std::vector<CellResult> cells;
};

// Which way is good. A release gate watches only the measurements that have a direction.
enum class Better { lower, higher, neither };

struct Measurement {
  std::string unit;
  Estimate estimate;
  Better better;
  Samples samples;
  double ceiling = 0;  // Unless it is 0, a gate takes all values from this one up for the same.
};

enum class Status { pass, fail, unsupported, inconclusive };

struct Outcome {
  Clause clause{Level::observe, ""};
  Status status = Status::pass;
  std::string reason;
  std::vector<Failure> failures;
  std::vector<std::string> calls;
  std::map<std::string, std::string> observed;
  std::vector<std::pair<std::string, Measurement>> measurements;
  std::vector<Figure> figures;
  Crossing crossing;
  std::set<std::string> points;  // The name of each Point that was entered.
  std::string misfit;            // Why the device could not hold the case, or some cell of it.
  bool finished = false;         // The body ran to its end.
  std::size_t judged = 0;
  std::size_t mismatches = 0;
};

// That of the case that is running.
Outcome& outcome();

// Marks the checks made so far, so that a cell which turns out to show nothing does not pass on
// those that it made on the way.
class Checkpoint {
 public:
  bool has_later_checks() const { return outcome().judged > judged_; }
  void forget_later_checks() const { outcome().judged = judged_; }

 private:
  std::size_t judged_ = outcome().judged;
};

struct Unjudged {
  std::string reason;
};

// Thrown when a case cannot be set up: it is inconclusive.
struct Blocked : Unjudged {
  explicit Blocked(std::string why, Check how = Check::none)
      : Unjudged{std::move(why)}, check{how} {}

  Check check;  // For a case that takes this for a failure.
};

// Thrown when the device's shape has no room for a case or a cell: it is unsupported.
struct Misfit : Blocked {
  explicit Misfit(const std::string& need) : Blocked{"needs " + need} {}
};

// Thrown when chance may have spoilt an attempt: it is made again, and in the end inconclusive.
struct Disturbed : Unjudged {
  explicit Disturbed(std::string why) : Unjudged{std::move(why)} {}
};

// Thrown when some cells of a case were not judged: unless others failed, it is inconclusive.
struct Undecided : Unjudged {
  explicit Undecided(std::string why) : Unjudged{std::move(why)} {}
};

// Thrown by a failed ASSERT_THAT.
struct Stopped {};

// For calls that prepare a case, and for controls: a failure says nothing about its sentence.
void set_up(const Result& result);
void set_up(bool holds, const std::string& otherwise);

// Names one point of a sweep, for as long as it lives. Points nest.
class Point {
 public:
  explicit Point(std::string name);
  Point(const char* name, long long value);
  Point(const Point&) = delete;
  Point& operator=(const Point&) = delete;
  ~Point();
};

std::string current_point();

struct Subject {
  const char* words = "";   // For a reader, where the mismatch does not say what was judged.
  const char* source = "";  // For a reproducer, which looks there for the value's origin.
};

// Returns whether `finding` is empty. At level `observe`, a mismatch is noted and is no failure.
bool judge(Subject subject, const Finding& finding, const char* file, int line);

// Notes what the driver does, for comparison with others. It must be the same in every run.
void note(const std::string& name, std::string value);
void note(const std::string& name, long long value);
void note_whether(const std::string& name, bool value);
// Warns users of something that the documents allow. The report's first page lists these.
void note_hazard(std::string sentence);

// Each returns the estimate that it reports.
Estimate measure(std::string name, const Samples& microseconds, Better better = Better::lower);
Estimate measure(std::string name, const Estimate& estimate, std::string unit, Better better,
                 double ceiling = 0);

void draw(Figure figure);

}  // namespace greencts

// A matcher of a plain value or of progress cannot say what it judged, so the case gives `words`.
#define EXPECT_OF(words, value, ...) \
  ::greencts::judge({words, #value}, __VA_ARGS__(value), __FILE__, __LINE__)
#define ASSERT_OF(words, value, ...)                                          \
  (::greencts::judge({words, #value}, __VA_ARGS__(value), __FILE__, __LINE__) \
       ? void()                                                               \
       : throw ::greencts::Stopped{})
#define EXPECT_THAT(value, ...) EXPECT_OF("", value, __VA_ARGS__)
#define ASSERT_THAT(value, ...) ASSERT_OF("", value, __VA_ARGS__)
