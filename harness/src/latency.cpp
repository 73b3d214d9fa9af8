#include <greencts/device.h>
#include <greencts/latency.h>

namespace greencts {

const char* arrangement_name(Arrangement arrangement) {
  static constexpr std::array kNames{"critical alone", "both on plain streams",
                                     "critical on a high-priority stream",
                                     "critical green, background plain", "both green"};
  return kNames.at(static_cast<std::size_t>(arrangement));
}

Workload standard_workload(Duration background_block) {
  return {spin_kernel(device().small_and_rest().group_size(), 20us),
          spin_kernel(4 * blocks_filling(device().mp_count()), background_block),
          background_block * 3 / 20};
}

Scene::Scene(Arrangement arrangement) : Scene{arrangement, device().small_and_rest()} {}

Scene::Scene(Arrangement arrangement, const Split& split) {
  using enum Arrangement;
  if (arrangement == shared || arrangement == high_priority) {
    critical_ = plain_stream(arrangement == shared ? 0 : priority_range().greatest);
  } else {
    critical_ = small_.emplace(split.groups[0]).new_stream();
  }
  if (arrangement == partitioned) {
    background_ = rest_.emplace(split.remainder).new_stream();
  } else if (arrangement != alone) {
    background_ = plain_stream();
  }
}

double latency_of(const gcts_launch& what, gcts_stream stream) {
  return microseconds_taken([&] {
    launch(what, stream);
    synchronize(stream);
  });
}

double latency_beside(const Workload& workload, gcts_stream critical, gcts_stream background) {
  if (background == nullptr) return latency_of(workload.critical, critical);
  for (int attempt = 0; attempt < 8; ++attempt) {
    launch(workload.background, background);
    pause(workload.head_start);
    const bool running = api::stream_query(background).code == GCTS_NOT_READY;
    const double latency = latency_of(workload.critical, critical);
    synchronize(background);
    if (running) return latency;
  }
  throw Disturbed{"the background kept ending before the critical kernel was submitted"};
}

Samples sample(std::size_t count, const std::function<double()>& take) {
  take();
  Samples samples(count);
  // Many samples are short ones, which a control after each would crowd.
  const std::size_t between_controls = 1 + count / 64;
  for (std::size_t i = 0; i < count; ++i) {
    samples[i] = take();
    if (i % between_controls == 0) control_between_samples();
  }
  return samples;
}

Samples latencies(const Scene& scene, const Workload& workload, std::size_t count) {
  return sample(count,
                [&] { return latency_beside(workload, scene.critical(), scene.background()); });
}

}  // namespace greencts
