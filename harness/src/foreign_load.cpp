#include "foreign_load.h"

#include <fmt/core.h>
#include <greencts/device.h>
#include <greencts/latency.h>

#include "probe_check.h"

namespace greencts {

std::string foreign_load(Duration watch) {
  // Another process's time slices stretch a kernel by milliseconds.
  constexpr Duration kSpin = 200us;
  constexpr double kSlackUs = 400;
  const Stream stream = plain_stream();
  const gcts_launch control = spin_kernel(device().mp_count(), kSpin);
  const double limit = microseconds(kSpin) + kSlackUs + 2 * microseconds(probe_check().marker_time);
  double slow = 0;
  const auto found_load = [&] {
    slow = percentile(sample(24, [&] { return latency_of(control, stream); }), 0.8);
    return slow > limit;
  };
  if (!eventually(found_load, watch)) return {};
  return fmt::format(
      "someone else seems to be using the device: with no green context, a {:.0f} us kernel "
      "took {:.0f} us",
      microseconds(kSpin), slow);
}

}  // namespace greencts
