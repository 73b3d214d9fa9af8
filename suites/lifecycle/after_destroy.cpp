// Each case here uses a handle that a driver may have freed, so where the contract does not say
// what follows, no case runs after it in the same process.
#include "fixtures/axes/calls.h"
#include "suite.h"

namespace {

// Before CUDA 13.4, a host node is refused any context.
void may_be_left_out(const Result& control) {
  if (control.code != GCTS_NOT_SUPPORTED &&
      std::string_view{control.function} != "graph_add_host") {
    set_up(control);
  }
}

// The cell's call must work before the context is destroyed. One that the driver lacks is left out.
template <class Matcher>
void expect_after_destroy(const Cell& cell, const Matcher& refused, bool under_it = false) {
  const auto entry_point = cell.detail<table::EntryPoint>("call");
  const auto takes_a_stream = [](const table::Parameter& parameter) {
    return parameter.is_input() && parameter.type == table::Type::stream;
  };
  Green green = device().context();
  Stream stream = under_it ? (Current{green}, plain_stream()) : green.new_stream();
  const Result control = PreparedCall{entry_point, green, stream}.make();
  if (!control.ok()) return may_be_left_out(control);
  synchronize(stream);

  PreparedCall call{entry_point, green, stream};
  const bool orphans = std::ranges::any_of(table::row(entry_point).parameters(), takes_a_stream);
  if (orphans) stream.release();
  stream = {};
  gcts_green stale = green;
  set_up(green.destroy());
  // The stale handle must not come to mean a later context, unless it is handed out again.
  Green successor = device().context();
  if (successor.get() == stale) set_up(successor.destroy());
  call.make([&](const Result& result) { EXPECT_THAT(result, refused); });
}

}  // namespace

GREENCTS_CASE(lifecycle, double_destroy, Promise::lifecycle,
              "A second destroy of a context is refused.", Trait::stale_handle) {
  gcts_green handle = device().context().release();
  set_up(api::green_destroy(handle));
  EXPECT_THAT(api::green_destroy(handle), Refused{Fault::dead_context});
}

GREENCTS_CASE(lifecycle, destroyed_context_is_refused, Promise::lifecycle,
              "Every call refuses a destroyed context.", Trait::own_process, Trait::stale_handle) {
  cross({calls_taking(table::Type::green)},
        [](const Cell& cell) { expect_after_destroy(cell, Refused{Fault::dead_context}); });
}

GREENCTS_CASE(lifecycle, destroyed_converted_context_is_refused, Promise::lifecycle,
              "Every call refuses the converted handle of a destroyed context.",
              Feature::current_context, Trait::own_process, Trait::stale_handle) {
  cross({calls_taking(table::Type::context)},
        [](const Cell& cell) { expect_after_destroy(cell, Refused{Fault::dead_context}); });
}

GREENCTS_CASE(
    lifecycle, orphaned_stream_is_refused, Promise::lifecycle,
    "Every call that the contract does not exempt refuses a stream whose context was destroyed.",
    Trait::stale_handle, Trait::version_sensitive) {
  const auto as_documented = [](const Result& result) {
    if (std::ranges::count(contract().orphan_stream_answers, result.function) != 0) {
      return Succeeds()(result);
    }
    const Codes& codes = contract().orphan_stream_codes;
    return codes.empty() ? Fails()(result) : Returns(codes)(result);
  };
  cross({calls_taking(table::Type::stream)}, [&](const Cell& cell) {
    expect_after_destroy(cell, as_documented);
    if (!is_met(Feature::current_context)) return;
    const Point point{"made under it"};
    expect_after_destroy(cell, as_documented, true);
  });
}

GREENCTS_CASE(lifecycle, orphaned_stream_is_destroyed, Promise::lifecycle,
              "Destroying a stream after its context gives the code that the contract documents.",
              Level::observe, Trait::stale_handle, Trait::version_sensitive) {
  Green green = device().context();
  Stream stream = green.new_stream();
  set_up(green.destroy());
  EXPECT_THAT(stream.destroy(),
              Returns(contract().destroys_orphans ? GCTS_SUCCESS : GCTS_CONTEXT_IS_DESTROYED));
}
