// The primary context's record and wait speak for its green contexts too.
#include "suite.h"

GREENCTS_CASE(events, primary_record_covers_green_contexts, Promise::ordering,
              "The primary context's record covers every kind of work, its green contexts' too.",
              Needs::primary_events) {
  cross_scenes(order_axes(kOfDevice | kRecord, contexts()), expect_covered);
}

GREENCTS_CASE(events, primary_wait_holds_green_contexts, Promise::ordering,
              "The primary context's wait holds every kind of later work, its green contexts' too.",
              Needs::primary_events) {
  cross_scenes(order_axes(kOfDevice | kWait, contexts()), expect_held_back);
}
