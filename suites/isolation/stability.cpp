// A context's MPs stay the same, however its work is submitted.
#include "fixtures/axes/scale.h"
#include "partition.h"

GREENCTS_CASE(isolation, same_mps_for_every_launch, Promise::confinement,
              "A context stays on its MPs over hundreds of launches.", Trait::confinement) {
  const Partition partition;
  const Survey survey{blocks_filling(partition.green.granted()) * 3, 20us};
  for (int count = 2; count <= 520; ++count) {
    const Point point{"launch", count};
    survey.clear();
    survey.launch_on(partition.stream);
    synchronize(partition.stream);
    ASSERT_THAT(survey.mps(), Inside{partition.mps});
  }
}

GREENCTS_CASE(isolation, same_mps_for_every_grid, Promise::confinement,
              "A context stays on its MPs whatever the grid, block size or shared memory.",
              Trait::confinement) {
  // Not the first group, whose MPs a small grid might reach by luck.
  const Partition partition{device().small_groups(2).groups[1]};
  const auto most_shared =
      static_cast<std::uint32_t>(device().properties().shared_memory_per_block);
  for (const std::uint32_t blocks : {1U, partition.green.granted(), partition.green.granted() + 1,
                                     8 * device().mp_count() + 1, 5000U}) {
    for (const auto& [threads, shared] : {std::pair{1U, 0U}, {128U, 0U}, {256U, most_shared}}) {
      const Point point{
          fmt::format("blocks={}, threads={}, shared bytes={}", blocks, threads, shared)};
      Survey survey{blocks, 5us};
      survey.kernel.threads = threads;
      survey.kernel.shared_bytes = shared;
      survey.launch_on(partition.stream);
      synchronize(partition.stream);
      EXPECT_THAT(survey.mps(), Inside{partition.mps});
    }
  }
}

GREENCTS_CASE(isolation, same_mps_on_every_stream, Promise::confinement,
              "All of a context's streams use the same MPs, however many it has.",
              Trait::confinement) {
  Partition partition;
  for (int count = 2; count <= 70; ++count) {
    const Point point{"stream", count};
    ASSERT_THAT(mps_of(partition.green.stream()), SameMpsAs{partition.mps});
  }
}

GREENCTS_CASE(isolation, same_mps_when_streams_compete, Promise::confinement,
              "A context stays on its MPs when several of its streams are busy at once.",
              Trait::confinement) {
  Partition partition;
  const std::array<Survey, 4> surveys;
  std::vector<gcts_stream> streams;
  for (std::size_t i = 0; i < surveys.size(); ++i) streams.push_back(partition.green.stream());
  launch(spin_kernel(blocks_filling(partition.green.granted()), a_while(1ms)), partition.stream);
  for (std::size_t i = 0; i < surveys.size(); ++i) surveys[i].launch_on(streams[i]);
  for (gcts_stream stream : streams) synchronize(stream);
  for (const Survey& survey : surveys) EXPECT_THAT(survey.mps(), Inside{partition.mps});
}

GREENCTS_CASE(isolation, same_mps_at_every_priority, Promise::confinement,
              "A stream's priority does not change its MPs.", Feature::stream_queries) {
  Partition partition;
  const auto [least, greatest] = priority_range();
  for (std::int32_t priority = greatest; priority <= least; ++priority) {
    const Point point{"priority", priority};
    EXPECT_THAT(mps_of(partition.green.stream(priority)), SameMpsAs{partition.mps});
  }
}

GREENCTS_CASE(isolation, same_mps_from_another_thread, Promise::confinement,
              "A green stream stays confined when another thread launches on it.") {
  const Partition partition;
  on_new_thread([&] {
    set_up(api::attach(device().index()));
    EXPECT_THAT(mps_of(partition.stream), SameMpsAs{partition.mps});
  });
}

GREENCTS_CASE(isolation, same_mps_for_any_amount, Promise::confinement,
              "Up to a thousand launches that queue behind a gate stay confined, though they use "
              "hundreds of streams, events or graphs, or dozens of contexts.") {
  cross_scenes({scales()}, [](const Scene& scene) {
    std::vector<Survey> surveys;
    std::vector<gcts_launch> kernels;
    while (surveys.size() < ladder(scene).back()) {
      kernels.push_back(surveys.emplace_back(scene.site.granted() + 1, 1us).kernel);
    }
    const Submit submit = prepare_many(scene, kernels);
    const Gate gate = lenient_gate(scene.beside);
    scene.site.green.wait(scene.site.neighbour.record());
    submit();
    gate.open();
    MpSet used;
    for (const Survey& survey : surveys) {
      eventually([&] { return survey.finished(); }, patience(surveys.size()));
      used = used | survey.mps();
    }
    EXPECT_THAT(used, InsideItsContext{scene});
  });
}

GREENCTS_CASE(isolation, same_mps_under_any_current_context, Promise::confinement,
              "A green stream keeps its own MPs while another green context is current.",
              Feature::current_context) {
  const Split made = device().small_groups(2);
  Partition partition{made.groups[0]};
  const Green other{made.groups[1]};
  const Current current{other};
  EXPECT_THAT(mps_of(partition.stream), SameMpsAs{partition.mps});
  const Point point{"stream made under the other context"};
  EXPECT_THAT(mps_of(partition.green.stream()), SameMpsAs{partition.mps});
}

GREENCTS_CASE(isolation, same_mps_after_a_wait, Promise::confinement,
              "Work that waited for another context's event still runs on its own MPs.") {
  cross_scenes({streams(), kernel_works(), orderings().with(kOfContext | kWait)},
               [](const Scene& scene) {
                 const Surveying work = scene.surveying();
                 const Hold hold{scene};
                 order(scene, hold.event());
                 scene.step(work.submit);
                 const bool waited = !eventually([&] { return work.survey.started(); }, a_moment());
                 hold.release();
                 scene.drain();
                 // Work that does not wait is for the event cases to report.
                 if (waited) EXPECT_THAT(work.survey.mps(), InsideItsContext{scene});
               });
}

GREENCTS_CASE(isolation, neighbours_come_and_go, Promise::confinement,
              "Creating and destroying neighbours does not change a context's MPs.") {
  const Split made = device().small_groups(2);
  for (const int survivor : {0, 1}) {
    const Point point{"group", survivor};
    std::optional<Partition> neighbour{made.groups[1 - survivor]};
    const Partition partition{made.groups[survivor]};
    neighbour.reset();
    EXPECT_THAT(mps_of(partition.stream), SameMpsAs{partition.mps});
    neighbour.emplace(made.groups[1 - survivor]);
    EXPECT_THAT(mps_of(partition.stream), SameMpsAs{partition.mps});
    neighbour.reset();
    EXPECT_THAT(mps_of(partition.stream), SameMpsAs{partition.mps});
  }
}

GREENCTS_CASE(isolation, rebuilt_contexts_stay_confined, Promise::confinement,
              "A group's contexts run on its MPs however often contexts are rebuilt.") {
  const Split made = device().small_groups(2);
  const std::array first{mps_of(made.groups[0]), mps_of(made.groups[1])};
  for (int rebuild = 2; rebuild < 132; ++rebuild) {
    const Point point{"context", rebuild};
    ASSERT_THAT(mps_of(made.groups[rebuild % 2]), SameMpsAs{first[rebuild % 2]});
  }
}

GREENCTS_CASE(isolation, same_mps_after_other_operations, Promise::confinement,
              "A kernel stays confined after a record, and after any kind of work on its stream.") {
  Axis before = works().without(kSurveyOnly).called("earlier");
  // Every API has the work that needs no feature, and it is not what is judged here.
  for (Kind& kind : before.kinds) {
    if (kind.needs.empty()) kind.promised_by = nullptr;
  }
  cross_scenes({streams(), before}, [](const Scene& scene) {
    const Work earlier = scene.work("earlier work");
    scene.step(earlier.submit);
    ASSERT_THAT(scene.mps(), InsideItsContext{scene});
    scene.site.green.record();
    EXPECT_THAT(scene.mps(), InsideItsContext{scene});
  });
}

GREENCTS_CASE(isolation, same_mps_after_the_stream_is_destroyed, Promise::confinement,
              "Work that is still queued when its stream is destroyed stays confined.") {
  const Partition partition;
  const Survey survey;
  Stream stream = partition.green.new_stream();
  launch(spin_kernel(1, a_while(2ms)), stream);
  survey.launch_on(stream);
  set_up(stream.destroy());
  eventually([&] { return survey.finished(); }, patience());
  EXPECT_THAT(survey.mps(), SameMpsAs{partition.mps});
}
