#include <cmath>

#include "driver/transcript.h"
#include "suite.h"

namespace {

constexpr int kBatches = 9;
constexpr int kCyclesInBatch = 20;

struct Gauge {
  const char* name;
  const char* unit;
  double (*read)();
  checks::Gauge kind;
  double in_a_unit;  // Of what `kind` counts.
};

void use(gcts_stream stream) {
  launch(spin_kernel(1, 1us), stream);
  synchronize(stream);
}

// A context's life, with all that it may take memory for.
void live(gcts_desc desc, bool outlived_by_its_stream) {
  Green context;
  set_up(try_create(context, desc));
  Stream stream = context.new_stream();
  use(stream);
  context.wait(context.record());
  if (is_met(Feature::current_context)) {
    const Current current{context};
    use(nullptr);
    use(plain_stream());
  }
  if (!outlived_by_its_stream) stream = {};
  set_up(context.destroy());
}

// What the gauge reads after each batch of cycles, from a first batch that fills any pools.
// Once most batches have grown by over `certain_leak` a cycle, so has the median, and it stops.
Samples readings(const Gauge& gauge, const std::function<void()>& cycle,
                 double certain_leak = HUGE_VAL) {
  const transcript::Aside aside;
  Samples values;
  values.reserve(kBatches + 1);
  for (int batch = 0, leaking = 0; batch <= kBatches && leaking <= kBatches / 2; ++batch) {
    for (int i = 0; i < kCyclesInBatch; ++i) cycle();
    values.push_back(gauge.read());
    if (batch > 0 && values[batch] - values[batch - 1] > certain_leak * kCyclesInBatch) ++leaking;
  }
  return values;
}

Series::Line line_of(const char* name, const Samples& values) {
  Series::Line line{name};
  for (std::size_t i = 0; i < values.size(); ++i) {
    line.points.push_back({static_cast<double>(i * kCyclesInBatch), values[i] - values[0]});
  }
  return line;
}

// Judges the growth for each cycle against plain streams, which also see other processes' growth.
void expect_level(const Gauge& gauge, double allowed) {
  // Made once, since descriptors cannot be destroyed.
  std::vector descriptors{descriptor(device().small_group())};
  if (is_met(Feature::work_queues)) {
    descriptors.push_back(
        descriptor(device().small_group() + queue_config(2, GCTS_QUEUES_BALANCED)));
  }
  const auto plain_cycle = [] { use(plain_stream()); };
  const Samples before = readings(gauge, plain_cycle);
  std::size_t cycle = 0;
  const auto green_cycle = [&] {
    ++cycle;
    live(descriptors[cycle % descriptors.size()], contract().destroys_orphans && cycle % 4 < 2);
  };
  // The control can excuse as much again as is allowed, and no more.
  const Samples green = readings(gauge, green_cycle, 2 * allowed);
  const Samples after = readings(gauge, plain_cycle);
  draw(Series{fmt::format("{} over create and destroy cycles", gauge.name),
              {"Cycles", ""},
              {"Growth", gauge.unit},
              {line_of("green contexts", green), line_of("plain streams", before)}});

  const double control = std::max({slope(before), slope(after), 0.0}) / kCyclesInBatch;
  if (control > allowed) {
    throw Disturbed{fmt::format("{} grows without any green context, by {:.3g} {} a cycle",
                                gauge.name, control, gauge.unit)};
  }
  const double growth_each_cycle = slope(green) / kCyclesInBatch - control;
  measure("growth for each cycle",
          {growth_each_cycle, growth_each_cycle, growth_each_cycle, green.size() - 1}, gauge.unit,
          Better::neither);
  const Point point{fmt::format("{}, in {}", gauge.name, gauge.unit)};
  const auto is_level = [&](double growth) -> Finding {
    const Finding finding = AtMost(allowed)(growth);
    if (!finding) return {};
    const std::size_t kinds_of_cycle = contract().destroys_orphans ? 4 : descriptors.size();
    const auto round = [&] {
      for (std::size_t i = 0; i < kinds_of_cycle; ++i) green_cycle();
    };
    return finding->tested_by(
        checks::growth(gauge.kind, allowed * gauge.in_a_unit, kinds_of_cycle, round));
  };
  EXPECT_OF("the growth in each create and destroy", growth_each_cycle, is_level);
}

}  // namespace

GREENCTS_CASE(lifecycle, device_memory_stays_level, Promise::lifecycle,
              "Hundreds of create and destroy cycles lose no device memory.",
              Feature::free_memory_query) {
  const auto used = [] { return -static_cast<double>(device().free_memory()) / (1U << 20U); };
  expect_level({"Device memory", "MiB", used, checks::Gauge::device_bytes, 1U << 20U}, 0.004);
}

// A driver may keep a small record of each context, to recognise its stale handle.
GREENCTS_CASE(lifecycle, host_memory_stays_level, Promise::lifecycle,
              "Hundreds of create and destroy cycles lose at most 4 KiB of host memory each.") {
  const auto used = [] { return static_cast<double>(heap_bytes_in_use()) / 1024; };
  expect_level({"Host memory", "KiB", used, checks::Gauge::heap_bytes, 1024}, 4);
}

GREENCTS_CASE(lifecycle, file_descriptors_stay_level, Promise::lifecycle,
              "Hundreds of create and destroy cycles lose no file descriptor.") {
  const auto used = [] { return static_cast<double>(open_file_count()); };
  expect_level({"Open files", "files", used, checks::Gauge::open_files, 1}, 0);
}
