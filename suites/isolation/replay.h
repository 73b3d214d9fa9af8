// What the cases about graphs over several contexts share.
#pragma once

#include "fixtures/graphs.h"
#include "partition.h"

// Two groups of one split.
struct TwoPartitions {
  explicit TwoPartitions(const Split& made = device().small_groups(2))
      : a{made.groups[0]}, b{made.groups[1]} {}

  Partition a;
  Partition b;
};

inline void run_to_end(gcts_graph_exec exec, gcts_stream stream) {
  set_up(api::graph_launch(exec, stream));
  synchronize(stream);
}

// Where the graph runs `survey`, which is one of its nodes.
inline MpSet replay(gcts_graph_exec exec, const Survey& survey, gcts_stream stream) {
  survey.clear();
  run_to_end(exec, stream);
  return survey.mps();
}
