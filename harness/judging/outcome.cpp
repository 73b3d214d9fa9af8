#include "judging/outcome.h"

#include <fmt/core.h>

#include "driver/trace.h"
#include "driver/transcript.h"
#include "fixtures/ordering.h"
#include "judging/case_state.h"

namespace greencts {
namespace {

// This thread's. The caller holds the lock.
std::vector<std::string>& points() { return case_state().points[std::this_thread::get_id()]; }

void transcribe_failure(Subject subject, const std::string& point, const Mismatch& mismatch) {
  using transcript::json_string;
  if (!transcript::is_recording()) return;
  transcript::end(
      "failed",
      fmt::format(R"("check":{},"subject":{},"source":{},"point":{},"expected":{},"observed":{})",
                  static_cast<std::size_t>(mismatch.check), json_string(subject.words),
                  json_string(subject.source), json_string(point), json_string(mismatch.expected),
                  json_string(mismatch.observed)));
}

}  // namespace

Outcome& outcome() { return case_state().outcome; }

void set_up(const Result& result) {
  transcript::required(result);
  if (!result.ok()) throw Blocked{describe(result), checks::code(result, {GCTS_SUCCESS})};
}

void set_up(bool holds, const std::string& otherwise) {
  if (!holds) throw Blocked{otherwise};
  transcript::add("held");
}

Point::Point(std::string name) {
  transcript::add("point");
  const std::lock_guard lock{case_state().mutex};
  outcome().points.insert(name);
  points().push_back(std::move(name));
}

Point::Point(const char* name, long long value) : Point{fmt::format("{}={}", name, value)} {}

Point::~Point() {
  transcript::add("point_ended");
  const std::lock_guard lock{case_state().mutex};
  points().pop_back();
}

std::string current_point() {
  const std::lock_guard lock{case_state().mutex};
  std::string text = case_state().cell;
  for (const std::string& point : points()) text += (text.empty() ? "" : ", ") + point;
  return text;
}

bool judge(Subject subject, const Finding& finding, const char* file, int line) {
  if (!finding) transcript::add("held");
  const std::string& only = case_state().scope.point;
  if (!only.empty() && !(current_point() + ", ").starts_with(only + ", ")) return !finding;
  // Once a gate has given up, order means nothing, so a mismatch is not the driver's fault.
  if (finding) check_gates();
  const std::string point = finding ? current_point() : "";
  const std::lock_guard lock{case_state().mutex};
  Outcome& current = outcome();
  ++current.judged;
  if (!finding) return true;
  ++current.mismatches;
  if (current.clause.level == Level::observe) {
    current.observed["as the sentence says"] = "no";
    return false;
  }
  transcribe_failure(subject, point, *finding);
  if (current.calls.empty()) current.calls = trace::lines();
  current.failures.push_back({file, line, point, subject.words, *finding});
  return false;
}

void note(const std::string& name, std::string value) {
  const std::lock_guard lock{case_state().mutex};
  outcome().observed[name] = std::move(value);
}

void note(const std::string& name, long long value) { note(name, std::to_string(value)); }
void note_whether(const std::string& name, bool value) { note(name, value ? "yes" : "no"); }
void note_hazard(std::string sentence) { note("hazard", std::move(sentence)); }

Estimate measure(std::string name, const Samples& microseconds, Better better) {
  const Estimate estimate = measure(std::move(name), median(microseconds), "us", better);
  outcome().measurements.back().second.samples = microseconds;
  return estimate;
}

Estimate measure(std::string name, const Estimate& estimate, std::string unit, Better better,
                 double ceiling) {
  outcome().measurements.emplace_back(std::move(name),
                                      Measurement{std::move(unit), estimate, better, {}, ceiling});
  return estimate;
}

void draw(Figure figure) { outcome().figures.push_back(std::move(figure)); }

}  // namespace greencts
