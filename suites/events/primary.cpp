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

GREENCTS_CASE(events, primary_record_and_wait_do_not_block_the_host, Promise::latency,
              "The primary context's record and wait return while a green context's work runs.",
              Needs::primary_events) {
  const Primary primary;
  Green green = device().context();
  const Event event = new_event();
  const Gate gate{green.stream()};
  ASSERT_OF("whether the record blocked the host",
            gate.blocks([&] { set_up(primary.record(event)); }), Is(false));
  EXPECT_OF("whether the wait blocked the host", gate.blocks([&] { set_up(primary.wait(event)); }),
            Is(false));
}
