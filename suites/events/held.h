// What the event cases share.
#pragma once

#include <greencts/suite.h>

// The MUSA guide names the two calls and says little more, not even whether a wait blocks the host.
constexpr Clause kDocumented = must(nvidia | core);
constexpr Clause kReliedOn = should(everyone);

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
