#include "suite.h"

namespace {

template <class Query, class Handle>
void expect_its_mps(const Scene& scene, const Query& query, Handle handle) {
  Resources own;
  ASSERT_THAT(query(handle, own.get(), GCTS_RESOURCE_MP), Succeeds());
  const std::uint32_t mps_reported = own.mp_count();
  EXPECT_OF("the MPs that the query reports", mps_reported, Is(scene.site.granted()));
  EXPECT_THAT(own, UntouchedFrom{1});
}

void expect_stream_resource(const Scene& scene) {
  expect_its_mps(scene, api::stream_resource, scene.stream.handle);
}

}  // namespace

GREENCTS_CASE(api, device_resource_counts_every_mp, Promise::queries,
              "The device's MP resource holds as many MPs as the device has.") {
  Resources whole;
  ASSERT_THAT(api::device_resource(device().index(), whole.get(), GCTS_RESOURCE_MP), Succeeds());
  EXPECT_OF("the resource's type", whole.info().type, Is(GCTS_RESOURCE_MP));
  EXPECT_OF("the MPs in the device's resource", whole.mp_count(), Is(device().mp_count()));
}

GREENCTS_CASE(api, device_resource_ignores_live_contexts, Promise::queries,
              "The device's MP resource is the same while a green context lives.") {
  const std::uint32_t before = device().resource().mp_count();
  const Green green = device().context();
  EXPECT_OF("the MPs in the device's resource", device().resource().mp_count(), Is(before));
}

GREENCTS_CASE(
    api, device_resource_states_its_limits, Promise::queries,
    "The device's MP resource states the smallest group and the alignment that splitting uses.") {
  const gcts_resource_info stated = device().resource().info();
  const std::vector<std::uint32_t> sizes = device().group_sizes();
  EXPECT_OF("the smallest partition that the resource states", stated.min_partition,
            Is(sizes.front()));
  // The last size is the whole device, which need not be aligned.
  if (sizes.size() > 2)
    EXPECT_OF("the alignment that the resource states", stated.alignment, Is(sizes[1] - sizes[0]));
}

GREENCTS_CASE(api, device_resource_needs_no_current_context, Promise::queries,
              "A thread with no current context can query the device's resource.") {
  on_new_thread([] {
    Resources whole;
    EXPECT_THAT(api::device_resource(device().index(), whole.get(), GCTS_RESOURCE_MP), Succeeds());
  });
}

GREENCTS_CASE(api, resource_queries_write_one_resource, Promise::queries,
              "A resource query writes nothing outside the resource that it is given.") {
  EXPECT_THAT(device().resource(), UntouchedFrom{1});
  EXPECT_THAT(device().context().resource(), UntouchedFrom{1});
}

GREENCTS_CASE(
    api, green_resource_matches_descriptor, Promise::queries,
    "A green context reports the MP count that it was created with, for every size and kind.") {
  for (const std::uint32_t size : device().group_sizes()) {
    const Point point{"size", size};
    const Green green{split(device().resource(), size).groups[0]};
    Resources own;
    EXPECT_THAT(api::green_resource(green, own.get(), GCTS_RESOURCE_MP), Succeeds());
    EXPECT_OF("the MPs that the context reports", own.mp_count(), Is(green.granted()));
  }
  cross_queries({green_contexts(), histories(), threads()}, [](const Scene& scene) {
    expect_its_mps(scene, api::green_resource, scene.site.green.get());
  });
}

GREENCTS_CASE(api, primary_resource_is_whole_device, Promise::queries,
              "The primary context's resource is the whole device, also beside a green context.") {
  const Green green = device().context();
  Resources own;
  ASSERT_THAT(api::context_resource(current_context(), own.get(), GCTS_RESOURCE_MP), Succeeds());
  EXPECT_OF("the MPs that the primary context reports", own.mp_count(), Is(device().mp_count()));
}

GREENCTS_CASE(api, converted_resource_is_partition, Promise::queries,
              "A converted green context's resource is its partition.") {
  cross_queries({green_contexts(), histories(), threads()}, [](const Scene& scene) {
    expect_its_mps(scene, api::context_resource, scene.site.as_context());
  });
}

GREENCTS_CASE(api, green_stream_resource_is_partition, Promise::queries,
              "The resource of a green stream of any kind is its own context's partition.",
              Feature::stream_resource) {
  cross_queries(query_axes(), expect_stream_resource);
}

GREENCTS_CASE(api, plain_stream_resource_is_whole_device, Promise::queries,
              "The resource of a plain stream of any kind is the whole device.",
              Feature::stream_resource) {
  cross_queries(query_axes(contexts().with(kPrimary)), expect_stream_resource);
}

GREENCTS_CASE(api, queries_under_a_green_context, Promise::queries,
              "Which device queries answer for the partition while a green context is current.",
              Level::observe, Feature::current_context) {
  const Green green = device().context();
  const Current current{green};
  const auto scope = [&](std::uint32_t mps) {
    return mps == green.granted() ? "partition" : "device";
  };
  note("MP-count attribute", scope(Device{device().index()}.mp_count()));
  note("device resource", scope(device().resource().mp_count()));
}

GREENCTS_CASE(api, live_contexts_report_their_own_resources, Promise::queries,
              "Two live contexts of different sizes each report their own MP count.") {
  const Split made = device().small_and_rest();
  for (const Green& green : {Green{made.groups}, Green{made.remainder}}) {
    EXPECT_OF("the MPs that the context reports", green.resource().mp_count(), Is(green.granted()));
  }
}

GREENCTS_CASE(api, green_resource_states_its_limits, Promise::queries,
              "A green context's resource states the smallest group that splitting it gives.") {
  const Green green = device().context();
  const Resources own = green.resource();
  EXPECT_OF("the smallest partition that the resource states", own.info().min_partition,
            Is(split(own, 0).group_size()));
  EXPECT_OF("the context's MPs, against its own alignment", own.mp_count(),
            MultipleOf{own.info().alignment});
}
