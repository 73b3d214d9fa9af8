// greencts-benchmark: times the API calls and the latency experiment through any adapter, on the
// adapter's clock.
#include <benchmark/benchmark.h>

#include "driver/arguments.h"
#include "judging/session.h"
#include "suite.h"

namespace {

constexpr int kSkippedStatus = 77;

bool any_failed = false;

// `scenario` sets up, and calls its argument with a function that gives one time in microseconds.
using Repeat = std::function<void(const std::function<double()>&)>;

// Counts are fixed, since some drivers leak with each context.
void add(const std::string& name, int iterations,
         const std::function<void(const Repeat&)>& scenario) {
  const auto run = [scenario](benchmark::State& state) {
    Samples samples;
    try {
      scenario([&](const std::function<double()>& take) {
        take();
        while (state.KeepRunning())
          state.SetIterationTime(samples.emplace_back(take() * time_scale()) / 1e6);
      });
      state.counters["p50_us"] = percentile(samples, 0.5);
      state.counters["p99_us"] = percentile(samples, 0.99);
      state.SetLabel(emulated() ? "emulated" : "");
    } catch (const Unjudged& stopped) {
      any_failed = true;
      state.SkipWithError(stopped.reason.c_str());
    }
  };
  benchmark::RegisterBenchmark(name.c_str(), run)
      ->UseManualTime()
      ->Iterations(iterations)
      ->Unit(benchmark::kMicrosecond);
}

void add_calls() {
  add("call/split", 1000, [](const Repeat& repeat) {
    const Resources whole = device().resource();
    Resources group;
    std::uint32_t count = 1;
    repeat([&] {
      return microseconds_taken([&] {
        set_up(api::split_by_count(group.get(), &count, whole.get(), nullptr, 0,
                                   device().small_count()));
      });
    });
  });
  add("call/create context", 50, [](const Repeat& repeat) {
    gcts_desc desc = descriptor(device().small_group());
    repeat([&] {
      Green green;
      return microseconds_taken([&] { set_up(try_create(green, desc)); });
    });
  });
  add("call/destroy context", 50, [](const Repeat& repeat) {
    repeat([] {
      Green green = device().context();
      return microseconds_taken([&] { set_up(green.destroy()); });
    });
  });
  add("call/create stream", 1000, [](const Repeat& repeat) {
    const Green green = device().context();
    repeat([&] {
      Stream stream;
      return microseconds_taken([&] { set_up(green.try_stream(stream)); });
    });
  });
  add("call/record and wait", 1000, [](const Repeat& repeat) {
    auto contexts = device().disjoint_contexts<2>();
    const std::array streams{contexts[0].stream(), contexts[1].stream()};
    const Event event = new_event();
    repeat([&] {
      for (gcts_stream stream : streams) latency_of(spin_kernel(1, 0us), stream);
      return microseconds_taken([&] {
        set_up(api::green_record_event(contexts[0], event));
        contexts[1].wait(event);
      });
    });
  });
}

void add_launches() {
  add("launch/plain stream", 5000, [](const Repeat& repeat) {
    const Stream stream = plain_stream();
    repeat([&] { return latency_of(spin_kernel(1, 0us), stream); });
  });
  add("launch/green stream", 5000, [](const Repeat& repeat) {
    Green green = device().context();
    gcts_stream stream = green.stream();
    repeat([&] { return latency_of(spin_kernel(1, 0us), stream); });
  });
  add("launch/green stream, untraced", 5000, [](const Repeat& repeat) {
    Green green = device().context();
    gcts_stream stream = green.stream();
    const gcts_launch empty = spin_kernel(1, 0us);
    repeat([&] {
      return microseconds_taken([&] {
        set_up(driver().launch(&empty, stream) == 0 && driver().stream_synchronize(stream) == 0,
               "a launch failed");
      });
    });
  });
}

void add_arrangements() {
  for (const Arrangement arrangement : kArrangements) {
    add(std::string{"latency/"} + arrangement_name(arrangement), 100,
        [arrangement](const Repeat& repeat) {
          const Arranged scene{arrangement};
          const Workload workload = standard_workload();
          repeat([&] { return latency_beside(workload, scene.critical(), scene.background()); });
        });
  }
}

}  // namespace

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  load_adapter(parse_arguments(argc, argv).options);
  start_device();
  benchmark::AddCustomContext("device", device().properties().name);
  benchmark::AddCustomContext("clock",
                              has_virtual_time() ? "virtual: an emulated device" : "the host's");
  add_calls();
  add_launches();
  add_arrangements();
  const bool ran = benchmark::RunSpecifiedBenchmarks() != 0;
  return ran && !any_failed ? 0 : 3;
} catch (const Unavailable& unavailable) {
  const int status = complain(unavailable);
  return unavailable.why == Unavailable::Why::absent ? kSkippedStatus : status;
}
