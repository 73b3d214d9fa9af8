// The adapter's entry points, recorded. Cases call these directly to test one call, faults
// included.
#pragma once

#include <greencts/table.h>

#include "driver/result.h"
#include "driver/trace.h"

namespace greencts {

// What the loaded adapter filled in.
const gcts_driver& driver();

// False if the adapter was written before the ABI had this. Its driver may well have the call.
bool adapter_knows(table::EntryPoint entry_point);
bool adapter_knows(table::Feature feature);
// Whether the adapter set the entry point; for a feature, all of its entry points.
bool is_offered(table::EntryPoint entry_point);
bool is_offered(table::Feature feature);

// For a loop over the table.
Result call_by_words(table::EntryPoint entry_point, const trace::Words& arguments);

// Thrown by a call that the adapter does not know: the case is unsupported.
struct BeyondAdapter {
  table::Feature feature;
};

template <class Pointer>
class Function;

template <class... Parameters>
class Function<gcts_raw (*)(Parameters...)> {
 public:
  using Member = gcts_raw (*gcts_driver::*)(Parameters...);

  constexpr Function(table::EntryPoint entry_point, Member member)
      : entry_point_{entry_point}, member_{member} {}

  constexpr const table::Row& row() const { return table::row(entry_point_); }
  bool offered() const { return driver().*member_ != nullptr; }

  Result operator()(Parameters... arguments) const {
    Result result{row().name, GCTS_NOT_SUPPORTED, 0, !offered()};
    if (result.missing && !adapter_knows(entry_point_)) throw BeyondAdapter{row().feature};
    const trace::Ticket ticket = trace::enter(entry_point_, {trace::word_of(arguments)...});
    if (!result.missing) {
      trace::enter_driver();
      result.raw = (driver().*member_)(arguments...);
      trace::leave_driver();
      result.code = driver().portable_code(result.raw);
    }
    trace::leave(ticket, result);
    return result;
  }

 private:
  table::EntryPoint entry_point_;
  Member member_;
};

namespace api {
// NOLINTBEGIN(bugprone-macro-parentheses): a declarator cannot be parenthesised.
#define GREENCTS_DECLARE(name)                                                         \
  inline constexpr Function<decltype(gcts_driver::name)> name{table::EntryPoint::name, \
                                                              &gcts_driver::name};
// NOLINTEND(bugprone-macro-parentheses)
GREENCTS_ENTRY_POINTS(GREENCTS_DECLARE)
#undef GREENCTS_DECLARE
}  // namespace api

}  // namespace greencts
