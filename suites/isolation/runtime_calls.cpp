#include "partition.h"

GREENCTS_CASE(isolation, runtime_calls_keep_the_context, Promise::confinement,
              "The runtime's calls leave a green context current, so the null stream stays in its "
              "partition.",
              Level::observe, Feature::runtime_calls, Feature::current_context) {
  const Partition partition;
  for (const auto& [name, call] : {std::pair{"get the device", GCTS_RUNTIME_GET_DEVICE},
                                   {"free a null pointer", GCTS_RUNTIME_FREE_NOTHING},
                                   {"synchronise the device", GCTS_RUNTIME_SYNCHRONIZE},
                                   {"set the same device", GCTS_RUNTIME_SET_DEVICE}}) {
    const Point point{name};
    const Current current{partition.green};
    set_up(api::runtime_call(call, device().index()));
    note(name, current_context() == partition.green.as_context() ? "keeps it" : "drops it");
    if (!EXPECT_THAT(mps_of(gcts_stream{}), Inside{partition.mps})) {
      note_hazard("A call of the runtime API can drop the current green context.");
    }
  }
}

GREENCTS_CASE(isolation, new_thread_inherits_the_context, Promise::confinement,
              "A thread that starts while a green context is current launches in its partition.",
              Level::observe, Feature::runtime_launch, Feature::current_context) {
  const Partition partition;
  const Current current{partition.green};
  const Survey survey;
  on_new_thread([&] {
    set_up(api::launch_through_runtime(&survey.kernel, nullptr));
    synchronize(nullptr);
  });
  note_whether("stays in the partition", survey.mps() == partition.mps);
  if (!EXPECT_THAT(survey.mps(), Inside{partition.mps})) {
    note_hazard("A new thread does not inherit the green context, and uses the whole device.");
  }
}
