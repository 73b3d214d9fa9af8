#include "fixtures/axes/scale.h"

#include "driver/transcript.h"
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

  // Tells of the first that did not store a value from `low` to `high`.
  Finding all_stored(std::uint32_t low, std::uint32_t high, const char* expected) const {
    for (std::size_t i = 0; i < kernels.size(); ++i) {
      if (const std::uint32_t value = slots.load(i); value < low || value > high) {
        return Mismatch{expected,
                        fmt::format("kernel {} of {} left {}", i + 1, kernels.size(), value),
                        checks::word(slot(i), low, high)};
      }
    }
    return {};
  }

  const void* slot(std::size_t index) const {
    return static_cast<const std::uint32_t*>(slots.data()) + index;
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
  gate.nanoseconds = to_device_time(lenient_bound());
  const Submit submit = prepare_many(scene, readers.kernels);
  const Event event = new_event();
  submit();
  order(scene, event);
  const auto gate_holds = [&] {
    return held == 0 ? readers.slots.load(0) != 0 : readers.that_stored(0) == 0;
  };
  eventually(gate_holds, lenient_bound());
  Finding too_early;
  if (eventually(Progress{event}.done, a_moment())) {
    transcript::only_if_faulty();
    if (readers.slots.load(held) <= GCTS_GATE_HOLDING) {
      too_early = {"the record stays pending while a kernel is held", "it completed",
                   checks::word(readers.slot(held), GCTS_GATE_RELEASED, GCTS_GATE_EXPIRED)};
    }
  }
  key.store(1);
  set_up(api::event_synchronize(event));
  ASSERT_THAT(too_early, std::identity{});
  ASSERT_THAT(readers.all_stored(1, UINT32_MAX, "every kernel has run once the record completes"),
              std::identity{});
}

}  // namespace

GREENCTS_CASE(events, record_covers_any_amount, Promise::ordering,
              "A record covers the first and the last of up to a thousand launches, which use "
              "hundreds of streams, events or graphs, or dozens of contexts.") {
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
              "A wait holds each of up to a thousand later launches, which use hundreds of "
              "streams, events or graphs, or dozens of contexts.") {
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
      eventually([&] { return readers.that_stored(0) == 0; }, patience(2 * count));
      ASSERT_THAT(readers.all_stored(42, 42, "every kernel sees the awaited work, and leaves 42"),
                  std::identity{});
    }
  });
}
