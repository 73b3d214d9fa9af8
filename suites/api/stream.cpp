#include <limits>

#include "suite.h"

namespace {

gcts_green owner_of(gcts_stream stream) {
  auto* owner = poisoned_handle<gcts_green>();
  ASSERT_THAT(api::stream_green(stream, &owner), Succeeds());
  return owner;
}

std::int32_t priority_of(gcts_stream stream) {
  std::int32_t given = std::numeric_limits<std::int32_t>::max();
  ASSERT_THAT(api::stream_priority(stream, &given), Succeeds());
  return given;
}

void expect_priority(const Green& green, std::int32_t asked, std::int32_t expected) {
  const Point point{"priority", asked};
  Stream stream;
  ASSERT_THAT(green.try_stream(stream, asked), Succeeds());
  EXPECT_OF("the stream's priority", priority_of(stream), Is(expected));
  if (!is_met(Feature::current_context)) return;
  const Point under{"made under it"};
  const Current current{green};
  EXPECT_OF("the stream's priority", priority_of(plain_stream(asked)), Is(expected));
}

void expect_its_flags(const Scene& scene) {
  std::uint32_t flags = ~0U;
  ASSERT_THAT(api::stream_flags(scene.stream.handle, &flags), Succeeds());
  EXPECT_OF("the stream's flags", flags, Is(scene.stream.flags));
}

}  // namespace

GREENCTS_CASE(api, stream_knows_its_context, Promise::queries,
              "A green stream of any kind reports its own context.", Feature::stream_owner) {
  cross_queries(query_axes(), [](const Scene& scene) {
    EXPECT_OF("the stream's green context", owner_of(scene.stream.handle),
              Is(scene.site.green.get()));
    EXPECT_OF("the green context of the neighbour's stream", owner_of(scene.beside),
              Is(scene.site.neighbour.get()));
  });
}

GREENCTS_CASE(api, stream_reports_both_contexts, Promise::queries,
              "A stream of any kind reports the primary context, and its green context or none.",
              Feature::stream_contexts) {
  cross_queries(query_axes(contexts()), [](const Scene& scene) {
    auto* ordinary = poisoned_handle<gcts_context>();
    auto* green = poisoned_handle<gcts_green>();
    ASSERT_THAT(api::stream_contexts(scene.stream.handle, &ordinary, &green), Succeeds());
    EXPECT_OF("the stream's ordinary context", ordinary,
              Is(scene.site.primary.value().as_context()));
    EXPECT_OF("the stream's green context", green, Is(scene.site.green.get()));
  });
}

GREENCTS_CASE(api, plain_stream_has_no_green_context, Promise::queries,
              "A plain stream of any kind reports a null green context.", Feature::stream_owner) {
  cross_queries(query_axes(contexts().with(kPrimary)), [](const Scene& scene) {
    EXPECT_OF("the stream's green context", owner_of(scene.stream.handle), Is(nullptr));
  });
}

GREENCTS_CASE(api, stream_made_under_a_context_belongs_to_it, Promise::queries,
              "A stream created while a green context is current belongs to that context.",
              Feature::current_context) {
  const Green green = device().context();
  const Stream stream = (Current{green}, plain_stream());
  EXPECT_OF("the stream's green context", owner_of(stream), Is(green.get()));
}

GREENCTS_CASE(api, default_streams_follow_the_current_context, Promise::queries,
              "The null and legacy streams report the current green context, or none.",
              Feature::current_context) {
  const Green green = device().context();
  for (const auto& [name, stream] : default_streams()) {
    const Point point{name};
    {
      const Current current{green};
      EXPECT_OF("the stream's green context", owner_of(stream), Is(green.get()));
    }
    EXPECT_OF("the stream's green context", owner_of(stream), Is(nullptr));
  }
}

GREENCTS_CASE(api, stream_create_ignores_the_current_context, Promise::queries,
              "A green stream of the usual or the highest priority belongs to the context that is "
              "named, also if another is current, or none.",
              Needs::green_stream_create, Feature::current_context) {
  const auto contexts = device().disjoint_contexts<2>();
  const std::int32_t greatest = priority_range().greatest;
  std::vector<Stream> made;
  const auto make_streams = [&] {
    gcts_context before = current_context();
    for (const std::int32_t priority : {0, greatest}) {
      ASSERT_THAT(contexts[0].try_stream(made.emplace_back(), priority), Succeeds());
    }
    EXPECT_OF("the current context after a stream is made", current_context(), Is(before));
  };
  on_new_thread(make_streams);
  const Current current{contexts[1]};
  make_streams();
  for (const Stream& stream : made)
    EXPECT_OF("the stream's green context", owner_of(stream), Is(contexts[0].get()));
}

GREENCTS_CASE(api, stream_context_is_the_converted_context, Promise::queries,
              "A green stream's context is its converted green context.", Level::observe,
              Feature::current_context, Trait::version_sensitive) {
  cross_queries(query_axes(), [](const Scene& scene) {
    auto* context = poisoned_handle<gcts_context>();
    ASSERT_THAT(api::stream_context(scene.stream.handle, &context), Succeeds());
    EXPECT_OF("the stream's context", context, Is(scene.site.as_context()));
  });
}

GREENCTS_CASE(api, green_stream_is_non_blocking, Promise::queries,
              "A green stream reports the non-blocking flag.", Feature::stream_queries) {
  cross_queries({green_contexts(), streams().with(kNonBlocking), threads()}, expect_its_flags);
}

GREENCTS_CASE(api, blocking_stream_stays_blocking, Promise::queries,
              "A stream that is made without the non-blocking flag does not report it, also under "
              "a green context.",
              Feature::stream_queries, Feature::current_context) {
  cross_queries({contexts(), streams().with(kBlocking).without(kDefault)}, expect_its_flags);
}

GREENCTS_CASE(api, stream_keeps_its_priority, Promise::queries,
              "A green stream keeps each priority in the range.", Feature::stream_queries) {
  const auto [least, greatest] = priority_range();
  note("range", fmt::format("{} to {}", least, greatest));
  for (std::int32_t priority = greatest; priority <= least; ++priority) {
    expect_priority(device().context(), priority, priority);
  }
  cross_queries({green_contexts(), streams(), threads()}, [](const Scene& scene) {
    EXPECT_OF("the stream's priority", priority_of(scene.stream.handle), Is(scene.stream.priority));
  });
}

GREENCTS_CASE(api, stream_priority_is_clamped, Promise::queries,
              "A priority outside the range is clamped to its nearer end.",
              Feature::stream_queries) {
  using Limits = std::numeric_limits<std::int32_t>;
  const Green green = device().context();
  const auto [least, greatest] = priority_range();
  for (const std::int32_t asked : {least + 1, Limits::max(), greatest - 1, Limits::min()}) {
    expect_priority(green, asked, asked > least ? least : greatest);
  }
}

GREENCTS_CASE(api, context_has_many_streams, Promise::lifecycle,
              "A context can have more streams than the device has hardware queues.") {
  const Green green = device().context();
  std::vector<Stream> streams(130);
  for (Stream& stream : streams) {
    ASSERT_THAT(green.try_stream(stream), Succeeds());
  }
  EXPECT_OF("the number of different stream handles",
            std::set<gcts_stream>(streams.begin(), streams.end()).size(), Is(streams.size()));
  EXPECT_THAT(streams.back(), Works());
}
