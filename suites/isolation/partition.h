// What the isolation cases share.
#pragma once

#include "suite.h"

// A context, with the MPs that its first stream was seen to use.
struct Partition {
  explicit Partition(const Resources& resources = device().small_group())
      : green{resources}, stream{green.stream()}, mps{mps_of(stream)} {}

  Green green;
  gcts_stream stream;
  MpSet mps;
};

// Matches MPs on which a plain kernel of the scene's context runs too.
struct InsideItsContext {
  const Scene& scene;

  Finding operator()(const MpSet& used) const {
    const MpSet partition = mps_of(scene.side);
    const Finding too_many = NoMoreMpsThan{scene.site.granted()}(partition);
    return too_many ? too_many : Inside{partition}(used);
  }
};

inline void expect_confined(const Scene& scene) {
  EXPECT_THAT(scene.mps(), InsideItsContext{scene});
}
