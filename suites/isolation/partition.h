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
