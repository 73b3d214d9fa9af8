// What the event cases share.
#pragma once

#include "suite.h"

// More than the usual number of hardware queues, of two priorities.
inline std::vector<gcts_stream> many_streams(Green& green) {
  std::vector<gcts_stream> streams(10);
  for (std::size_t i = 0; i < streams.size(); ++i)
    streams[i] = green.stream(i % 2 == 0 ? 0 : priority_range().greatest);
  return streams;
}

// An event that stays pending until its gate is opened.
struct HeldEvent {
  explicit HeldEvent(Green& producer) : gate{producer.stream()}, event{producer.record()} {}

  Gate gate;
  Event event;
};

// The second half is the control: it shows that only the gate held the work.
inline void expect_held_by(const Gate& gate, const Progress& work) {
  EXPECT_THAT(work, StaysPending());
  gate.open();
  EXPECT_THAT(work, Completes());
}
