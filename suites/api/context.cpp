#include "ids.h"

GREENCTS_CASE(api, contexts_coexist, Promise::lifecycle,
              "All the groups of a split can be distinct live contexts at once.") {
  const Split made = split(device().resource(), kFewestMps);
  std::vector<Green> contexts(made.count);
  std::set<gcts_green> handles;
  for (std::uint32_t i = 0; i < made.count; ++i) {
    const Point point{"group", i};
    ASSERT_THAT(try_create(contexts[i], made.groups[i]), Succeeds());
    handles.insert(contexts[i]);
  }
  EXPECT_OF("the number of different context handles", handles.size(), Is(made.count));
}

GREENCTS_CASE(api, create_leaves_the_current_context, Promise::lifecycle,
              "Creating a green context does not change the current context.",
              Feature::current_context) {
  const Split made = device().small_groups(2);
  gcts_context primary = current_context();
  const Green first{made.groups[0]};
  EXPECT_OF("the current context after a create", current_context(), Is(primary));
  const Current current{first};
  Green second{made.groups[1]};
  EXPECT_OF("the current context after a create", current_context(), Is(first.as_context()));
  set_up(second.destroy());
  gcts_desc desc = descriptor(made.groups[1]);
  on_new_thread([&] {
    const Point point{"on a thread with none"};
    Green third;
    // A refusal is for api.create_needs_no_current_context to report.
    if (try_create(third, desc).ok())
      EXPECT_OF("the current context after a create", current_context(), Is(nullptr));
  });
}

GREENCTS_CASE(api, destroy_leaves_the_current_context, Promise::lifecycle,
              "Destroying a green context does not change which other context is current.",
              Feature::current_context) {
  const Split made = device().small_groups(2);
  const Green other{made.groups[0]};
  for (gcts_context context : {other.as_context(), current_context()}) {
    Green doomed{made.groups[1]};
    { const Current once{doomed}; }
    const Current current{context};
    set_up(doomed.destroy());
    EXPECT_OF("the current context after a destroy", current_context(), Is(context));
  }
}

GREENCTS_CASE(api, create_needs_no_current_context, Promise::lifecycle,
              "A thread with no current context can create a green context.") {
  gcts_desc desc = descriptor(device().small_group());
  Green green;
  on_new_thread([&] { ASSERT_THAT(try_create(green, desc), Succeeds()); });
  EXPECT_THAT(green.stream(), Works());
}

GREENCTS_CASE(api, ids_are_unique, Promise::queries,
              "No two green contexts share an id, even after one is destroyed.",
              Feature::context_ids) {
  std::set<std::uint64_t> ids;
  constexpr std::size_t kRounds = 4;
  for (std::size_t round = 0; round < kRounds; ++round) {
    for (const Green& green : device().disjoint_contexts<2>()) ids.insert(id_of(green));
  }
  ASSERT_OF("the number of different ids", ids.size(), Is(2 * kRounds));
  if (!is_met(Needs::two_devices)) return;
  const Point point{"on another device"};
  for (std::size_t round = 0; round < kRounds; ++round)
    ids.insert(id_of(OnOtherDevice{}.context()));
  EXPECT_OF("the number of different ids", ids.size(), Is(3 * kRounds));
}

GREENCTS_CASE(api, id_is_stable, Promise::queries,
              "A context keeps its id while others come and go.", Feature::context_ids) {
  auto [older, green] = device().disjoint_contexts<2>();
  const std::uint64_t id = id_of(green);
  set_up(older.destroy());
  const Green newer = device().context();
  EXPECT_OF("the context's id, asked for again", id_of(green), Is(id));
}

GREENCTS_CASE(api, null_id_is_the_current_contexts, Promise::queries,
              "The id of a null context is that of the current green context.",
              Feature::context_ids) {
  {
    const auto contexts = device().disjoint_contexts<2>();
    const Current current{contexts[0]};
    on_new_thread([&] {
      set_up(api::context_set_current(contexts[1].as_context()));
      EXPECT_OF("the id given for a null context", id_of(nullptr), Is(id_of(contexts[1])));
    });
    EXPECT_OF("the id given for a null context", id_of(nullptr), Is(id_of(contexts[0])));
  }
  cross_queries({green_contexts(), histories(), threads()}, [](const Scene& scene) {
    gcts_context own = scene.site.as_context();
    gcts_context other = scene.site.neighbour.as_context();
    const Current current{own};
    EXPECT_OF("the id given for a null context", id_of(nullptr), Is(id_of(scene.site.green)));
    EXPECT_OF("the id given for a null context", (Current{other}, id_of(nullptr)),
              Is(id_of(scene.site.neighbour)));
    EXPECT_OF("the id given for a null context", id_of(nullptr), Is(id_of(scene.site.green)));
  });
}

GREENCTS_CASE(api, context_knows_its_device, Promise::queries,
              "A green context reports the device that it is on.", Feature::explicit_queries) {
  std::int32_t index = -1;
  ASSERT_THAT(api::green_device(device().context(), &index), Succeeds());
  EXPECT_OF("the context's device", index, Is(device().index()));
  if (!is_met(Needs::two_devices)) return;
  const OnOtherDevice other;
  ASSERT_THAT(api::green_device(other.context(), &index), Succeeds());
  EXPECT_OF("the context's device", index, Is(other.index()));
}

GREENCTS_CASE(api, each_device_has_its_own_contexts, Promise::lifecycle,
              "Contexts on two devices live side by side, each with its own MPs.",
              Needs::two_devices) {
  Green here = device().context();
  {
    const OnOtherDevice other;
    Green there;
    ASSERT_THAT(api::green_create(there.out(), descriptor(other.small_group()), other.index(),
                                  contract().create_flags),
                Succeeds());
    EXPECT_OF("the MPs that the context reports", there.resource().mp_count(),
              Is(other.small_group().mp_count()));
  }
  EXPECT_THAT(here.stream(), Works());
}

GREENCTS_CASE(api, conversion_is_stable, Promise::queries,
              "A green context always converts to the same context, which is its own.",
              Feature::current_context) {
  const auto [one, other] = device().disjoint_contexts<2>();
  EXPECT_OF("the converted handle, asked for again", one.as_context(), Is(one.as_context()));
  EXPECT_OF("the converted handle, against another context's", one.as_context(),
            IsNot(other.as_context()));
  EXPECT_OF("the converted handle, against the primary context", one.as_context(),
            IsNot(current_context()));
}
