// What is left once a context has gone, other than its own handle and streams.
#include "driver/transcript.h"
#include "fixtures/graphs.h"
#include "suite.h"

GREENCTS_CASE(lifecycle, default_streams_work_after_a_destroy, Promise::lifecycle,
              "After a context is destroyed, the default streams work, on the whole device.") {
  Green green = device().context();
  mps_of(green.stream());
  if (is_met(Feature::current_context)) {
    const Current current{green};
    mps_of(gcts_stream{});
  }
  set_up(green.destroy());
  for (const auto& [name, stream] : default_streams()) {
    const Point point{name};
    ASSERT_THAT(stream, Works());
    EXPECT_THAT(mps_of(stream), NoFewerMpsThan{device().mp_count()});
  }
}

GREENCTS_CASE(lifecycle, destroy_invalidates_forked_captures, Promise::lifecycle,
              "Destroying the context in which a capture began ends or invalidates it on the "
              "streams that it forked to.",
              Feature::graphs, Feature::stream_events, Trait::own_process) {
  auto [doomed, neighbour] = device().disjoint_contexts<2>();
  // Such a capture can no longer be ended, so its streams are left to the end of the process.
  gcts_stream origin = doomed.new_stream().release();
  const std::array forks{std::pair{"a plain stream", plain_stream().release()},
                         std::pair{"another context's stream", neighbour.new_stream().release()}};
  const auto is_capturing = [](gcts_stream stream) {
    std::int32_t status = GCTS_CAPTURE_ACTIVE;
    set_up(api::capture_status(stream, &status));
    return status == GCTS_CAPTURE_ACTIVE;
  };
  set_up(api::capture_begin(origin));
  launch(spin_kernel(1, 1us), origin);
  for (const auto& [name, fork] : forks) {
    set_up(api::stream_wait_event(fork, record_on(origin)));
    set_up(is_capturing(fork), "a stream did not join the capture");
  }
  neighbour.release();
  ASSERT_THAT(doomed.destroy(), Succeeds());
  for (const auto& [name, fork] : forks) {
    const Point point{name};
    EXPECT_OF("whether the forked stream still captures", is_capturing(fork), Is(false));
  }
}

GREENCTS_CASE(lifecycle, graph_outlives_its_context, Promise::confinement,
              "A graph whose context was destroyed is refused, or runs on that context's MPs, "
              "also once another context has been made.",
              Feature::graphs, Trait::own_process, Trait::stale_handle) {
  cross_scenes({kernel_works().with(kGraph).without(kCooperative)}, [](Scene& scene) {
    Place elsewhere = scene.place;
    elsewhere.stream = scene.plain;
    const Surveying work = prepare_survey(scene.kind("work"), elsewhere);
    const MpSet partition = mps_of(scene.side);
    set_up(scene.destroy_context());
    const bool may_share = is_met(Needs::shared_mps);
    Green successor{may_share ? scene.site.parts.beside : scene.site.parts.own.value()};
    mps_of(successor.stream());
    bool is_refused = false;
    try {
      work.submit();
      transcript::may_be_refused({.function = api::graph_launch.row().name});
    } catch (const Blocked&) {
      is_refused = true;
    }
    note_whether("is refused", is_refused);
    synchronize(scene.plain);
    ASSERT_OF(is_refused ? "whether the refused graph ran" : "whether the accepted graph ran",
              work.survey.started(), Is(!is_refused));
    if (!is_refused) EXPECT_THAT(work.survey.mps(), Inside{partition});
  });
}

GREENCTS_CASE(lifecycle, graph_instantiated_after_its_context, Promise::confinement,
              "A graph that is instantiated after its context was destroyed is refused, or runs "
              "on that context's MPs.",
              Feature::graphs, Trait::own_process, Trait::stale_handle) {
  Green green = device().context();
  const MpSet partition = mps_of(green.stream());
  const Survey survey;
  const Graph graph = captured(green.stream(), survey.kernel);
  set_up(green.destroy());
  const Stream plain = plain_stream();
  GraphExec exec;
  const bool runs =
      api::graph_instantiate(exec.out(), graph).ok() && api::graph_launch(exec, plain).ok();
  note_whether("is refused", !runs);
  ASSERT_THAT(api::stream_synchronize(plain), Succeeds());
  EXPECT_THAT(runs ? survey.mps() : MpSet{}, Inside{partition});
}

GREENCTS_CASE(lifecycle, objects_made_under_a_context_outlive_it, Promise::lifecycle,
              "An event and pinned memory that were made while a context was current still work "
              "once it is destroyed.",
              Feature::current_context, Feature::stream_events, Trait::own_process) {
  Green green = device().context();
  Event event;
  void* host = nullptr;
  gcts_address word = 0;
  {
    const Current current{green};
    event = record_on(nullptr);
    set_up(api::pinned_allocate(&host, &word, sizeof(std::uint32_t)));
  }
  set_up(green.destroy());
  const Stream plain = plain_stream();
  const gcts_launch write = marker_kernel(0, word, 42);
  ASSERT_THAT(api::launch(&write, plain), Succeeds());
  ASSERT_THAT(api::event_record(event, plain), Succeeds());
  ASSERT_THAT(api::event_synchronize(event), Succeeds());
  const std::uint32_t stored = *static_cast<volatile std::uint32_t*>(host);
  EXPECT_OF("the word that a kernel stored in the memory", stored, Is(42));
}
