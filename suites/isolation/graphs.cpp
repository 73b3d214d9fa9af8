#include "replay.h"

namespace {

// A graph of one survey.
class SurveyGraph {
 public:
  explicit SurveyGraph(gcts_stream captured_on) {
    Capture capture{captured_on};
    survey_.launch_on(captured_on);
    exec_ = capture.end();
  }

  MpSet mps_on(gcts_stream stream) const { return replay(exec_, survey_, stream); }

 private:
  Survey survey_;
  GraphExec exec_;
};

// One for each way to make a green stream.
std::map<std::string, Stream> green_streams(const Green& green) {
  std::map<std::string, Stream> streams;
  streams.emplace("green stream", green.new_stream());
  if (is_met(Feature::current_context)) {
    const Current current{green};
    streams.emplace("stream made under the context", plain_stream());
  }
  return streams;
}

}  // namespace

GREENCTS_CASE(
    isolation, graph_stays_in_its_partition, Promise::confinement,
    "A context's graph of any kind, launched on its own stream, is confined on every replay.",
    Feature::graphs) {
  for (const Partition partition; const auto& [name, stream] : green_streams(partition.green)) {
    const SurveyGraph graph{stream};
    for (int replay = 1; replay <= 4; ++replay) {
      const Point point{fmt::format("{}, replay={}", name, replay)};
      EXPECT_THAT(graph.mps_on(stream), SameMpsAs{partition.mps});
    }
  }
  cross_scenes({green_contexts(), histories(), streams(), kernel_works().with(kGraph), threads()},
               expect_confined);
}

GREENCTS_CASE(isolation, default_streams_capture, Promise::confinement,
              "Under a green context the null and legacy streams can be captured, and the graph "
              "stays confined.",
              Feature::graphs, Feature::current_context) {
  cross_scenes({green_contexts(), streams().with(kDefault)}, [](const Scene& scene) {
    const Survey survey;
    Graph graph;
    scene.step([&] {
      ASSERT_THAT(api::capture_begin(scene.stream.handle), Succeeds());
      survey.launch_on(scene.stream.handle);
      ASSERT_THAT(api::capture_end(scene.stream.handle, graph.out()), Succeeds());
    });
    EXPECT_THAT(replay(instantiate(graph), survey, scene.side), InsideItsContext{scene});
  });
}

GREENCTS_CASE(isolation, graph_placement, Promise::confinement,
              "Where a graph runs when it is captured on one stream and launched on another.",
              Level::observe, Feature::graphs) {
  device().require_plain_mps_beside(2);
  const Split made = device().small_groups(2);
  const Partition a{made.groups[0]};
  const Partition b{made.groups[1]};
  const Stream plain = plain_stream();
  const auto note_runs = [&](const std::string& origin, gcts_stream captured_on) {
    const SurveyGraph graph{captured_on};
    for (const auto& [target, stream] :
         {std::pair{"plain", plain.get()}, {"A", a.stream}, {"B", b.stream}}) {
      const MpSet used = graph.mps_on(stream);
      if (stream == b.stream && used != b.mps) {
        note_hazard("A graph that is launched on a green stream can run outside its partition.");
      }
      note(fmt::format("captured on {}, launched on {}", origin, target), used == a.mps ? "A"
                                                                          : used == b.mps
                                                                              ? "B"
                                                                              : "unconfined");
    }
  };
  note_runs("plain", plain);
  for (const auto& [name, stream] : green_streams(a.green)) note_runs("A's " + name, stream);
}

GREENCTS_CASE(isolation, graph_across_two_partitions, Promise::confinement,
              "A graph that forks and joins over two partitions replays with each node confined.",
              Feature::graphs, Feature::stream_events) {
  const Split made = device().small_groups(2);
  const Partition a{made.groups[0]};
  const Partition b{made.groups[1]};
  const std::array<Survey, 3> nodes;
  Capture capture{a.stream};
  nodes[0].launch_on(a.stream);
  set_up(api::stream_wait_event(b.stream, record_on(a.stream)));
  nodes[1].launch_on(b.stream);
  set_up(api::stream_wait_event(a.stream, record_on(b.stream)));
  nodes[2].launch_on(a.stream);
  const GraphExec graph = capture.end();

  for (int replay = 1; replay <= 50; ++replay) {
    const Point point{"replay", replay};
    for (const Survey& node : nodes) node.clear();
    ASSERT_THAT(api::graph_launch(graph, a.stream), Succeeds());
    ASSERT_OF("the graph", a.stream, Completes());
    ASSERT_THAT(nodes[0].mps() | nodes[2].mps(), Inside{a.mps});
    ASSERT_THAT(nodes[1].mps(), Inside{b.mps});
  }
}
