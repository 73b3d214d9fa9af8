#include "calls.h"

GREENCTS_CASE(errors, calls_before_init, Promise::errors,
              "Before the driver is initialised, green-context calls say so.", Level::observe,
              Trait::before_init) {
  Resources resource = zeroed_resource();
  Resources group;
  std::uint32_t count = 1;
  gcts_desc desc = nullptr;
  gcts_green green = nullptr;
  const Returns uninitialised{GCTS_NOT_INITIALIZED};
  EXPECT_THAT(api::device_resource(0, group.get(), GCTS_RESOURCE_MP), uninitialised);
  // No valid argument exists yet for these, so they may object to that instead.
  const Returns either{Codes{GCTS_NOT_INITIALIZED, GCTS_INVALID_VALUE, GCTS_INVALID_RESOURCE_TYPE}};
  EXPECT_THAT(api::split_by_count(group.get(), &count, resource.get(), nullptr, 0, kFewestMps),
              either);
  EXPECT_THAT(api::generate_desc(&desc, resource.get(), 1), either);
  EXPECT_THAT(api::green_create(&green, desc, 0, contract().create_flags), either);

  set_up(api::init());
  set_up(api::device_resource(0, group.get(), GCTS_RESOURCE_MP));
}

GREENCTS_CASE(errors, refusal_leaves_the_context_usable, Promise::errors,
              "A refused call leaves its context and its streams usable.") {
  Green green = device().context();
  gcts_stream stream = green.stream();
  gcts_launch oversized = spin_kernel(1, 1us);
  oversized.threads = 2 * device().properties().max_threads_per_block;
  const std::map<std::string, std::function<Result()>> faults{
      {"resource query", [&] { return api::green_resource(green, nullptr, GCTS_RESOURCE_MP); }},
      {"stream create",
       [&] { return api::green_stream_create(nullptr, green, contract().stream_flags, 0); }},
      {"record", [&] { return api::green_record_event(green, nullptr); }},
      {"wait", [&] { return api::green_wait_event(green, nullptr); }},
      {"launch", [&] { return api::launch(&oversized, stream); }}};
  for (const auto& [name, fault] : faults) {
    const Point point{name};
    if (fault().ok()) continue;
    Stream later;
    ASSERT_THAT(green.try_stream(later), Succeeds());
    ASSERT_THAT(api::green_record_event(green, new_event()), Succeeds());
    ASSERT_THAT(stream, Works());
  }
}

GREENCTS_CASE(errors, refused_create_holds_nothing, Promise::errors,
              "A refused create leaves its descriptor and its MPs available.") {
  gcts_desc desc = descriptor(device().small_group());
  Green refused;
  set_up(!api::green_create(refused.out(), desc, device().index(), ~0U).ok(),
         "create accepted every flag");
  refused.release();
  Green green;
  ASSERT_THAT(try_create(green, desc), Succeeds());
  EXPECT_THAT(green.stream(), Works());
}

GREENCTS_CASE(errors, refused_split_leaves_its_input, Promise::errors,
              "After a split is refused as too large, a smaller one of the same input works.") {
  const Resources whole = device().resource();
  set_up(!try_split(whole, device().mp_count() + 2).result.ok(), "an oversized split succeeded");
  const Split made = try_split(whole, device().small_count());
  ASSERT_THAT(made.result, Succeeds());
  EXPECT_OF("the MPs in the groups and the remainder together", made.total_mps(),
            Is(device().mp_count()));
}
