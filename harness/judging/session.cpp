#include "judging/session.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "driver/transcript.h"
#include "fixtures/device.h"
#include "fixtures/ordering.h"
#include "fixtures/probe_check.h"
#include "judging/case_state.h"

namespace greencts {
namespace {

std::optional<Device> the_device;
std::size_t free_at_start = 0;
bool attached = false;
bool started = false;

// A driver that is there and fails to start is unusable, which CTest must not take for a skip.
void require(const Result& result) {
  if (result.ok()) return;
  using enum Unavailable::Why;
  throw Unavailable{result.code == GCTS_NO_DEVICE ? absent : unusable, describe(result)};
}

std::size_t free_memory_or_zero() {
  std::size_t free = 0;
  std::size_t total = 0;
  return api::memory_info(&free, &total).ok() ? free : 0;
}

}  // namespace

const Device& device() {
  // A before_init case initialises the driver itself, and may ask for the device afterwards.
  if (!the_device) the_device.emplace(options().device);
  return *the_device;
}

bool device_started() { return started; }

void transcribe_start() {
  transcript::add("started", fmt::format(R"("device":{})", options().device));
}

void attach_device() {
  if (attached) return;
  const transcript::Aside aside;
  require(api::init());
  std::int32_t count = 0;
  require(api::device_count(&count));
  if (count == 0) throw Unavailable{Unavailable::Why::absent, "the driver finds no device"};
  if (options().device >= count) {
    refuse(fmt::format("there is no device {}: the driver has {}, numbered from 0",
                       options().device, count));
  }
  require(api::attach(device().index()));
  attached = true;
}

void start_device() {
  if (started) return;
  transcribe_start();
  const transcript::Aside aside;
  try {
    attach_device();
    check_probes();
  } catch (const Blocked& blocked) {
    throw Unavailable{Unavailable::Why::unusable, blocked.reason};
  }
  free_at_start = free_memory_or_zero();
  started = true;
}

void start_with(const char* variable, const char* value) {
  setenv(variable, value, 1);
  transcript::variable_set(variable, value);
  try {
    start_device();
  } catch (const Unavailable& unavailable) {
    throw Blocked{unavailable.reason};
  }
}

bool wait_for_the_device() {
  if (!api::context_synchronize.offered()) return !case_state().has_stray_work;
  return api::context_synchronize().ok();
}

Health settle_device() {
  open_all_gates();
  if (!api::attach(device().index()).ok()) return Health::lost;
  const bool idle = wait_for_the_device();
  for (const gcts_address memory : std::exchange(case_state().abandoned_memory, {})) {
    if (idle) api::memory_free(memory);
  }
  try {
    const Stream stream = plain_stream();
    const Marker marker{stream};
    synchronize(stream);
    if (marker.done()) return idle ? Health::sound : Health::tainted;
  } catch (const Blocked&) {  // NOLINT(bugprone-empty-catch): the device is lost.
  }
  return Health::lost;
}

// Some drivers leak with every context, and the device may have other users.
bool memory_budget_spent() {
  constexpr std::size_t kMostLost = std::size_t{8} << 30U;
  return started && free_memory_or_zero() < free_at_start - std::min(free_at_start / 2, kMostLost);
}

}  // namespace greencts
