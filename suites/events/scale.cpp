#include "fixtures/axes/scale.h"

#include "suite.h"

namespace {

// Kernels that each store the word at `input`, plus one, in a slot of their own.
struct Readers {
  Readers(std::size_t count, const Pinned& input) : slots{count * sizeof(std::uint32_t)} {
    for (std::size_t i = 0; i < count; ++i) {
      kernels.push_back(marker_kernel(input.address(), slots.address(i), 1));
    }
  }

  std::size_t that_stored(std::uint32_t value) const {
    std::size_t count = 0;
    for (std::size_t i = 0; i < kernels.size(); ++i) count += slots.load(i) == value;
    return count;
  }

  Pinned slots;
  std::vector<gcts_launch> kernels;
};

// One of the kernels is a gate, which the cell's record must wait for.
void expect_record_covers(const Scene& scene, std::size_t count, std::size_t held) {
  const Pinned key;
  Readers readers{count, key};
  gcts_launch& gate = readers.kernels[held];
  gate.probe = GCTS_PROBE_GATE;
  gate.nanoseconds = lenient_bound().count();
  const Submit submit = prepare_many(scene, readers.kernels);
  const Event event = new_event();
  submit();
  order(scene, event);
  const auto others_are_done = [&] { return held == 0 || readers.that_stored(1) >= count - 1; };
  eventually(others_are_done, lenient_bound());
  const bool completed = eventually(Progress{event}.done, a_moment());
  const bool completed_too_early = completed && readers.slots.load(held) <= GCTS_GATE_HOLDING;
  key.store(1);
  set_up(api::event_synchronize(event));
  ASSERT_THAT(completed_too_early, Is(false));
  const std::size_t kernels_not_run = readers.that_stored(0);
  ASSERT_THAT(kernels_not_run, Is(0));
}

}  // namespace

GREENCTS_CASE(events, record_covers_any_amount, Promise::ordering,
              "A record covers the first and the last of a thousand launches, however many "
              "streams, events, graphs or contexts they use.") {
  Axis records = orderings().with(kRecord).without(kOfStream | kImplicit);
  cross_scenes({scales(), records}, [](const Scene& scene) {
    for (const std::size_t count : ladder(scene)) {
      const Point point{"count", static_cast<long long>(count)};
      for (const std::size_t held : {count - 1, std::size_t{0}}) {
        expect_record_covers(scene, count, held);
      }
    }
  });
}

GREENCTS_CASE(events, wait_holds_any_amount, Promise::ordering,
              "A wait holds each of a thousand later launches, however many streams, events, "
              "graphs or contexts they use.") {
  Axis waits = orderings().with(kWait).without(kOfStream | kImplicit);
  cross_scenes({scales(), waits}, [](const Scene& scene) {
    for (const std::size_t count : ladder(scene)) {
      const Point point{"count", static_cast<long long>(count)};
      const Pinned word;
      const Readers readers{count, word};
      const Submit submit = prepare_many(scene, readers.kernels);
      const Gate gate = lenient_gate(scene.beside);
      store(word.address(), 41, scene.beside);
      order(scene, scene.site.neighbour.record());
      submit();
      pause(a_moment());
      gate.open();
      eventually([&] { return readers.that_stored(0) == 0; }, kPatience);
      const std::size_t launches_that_saw_the_awaited_work = readers.that_stored(42);
      ASSERT_THAT(launches_that_saw_the_awaited_work, Is(count));
    }
  });
}
