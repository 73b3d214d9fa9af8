#include "judging/matchers.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "driver/transcript.h"

namespace greencts {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::infinity();

std::string range_text(const Between& range) {
  if (std::isinf(range.low)) return fmt::format("at most {:.6g}", range.high);
  if (std::isinf(range.high)) return fmt::format("at least {:.6g}", range.low);
  return fmt::format("from {:.6g} to {:.6g}", range.low, range.high);
}

void note_answer(const Result& result) {
  const std::string point = current_point();
  note(point.empty() ? result.function : point, result.missing ? "missing"
                                                : result.code == GCTS_OTHER_ERROR
                                                    ? vendor_code_name(result.raw)
                                                    : code_name(result.code));
}

checks::Refusals refusals_of(const std::string& function, Fault fault) {
  const bool documented_only = outcome().clause.level == Level::must;
  if (documented_only && contract().any_error_refuses &&
      contract().listed_codes(function).empty()) {
    return std::nullopt;
  }
  return contract().codes_for(fault, function, documented_only);
}

}  // namespace

void note_code(const Result& result) {
  transcript::may_be_refused(result);
  note_answer(result);
}

Finding Succeeds::operator()(const Result& result) const {
  transcript::required(result);
  if (result.ok()) return {};
  return Mismatch{"SUCCESS", describe(result), checks::code(result, {GCTS_SUCCESS})};
}

Finding Returns::operator()(const Result& result) const {
  note_answer(result);
  if (!result.missing && std::count(codes_.begin(), codes_.end(), result.code) != 0) return {};
  std::string names;
  for (const gcts_code code : codes_) names += (names.empty() ? "" : " or ") + code_name(code);
  return Mismatch{names, describe(result), checks::code(result, codes_)};
}

Finding Refused::operator()(const Result& result) const {
  const checks::Refusals own = refusals_of(result.function, fault);
  const Finding finding = own ? Returns{*own}(result) : Fails{}(result);
  if (!finding) return {};
  std::map<std::string, checks::Refusals> by_call{{"*", refusals_of("*", fault)}};
  for (const auto& listed : contract().codes) {
    by_call[listed.first] = refusals_of(listed.first, fault);
  }
  return finding->tested_by(checks::refusal(result, own, by_call));
}

Finding Fails::operator()(const Result& result) const {
  note_answer(result);
  if (!result.ok() && !result.missing && result.code != GCTS_NOT_READY) return {};
  return Mismatch{"an error", describe(result), checks::any_error(result)};
}

Finding Between::operator()(double value) const {
  if (low <= value && value <= high) return {};
  return Mismatch{range_text(*this), fmt::format("{:.6g}", value)}.tested_by(
      checks::number(value, low, high));
}

Finding Between::operator()(const Estimate& estimate) const {
  if (low <= estimate.low && estimate.high <= high) return {};
  const std::string observed = fmt::format("{:.3g} (95% interval {:.3g} to {:.3g})", estimate.value,
                                           estimate.low, estimate.high);
  if (estimate.high < low || high < estimate.low) return Mismatch{range_text(*this), observed};
  throw Disturbed{fmt::format("too noisy to tell whether {} is {}", observed, range_text(*this))};
}

Between AtLeast(double low) { return {low, kUnbounded}; }
Between AtMost(double high) { return {-kUnbounded, high}; }

Finding MultipleOf::operator()(std::uint32_t value) const {
  if (unit != 0 && value % unit == 0) return {};
  return Mismatch{fmt::format("a multiple of {}", unit), std::to_string(value)}.tested_by(
      checks::multiple(value, unit));
}

}  // namespace greencts
