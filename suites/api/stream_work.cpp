#include "driver/transcript.h"
#include "suite.h"

namespace {

constexpr std::size_t kFloats = 1U << 16U;
constexpr std::size_t kBytes = kFloats * sizeof(float);

Finding runs_its_work(const Scene& scene) try {
  const Work work = scene.work();
  scene.step(work.submit);
  scene.drain();
  return IsWhole{"once its stream is idle"}(work.output);
} catch (const Blocked& blocked) {
  return Mismatch{"the work is accepted", blocked.reason, blocked.check};
}

}  // namespace

GREENCTS_CASE(api, every_kind_of_work_runs, Promise::ordering,
              "Every kind of work is accepted on every kind of green stream, and writes just what "
              "it should.") {
  cross_scenes({green_contexts(), histories(), streams(), works().without(kSurveyOnly), threads()},
               [](const Scene& scene) { EXPECT_THAT(scene, runs_its_work); });
}

GREENCTS_CASE(api, green_stream_keeps_order, Promise::ordering,
              "Work on one green stream runs in order, whatever its kind and that of the work "
              "before it.") {
  cross_scenes({green_contexts(), streams(), own_works().called("earlier"), own_works()},
               [](const Scene& scene) {
                 const Work earlier = scene.work("earlier work");
                 const Work later = scene.work();
                 Hold hold{scene};
                 scene.step([&] {
                   hold.delay_stream();
                   earlier.submit();
                   later.submit();
                   api::stream_query(scene.stream.handle);  // It flushes a batch of launches.
                 });
                 hold.release();
                 if (eventually([&] { return later.output.is_touched(); }, patience())) {
                   ASSERT_THAT(earlier.output, IsWhole{"before the next on its stream writes"});
                 }
                 scene.drain();
                 EXPECT_THAT(later.output, IsWhole{"once its stream is idle"});
               });
}

GREENCTS_CASE(api, stream_query_and_synchronize, Promise::ordering,
              "A green stream is not ready while it has work of any kind, and synchronising it "
              "waits for that work.") {
  cross_scenes(order_axes(kOfStream | kSynchronize), [](const Scene& scene) {
    expect_covered(scene);
    scene.step([&] { EXPECT_THAT(api::stream_query(scene.stream.handle), Succeeds()); });
  });
}

GREENCTS_CASE(api, copies_on_a_green_stream, Promise::ordering,
              "Copies to and from the device work on a green stream.") {
  Green green = device().context();
  gcts_stream stream = green.stream();
  const DeviceBuffer data{kBytes};
  const std::vector<float> sent = ramp(kFloats);
  std::vector<float> received(kFloats);
  transcript::wrote(sent.data(), kBytes);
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
  launch(spin_kernel(1, a_while(500us)), stream);
  store(last, 7, stream);
  ASSERT_THAT(api::memory_fill(data.address(), 41, kFloats, stream), Succeeds());
  const Marker last_filled_word_plus_one{stream, last};
  synchronize(stream);
  EXPECT_OF("the last word of the fill, plus one", last_filled_word_plus_one.value(), Is(42));
}

GREENCTS_CASE(api, host_function_on_a_green_stream, Promise::ordering,
              "A host function runs on a green stream, in stream order.", Feature::host_functions) {
  Green green = device().context();
  gcts_stream stream = green.stream();
  Pinned word;
  launch(spin_kernel(1, a_while(500us)), stream);
  store(word.address(), 20, stream);
  const auto doubles = [](void* pinned) {
    *static_cast<volatile std::uint32_t*>(pinned) =
        2 * *static_cast<volatile std::uint32_t*>(pinned);
  };
  transcript::announce(doubles, word.data(), {word.data(), word.data(), 2});
  ASSERT_THAT(api::host_function(stream, doubles, word.data()), Succeeds());
  const Marker host_functions_result_plus_one{stream, word.address()};
  synchronize(stream);
  EXPECT_OF("the host function's result, plus one", host_functions_result_plus_one.value(), Is(41));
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
  EXPECT_OF("the word that was stored in the memory, plus one", plus_one.value(), Is(42));
}

GREENCTS_CASE(api, memory_under_a_green_context, Promise::ordering,
              "Memory allocated while a green context is current works there and on plain streams.",
              Feature::current_context) {
  Green green = device().context();
  Memory memory;
  {
    const Current current{green};
    ASSERT_THAT(api::memory_allocate(memory.out(), kBytes), Succeeds());
    store(memory, 41, nullptr);
    synchronize(nullptr);
  }
  const Stream plain = plain_stream();
  const Marker plus_one{plain, memory};
  synchronize(plain);
  EXPECT_OF("the word that was stored in the memory, plus one", plus_one.value(), Is(42));
}
