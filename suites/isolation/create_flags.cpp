#include "suite.h"

// For a contract whose other cases create with a flag. What the null stream does without the
// default-stream flag is not documented, so only a green stream is used.
GREENCTS_CASE(isolation, confined_with_create_flags_zero, Promise::confinement,
              "A context that is created with flags 0 runs on its group's MPs.", Level::observe,
              Needs::green_stream_create) {
  const Resources group = device().small_groups(2).groups[1];
  const MpSet usual = mps_of(group);
  Green green;
  ASSERT_THAT(api::green_create(green.out(), descriptor(group), device().index(), 0), Succeeds());
  Stream stream;
  set_up(api::green_stream_create(stream.out(), green, contract().stream_flags, 0));
  EXPECT_THAT(mps_of(stream), SameMpsAs{usual});
}
