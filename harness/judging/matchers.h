// Matchers for results and plain values. A matcher is anything that turns a value into a Finding.
#pragma once

#include <fmt/core.h>

#include <type_traits>

#include "judging/contract.h"
#include "judging/outcome.h"

namespace greencts {

struct Succeeds {
  Finding operator()(const Result& result) const;
};

// One of these codes. The code that came is noted.
class Returns {
 public:
  explicit Returns(gcts_code code) : codes_{code} {}
  explicit Returns(Codes codes) : codes_{std::move(codes)} {}
  Finding operator()(const Result& result) const;

 private:
  Codes codes_;
};

// A code that describes the fault; at level `must`, one that the contract lists for the call, or
// any error where it lists none and says that any will do.
struct Refused {
  Fault fault;
  Finding operator()(const Result& result) const;
};

// Any error. The code that came is noted.
struct Fails {
  Finding operator()(const Result& result) const;
};

// Notes the code without judging it.
void note_code(const Result& result);

// Handles differ from run to run, so a message tells only null from not.
template <class T>
std::string show(const T& value) {
  if constexpr (std::is_pointer_v<T> || std::is_null_pointer_v<T>) {
    return value == nullptr ? "null" : "a handle";
  } else if constexpr (std::is_same_v<T, bool>) {
    return value ? "yes" : "no";
  } else if constexpr (std::is_enum_v<T>) {
    return std::to_string(static_cast<long long>(value));
  } else {
    return fmt::format("{}", value);
  }
}

template <class T>
Check comparison_of(const T& actual, const T& other, bool must_be_equal) {
  if constexpr (std::is_same_v<T, bool>) {
    return checks::last_seen();
  } else if constexpr (std::is_pointer_v<T>) {
    return checks::handles(actual, other, must_be_equal);
  } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    return checks::comparison(static_cast<std::int64_t>(actual), static_cast<std::int64_t>(other),
                              must_be_equal, sizeof actual);
  } else {
    return Check::none;
  }
}

template <class Expected>
auto Is(Expected expected) {
  return [expected]<class Actual>(const Actual& actual) -> Finding {
    if (actual == static_cast<Actual>(expected)) return {};
    const bool two_handles = show(actual) == show(expected);
    return Mismatch{two_handles ? "the same handle" : show(expected),
                    two_handles ? "another handle" : show(actual)}
        .tested_by(comparison_of(actual, static_cast<Actual>(expected), true));
  };
}

template <class Unwanted>
auto IsNot(Unwanted unwanted) {
  return [unwanted]<class Actual>(const Actual& actual) -> Finding {
    if (actual != static_cast<Actual>(unwanted)) return {};
    return Mismatch{"a different value", "the same: " + show(actual)}.tested_by(
        comparison_of(actual, static_cast<Actual>(unwanted), false));
  };
}

// On an Estimate, an interval that straddles a bound decides nothing: it throws Disturbed.
struct Between {
  double low;
  double high;
  Finding operator()(double value) const;
  Finding operator()(const Estimate& estimate) const;
};

Between AtLeast(double low);
Between AtMost(double high);

struct MultipleOf {
  std::uint32_t unit;
  Finding operator()(std::uint32_t value) const;
};

}  // namespace greencts
