#include "fixtures/value_wait.h"
#include "suite.h"

GREENCTS_CASE(events, value_wait_across_contexts, Promise::ordering,
              "A stream that waits for a value is held until another context writes it, and then "
              "sees that context's earlier work.",
              Feature::stream_values) {
  auto [consumer, producer] = device().disjoint_contexts<2>();
  gcts_stream waiting = consumer.stream();
  gcts_stream writing = producer.stream();
  for (const bool by_kernel : {false, true}) {
    const Point point{by_kernel ? "written by a kernel" : "written by the stream"};
    const Pinned data;
    const ValueWait wait{waiting};
    const Marker reader{waiting, data.address(), 1};
    ASSERT_OF("the kernel behind the value wait", reader, StaysPending());

    launch(spin_kernel(1, a_while(1ms)), writing);
    store(data.address(), 41, writing);
    if (by_kernel) {
      store(wait.address(), 1, writing);
    } else {
      set_up(api::stream_write_value(writing, wait.address(), 1));
    }
    // Streams that share a hardware queue can hold the writer behind the wait, which is allowed.
    set_up(!Completes{}(writing), "the writer's stream made no progress beside the waiting one");
    ASSERT_OF("the kernel behind the value wait", reader, Completes());
    EXPECT_OF("the awaited result, plus one", reader.value(), Is(42));
  }
}
