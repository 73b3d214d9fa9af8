#include "partition.h"

namespace {

// Whether or not plain streams keep off a partition, they reach everything outside it.
void expect_unconfined(gcts_stream stream, const Partition& partition) {
  EXPECT_THAT(mps_of(stream) | partition.mps, NoFewerMpsThan{device().mp_count()});
}

}  // namespace

GREENCTS_CASE(isolation, special_streams_are_confined,
              "Under a green context, the null, legacy and per-thread streams are confined to it.",
              doc::convert, must(cuda), should(musa), Needs::current_context) {
  const Split made = device().small_groups(2);
  const std::array partitions{Partition{made.groups[0]}, Partition{made.groups[1]}};
  for (const auto& [name, stream] : special_streams()) {
    const Point point{name};
    for (const Partition& partition : partitions) {
      const Current current{partition.green};
      EXPECT_THAT(mps_of(stream), SameMpsAs{partition.mps});
    }
  }
}

GREENCTS_CASE(isolation, special_streams_are_freed_by_pop,
              "Once a green context is popped, the special streams are no longer confined.",
              doc::convert, must(cuda), should(musa), Needs::current_context) {
  const Partition partition;
  for (const auto& [name, stream] : special_streams()) {
    const Point point{name};
    {
      const Current current{partition.green};
      mps_of(stream);
    }
    expect_unconfined(stream, partition);
  }
}

GREENCTS_CASE(
    isolation, stream_made_under_a_context_is_confined,
    "A stream created while a green context is current stays confined after it is popped.",
    doc::convert, must(cuda), should(musa), Needs::current_context) {
  const Partition partition;
  for (const std::uint32_t flags : {0U, std::uint32_t{GCTS_STREAM_NON_BLOCKING}}) {
    const Point point{"stream flags", flags};
    const Stream stream = (Current{partition.green}, plain_stream(0, flags));
    EXPECT_THAT(mps_of(stream), SameMpsAs{partition.mps});
  }
}

GREENCTS_CASE(isolation, plain_stream_under_a_green_context,
              "An older plain stream is not confined by the green context that is current.",
              doc::convert, should(cuda | musa), Needs::current_context) {
  const Stream plain = plain_stream();
  const Partition partition;
  const Current current{partition.green};
  expect_unconfined(plain, partition);
}
