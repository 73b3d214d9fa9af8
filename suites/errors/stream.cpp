#include "calls.h"

namespace {

struct StreamCall {
  Green green = device().context();
  Stream stream;

  gcts_stream* output = stream.out();
  gcts_green handle = green;
  std::uint32_t flags = contract().stream_flags;

  Result operator()() const { return api::green_stream_create(output, handle, flags, 0); }
};

Result stream_with(const std::function<void(StreamCall&)>& spoil) { return with_fault(spoil); }

}  // namespace

GREENCTS_CASE(errors, stream_create_null_output, Promise::errors,
              "Creating a green stream refuses a null output.", Needs::green_stream_create) {
  EXPECT_THAT(stream_with([](auto& call) { call.output = nullptr; }), Refused{Fault::bad_value});
}

GREENCTS_CASE(errors, stream_create_null_context, Promise::errors,
              "Creating a green stream refuses a null context.", Needs::green_stream_create) {
  EXPECT_THAT(stream_with([](auto& call) { call.handle = nullptr; }), Refused{Fault::bad_context});
}

GREENCTS_CASE(errors, stream_create_unknown_flags, Promise::errors,
              "Creating a green stream refuses unknown flags.", Needs::green_stream_create) {
  for (const std::uint32_t flags : kUnknownFlags) {
    const Point point{"flags", flags};
    EXPECT_THAT(stream_with([&](auto& call) { call.flags |= flags; }), Refused{Fault::bad_value});
  }
}

GREENCTS_CASE(errors, stream_create_without_its_flag, Promise::errors,
              "A green stream requires the non-blocking flag.", Needs::green_stream_create,
              Trait::version_sensitive) {
  EXPECT_THAT(stream_with([](auto& call) { call.flags = 0; }), Refused{Fault::bad_value});
}

GREENCTS_CASE(errors, stream_owner_null_output, Promise::errors,
              "The query for a stream's green context refuses a null output.",
              Feature::stream_owner) {
  Green green = device().context();
  gcts_stream stream = green.stream();
  gcts_green owner = nullptr;
  set_up(api::stream_green(stream, &owner));
  EXPECT_THAT(api::stream_green(stream, nullptr), Refused{Fault::bad_value});
}

GREENCTS_CASE(errors, null_stream_owner_without_a_context, Promise::errors,
              "With no current context, the null stream's green context is refused or null.",
              Feature::current_context) {
  on_new_thread([] {
    auto* owner = poisoned_handle<gcts_green>();
    const Result result = api::stream_green(nullptr, &owner);
    note_code(result);
    if (result.ok()) {
      EXPECT_OF("the stream's green context", owner, Is(nullptr));
    } else {
      EXPECT_THAT(result, Refused{Fault::bad_context});
    }
  });
}
