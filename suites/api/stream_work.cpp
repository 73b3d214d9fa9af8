#include "suite.h"

namespace {

constexpr std::size_t kFloats = 1U << 16U;
constexpr std::size_t kBytes = kFloats * sizeof(float);

}  // namespace

GREENCTS_CASE(api, green_stream_keeps_order, Promise::ordering,
              "Kernels on one green stream run in order.") {
  Green green = device().context();
  gcts_stream stream = green.stream();
  const Gate gate{stream};
  const Marker marker{stream};
  EXPECT_THAT(marker, StaysPending());
  gate.open();
  EXPECT_THAT(marker, Completes());
}

GREENCTS_CASE(
    api, stream_query_and_synchronize, Promise::ordering,
    "A green stream is not ready while it has work, and synchronising it waits for that work.") {
  Green green = device().context();
  gcts_stream stream = green.stream();
  const Gate gate{stream};
  launch(spin_kernel(1, 2ms), stream);
  const Marker marker{stream};
  EXPECT_THAT(api::stream_query(stream), Returns(GCTS_NOT_READY));
  gate.open();
  EXPECT_THAT(api::stream_synchronize(stream), Succeeds());
  EXPECT_THAT(marker, WasWaitedFor());
  EXPECT_THAT(api::stream_query(stream), Succeeds());
}

GREENCTS_CASE(api, copies_on_a_green_stream, Promise::ordering,
              "Copies to and from the device work on a green stream.") {
  Green green = device().context();
  gcts_stream stream = green.stream();
  const DeviceBuffer data{kBytes};
  const std::vector<float> sent = ramp(kFloats);
  std::vector<float> received(kFloats);
  EXPECT_THAT(api::copy_to_device(data.address(), sent.data(), kBytes, stream), Succeeds());
  EXPECT_THAT(api::copy_to_host(received.data(), data.address(), kBytes, stream), Succeeds());
  synchronize(stream);
  EXPECT_THAT(received, IsRampTimes{1});
}

GREENCTS_CASE(api, fill_on_a_green_stream, Promise::ordering,
              "A fill works on a green stream, in stream order.") {
  Green green = device().context();
  gcts_stream stream = green.stream();
  const DeviceBuffer data{kBytes};
  const gcts_address last = data.address() + kBytes - sizeof(std::uint32_t);
  launch(spin_kernel(1, 500us), stream);
  store(last, 7, stream);
  ASSERT_THAT(api::memory_fill(data.address(), 41, kFloats, stream), Succeeds());
  const Marker last_filled_word_plus_one{stream, last};
  synchronize(stream);
  EXPECT_THAT(last_filled_word_plus_one.value(), Is(42));
}

GREENCTS_CASE(api, host_function_on_a_green_stream, Promise::ordering,
              "A host function runs on a green stream, in stream order.", Feature::host_functions) {
  Green green = device().context();
  gcts_stream stream = green.stream();
  Pinned word;
  launch(spin_kernel(1, 500us), stream);
  store(word.address(), 20, stream);
  const auto doubles = [](void* pinned) {
    *static_cast<volatile std::uint32_t*>(pinned) =
        2 * *static_cast<volatile std::uint32_t*>(pinned);
  };
  ASSERT_THAT(api::host_function(stream, doubles, word.data()), Succeeds());
  const Marker host_functions_result_plus_one{stream, word.address()};
  synchronize(stream);
  EXPECT_THAT(host_functions_result_plus_one.value(), Is(41));
}

GREENCTS_CASE(api, allocation_on_a_green_stream, Promise::ordering,
              "Stream-ordered allocation works on a green stream.",
              Feature::stream_ordered_memory) {
  Green green = device().context();
  gcts_stream stream = green.stream();
  gcts_address memory = 0;
  ASSERT_THAT(api::stream_allocate(&memory, kBytes, stream), Succeeds());
  store(memory, 41, stream);
  const Marker plus_one{stream, memory};
  EXPECT_THAT(api::stream_free(memory, stream), Succeeds());
  synchronize(stream);
  EXPECT_THAT(plus_one.value(), Is(42));
}

GREENCTS_CASE(api, memory_under_a_green_context, Promise::ordering,
              "Memory allocated while a green context is current works there and on plain streams.",
              Feature::current_context) {
  Green green = device().context();
  Owner<gcts_address, api::memory_free> memory;
  {
    const Current current{green};
    ASSERT_THAT(api::memory_allocate(memory.out(), kBytes), Succeeds());
    store(memory, 41, nullptr);
    synchronize(nullptr);
  }
  const Stream plain = plain_stream();
  const Marker plus_one{plain, memory};
  synchronize(plain);
  EXPECT_THAT(plus_one.value(), Is(42));
}
