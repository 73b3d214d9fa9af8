// The primary context, in an API whose green-context calls accept it.
#include "ids.h"

namespace {

gcts_green context_of(const Device& chosen) {
  auto* context = poisoned_handle<gcts_green>();
  ASSERT_THAT(api::device_context(&context, chosen.index()), Succeeds());
  return context;
}

}  // namespace

GREENCTS_CASE(api, device_context_is_stable, Promise::queries,
              "The device's own context has one handle, on every thread, which no green context "
              "shares.",
              Feature::device_context) {
  gcts_green first = context_of(device());
  EXPECT_OF("a green context's handle, against the device's own", device().context().get(),
            IsNot(first));
  EXPECT_OF("the device's own context, asked for again", context_of(device()), Is(first));
  on_new_thread([&] {
    EXPECT_OF("the device's own context, asked for again", context_of(device()), Is(first));
  });
}

GREENCTS_CASE(api, device_context_has_its_own_id, Promise::queries,
              "The device's own context keeps one id, which no green context shares.",
              Feature::device_context, Feature::context_ids) {
  const std::uint64_t first = id_of(context_of(device()));
  for (const Green& green : device().disjoint_contexts<2>()) {
    EXPECT_OF("a green context's id, against the device's own", id_of(green), IsNot(first));
    EXPECT_OF("the id of the device's own context, asked for again", id_of(context_of(device())),
              Is(first));
  }
}

GREENCTS_CASE(api, device_context_knows_its_device, Promise::queries,
              "The device's own context reports that device.", Feature::device_context,
              Feature::explicit_queries) {
  const auto expect_own_index = [](const Device& chosen) {
    std::int32_t index = -1;
    ASSERT_THAT(api::green_device(context_of(chosen), &index), Succeeds());
    EXPECT_OF("the context's device", index, Is(chosen.index()));
  };
  expect_own_index(device());
  if (is_met(Needs::two_devices)) expect_own_index(OnOtherDevice{});
}

GREENCTS_CASE(api, device_context_resource_is_whole_device, Promise::queries,
              "The device's own context reports every MP, also while a green context lives.",
              Feature::device_context) {
  const Green green = device().context();
  Resources own;
  ASSERT_THAT(api::green_resource(context_of(device()), own.get(), GCTS_RESOURCE_MP), Succeeds());
  EXPECT_OF("the MPs that the device's own context reports", own.mp_count(),
            Is(device().mp_count()));
}

GREENCTS_CASE(api, device_context_makes_plain_streams, Promise::confinement,
              "A stream of the device's own context works, on the MPs that a plain stream has.",
              Feature::device_context) {
  const Green green = device().context();
  Stream stream;
  ASSERT_THAT(
      api::green_stream_create(stream.out(), context_of(device()), contract().stream_flags, 0),
      Succeeds());
  EXPECT_THAT(stream, Works());
  EXPECT_OF("the MPs that the stream's blocks ran on", show(mps_of(stream)),
            Is(show(mps_of(plain_stream()))));
}

GREENCTS_CASE(api, device_context_cannot_be_destroyed, Promise::errors,
              "Destroying the device's own context is refused, and plain streams still work.",
              Feature::device_context, Trait::own_process) {
  const Stream plain = plain_stream();
  ASSERT_THAT(api::green_destroy(context_of(device())), Refused{Fault::bad_context});
  EXPECT_THAT(plain, Works());
}
