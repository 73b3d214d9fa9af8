// One call each gives the wrong answer for a destroyed context, or for a stream of one.
#include <algorithm>
#include <set>

#include "core/objects.h"
#include "defects/kinds/kinds.h"

namespace greencts::reference {
namespace {

class MisjudgedHandle final : public KindDefect {
 public:
#define GREENCTS_MISJUDGE(name) \
  INSTEAD_OF(name) { return answer(#name, call); }
  GREENCTS_ENTRY_POINTS(GREENCTS_MISJUDGE)
#undef GREENCTS_MISJUDGE

 private:
  template <typename Arguments>
  Result answer(const char* name, const Arguments& call) {
    if constexpr (std::is_same_v<Arguments, green_destroy_call>) {
      const Streams streams = api().streams_of(call.green);
      orphans_.insert(streams.begin(), streams.end());
    }
    const Result right = call.make(api());
    if (kind != name || !names_a_dead_one(call)) return right;
    return right == kSuccess ? kUnknownError : kSuccess;
  }

  template <typename Arguments>
  bool names_a_dead_one(const Arguments& call) {
    bool is_dead = false;
    if constexpr (requires { is_destroyed(call.green); }) is_dead |= is_destroyed(call.green);
    if constexpr (requires { is_gone(call.context); }) is_dead |= is_gone(call.context);
    if constexpr (requires { is_orphan(call.stream); }) is_dead |= is_orphan(call.stream);
    return is_dead;
  }

  bool is_gone(Context context) {
    return is_destroyed(
        make_handle<Green>(Kind::kGreen, serial_of(context, Kind::kGreenAsContext)));
  }
  bool is_orphan(Stream stream) const { return orphans_.contains(stream); }

  std::set<Stream> orphans_;
};

bool takes_a_handle(const table::Row& row) {
  using enum table::Type;
  return std::ranges::any_of(row.parameters(), [](const table::Parameter& each) {
    return each.role == table::Role::in &&
           (each.type == green || each.type == context || each.type == stream);
  });
}

// One whose contract has the call, and says what it must do with a dead handle.
std::string profile_for(const table::Row& row) {
  return table::entry_point(row) == Call::graph_add_host ? "domains" : "h100";
}

std::vector<KindRow> rows_of_calls() {
  std::vector<KindRow> rows;
  for (const table::Row& row : table::kRows) {
    if (!takes_a_handle(row) || table::entry_point(row) == Call::launch_from_device) continue;
    rows.push_back({row.name, row.name, profile_for(row)});
  }
  return rows;
}

[[maybe_unused]] const bool kMisjudgedCalls = register_family<MisjudgedHandle>(
    {"lifecycle", "call", "A destroyed context, or its stream, gets the wrong answer from",
     rows_of_calls()});

}  // namespace
}  // namespace greencts::reference
