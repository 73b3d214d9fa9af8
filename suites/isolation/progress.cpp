#include "fixtures/axes/independence.h"
#include "partition.h"

GREENCTS_CASE(
    isolation, runs_beside_a_full_neighbour, Promise::latency,
    "A context's kernel runs while its neighbour's MPs are all held, with more work queued.") {
  const Split made = device().small_and_rest();
  const Partition critical{made.groups};
  const Partition bulk{made.remainder};
  const Gate full{bulk.stream,
                  {.blocks = blocks_filling(device().mp_count()), .await_start = false}};
  set_up(eventually([&] { return full.started(); }, patience()), "a gate did not start");
  const Marker queued{bulk.stream};

  const Survey survey;
  survey.launch_on(critical.stream);
  EXPECT_OF("the critical kernel", critical.stream, Completes());
  EXPECT_OF("the kernel behind the full neighbour's", queued, StaysPending());
  full.open();
  EXPECT_OF("the kernel behind the full neighbour's", queued, Completes());
}

GREENCTS_CASE(isolation, handshake, Promise::latency,
              "Kernels in two contexts can each wait for the other, in either order of launch.") {
  auto contexts = device().disjoint_contexts<2>();
  const std::array streams{contexts[0].stream(), contexts[1].stream()};
  for (int round = 0; round < 20; ++round) {
    const Point point{"round", round};
    const Pinned flag;
    const Gate waiting{streams[round % 2], {.bound = patience(), .opened_by = flag.address()}};
    store(flag.address(), 1, streams[1 - round % 2]);
    for (gcts_stream stream : streams) synchronize(stream);
    ASSERT_OF("whether a kernel gave up waiting for the other partition's signal",
              waiting.expired(), Is(false));
  }
}

GREENCTS_CASE(isolation, all_partitions_run_at_once, Promise::latency,
              "Every group of a split can have a kernel running at the same time.") {
  std::list<Partition> partitions;
  for (const Resources& part : split(device().resource(), device().small_count()).parts()) {
    partitions.emplace_back(part);
  }
  std::list<Gate> gates;
  for (const Partition& each : partitions)
    gates.emplace_back(each.stream, GateOptions{.await_start = false});
  const auto running = [&] {
    return std::count_if(gates.begin(), gates.end(), std::mem_fn(&Gate::holding));
  };
  eventually([&] { return running() == std::ssize(gates); }, patience());
  EXPECT_OF("the partitions that ran at once", running(), Is(gates.size()));
}

GREENCTS_CASE(isolation, host_calls_that_wait_for_a_neighbour, Promise::latency,
              "Which host calls wait for a kernel that is running in another context.",
              Level::observe) {
  const Split made = device().small_groups(3);
  Green neighbour{made.groups[0]};
  Green own{made.groups[1]};
  gcts_stream busy = neighbour.stream();
  const auto waits = [&](const std::function<void()>& call) {
    const Gate gate{busy, {.bound = a_while(15ms)}};
    const bool blocked = gate.blocks(call);
    gate.open();
    synchronize(busy);
    gate.expired();
    return blocked;
  };
  // A host that was held up looks the same as a call that waited, but not twice running.
  std::map<std::string, bool> always;
  const auto watch = [&](const char* name, const std::function<void()>& call) {
    bool& so_far = always.try_emplace(name, true).first->second;
    so_far = waits(call) && so_far;
  };
  for (int round = 0; round < 2; ++round) {
    std::optional<Green> created;
    std::optional<DeviceBuffer> memory;
    Stream stream;
    watch("create a context", [&] { created.emplace(made.groups[2]); });
    watch("destroy a context", [&] { set_up(created->destroy()); });
    watch("create a stream", [&] { stream = own.new_stream(); });
    watch("destroy a stream", [&] { set_up(stream.destroy()); });
    watch("allocate memory", [&] { memory.emplace(1U << 20U); });
    watch("free memory", [&] { set_up(memory->destroy()); });
    if (api::context_synchronize.offered()) {
      watch("synchronise the device", [] { api::context_synchronize(); });
    }
  }
  for (const auto& [name, waited] : always) note(name, waited ? "waits" : "returns");
  if (always["create a context"]) note_hazard("Creating a context waits for a neighbour's kernel.");
}

GREENCTS_CASE(isolation, stream_synchronize_ignores_neighbours, Promise::latency,
              "Work of any kind on a green stream, and a synchronise after it, do not wait for "
              "another context's work of any kind.") {
  cross_scenes(independence_axes(own_works()), [](const Scene& scene) {
    scene.warm_up(scene.kind("work"));
    expect_independent(scene, [&](const Place& place) -> Step {
      return [submit = prepare(scene.kind("work"), place, scene.scratch).submit, place] {
        submit();
        synchronize(place.stream);
      };
    });
  });
}

GREENCTS_CASE(isolation, stream_creation_ignores_neighbours, Promise::latency,
              "Creating and destroying a green stream does not wait for another context's work, "
              "of any kind.") {
  cross_scenes(independence_axes(), [](const Scene& scene) {
    expect_independent(scene, [&](const Place& place) -> Step {
      return [&, place] { place.green != nullptr ? scene.site.new_stream() : plain_stream(); };
    });
  });
}

GREENCTS_CASE(isolation, host_calls_ignore_neighbours, Promise::latency,
              "Splitting, describing, querying and making events do not wait for another "
              "context's work, of any kind.") {
  cross_scenes({own_works().called("held")}, [](const Scene& scene) {
    const std::map<std::string, Step> calls{
        {"split and describe", [] { descriptor(device().small_group()); }},
        {"query a context", [&] { scene.site.green.resource(); }},
        {"query a stream", [&] { api::stream_query(scene.side); }},
        {"make an event", [] { new_event(); }}};
    for (const auto& named : calls) {
      const Point point{named.first};
      expect_independent(scene, [&](const Place& /*place*/) { return named.second; });
    }
  });
}
