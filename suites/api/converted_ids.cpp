// Libraries tell contexts apart by the id of the ordinary handle, since handles are reused.
#include "suite.h"

namespace {

std::uint64_t ordinary_id(gcts_context context) {
  std::uint64_t id = 0;
  ASSERT_THAT(api::context_id(context, &id), Succeeds());
  return id;
}

}  // namespace

GREENCTS_CASE(api, converted_ids_are_unique, Promise::queries,
              "A converted context's id is neither the primary's nor that of any other, live or "
              "destroyed.",
              Feature::ordinary_context_ids, Feature::current_context) {
  constexpr std::size_t kRounds = 8;
  std::set<std::uint64_t> ids{ordinary_id(current_context())};
  for (std::size_t round = 0; round < kRounds; ++round) {
    for (const Green& green : device().disjoint_contexts<2>()) {
      ids.insert(ordinary_id(green.as_context()));
    }
  }
  EXPECT_OF("the number of different ids", ids.size(), Is(1 + 2 * kRounds));
}

GREENCTS_CASE(api, converted_id_is_the_green_id, Promise::queries,
              "A converted context has its green context's id, by handle and while it is current.",
              Feature::ordinary_context_ids, Feature::context_ids, Feature::current_context) {
  for (const Green& green : device().disjoint_contexts<2>()) {
    std::uint64_t id = 0;
    set_up(api::green_id(green, &id));
    EXPECT_OF("the converted context's id", ordinary_id(green.as_context()), Is(id));
    const Current current{green};
    EXPECT_OF("the current context's id", ordinary_id(nullptr), Is(id));
  }
}
