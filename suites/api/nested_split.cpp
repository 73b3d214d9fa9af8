#include "suite.h"

namespace {

void expect_splits(const Resources& input) {
  const Split made = try_split(input, kFewestMps);
  ASSERT_THAT(made.result, Succeeds());
  EXPECT_THAT(made.count, AtLeast(1));
  EXPECT_THAT(made.total_mps(), Is(input.mp_count()));
}

}  // namespace

GREENCTS_CASE(api, group_splits_through_its_context, Promise::splitting,
              "A group can be split again through the resource of a context made from it.") {
  const Green parent{split(device().resource(), device().most_mps() / 4 * 2).groups[0]};
  expect_splits(parent.resource());
}

GREENCTS_CASE(api, remainder_splits_through_its_context, Promise::splitting,
              "A remainder can be split again through the resource of a context made from it.") {
  const Green parent{device().small_and_rest().remainder};
  expect_splits(parent.resource());
}

GREENCTS_CASE(api, context_resource_splits, Promise::splitting,
              "The resource of the primary or of a converted context can be split.") {
  const Green green = device().context();
  for (gcts_context context : {current_context(), green.as_context()}) {
    const Point point{context == current_context() ? "primary" : "converted"};
    Resources own;
    set_up(api::context_resource(context, own.get(), GCTS_RESOURCE_MP));
    expect_splits(own);
  }
}
