// Devices, primary contexts and each thread's current context.
#include <atomic>
#include <cstdlib>

#include "core/driver.h"

namespace greencts::reference {
namespace {

uint32_t queue_count(const Profile& profile) {
  constexpr long kMostConnections = 32;
  const char* variable = profile.rules.queue_count_variable;
  const char* setting = variable != nullptr ? std::getenv(variable) : nullptr;
  const long asked = setting != nullptr ? std::strtol(setting, nullptr, 10) : 0;
  return static_cast<uint32_t>(asked > 0 ? std::min(asked, kMostConnections)
                                         : profile.hardware_queues);
}

}  // namespace

uint64_t this_thread_serial() {
  static std::atomic<uint64_t> threads{0};
  thread_local const uint64_t serial = ++threads;
  return serial;
}

Driver::Driver(Profile profile, std::unique_ptr<Policy> policy)
    : profile_(std::move(profile)),
      rules_(profile_.rules),
      topology_(profile_),
      policy_(std::move(policy)),
      engine_(profile_, topology_, *policy_),
      memory_(profile_) {}

void Driver::enter(Call call) {
  advance(profile_.call_ns);
  require(call == Call::init || !devices_.empty(), kNotInitialized);
}

Result Driver::init() {
  for (auto device = static_cast<int32_t>(devices_.size()); device < profile_.devices; ++device) {
    auto primary = std::make_shared<ContextState>();
    primary->handle = make_handle<Context>(Kind::kPrimary, device + 1);
    primary->partition = {device, 0, topology_.all()};
    primary->grant = {.mps = topology_.all(),
                      .device = device,
                      .min_partition = static_cast<uint32_t>(profile_.min_partition),
                      .alignment = static_cast<uint32_t>(profile_.alignment)};
    primary->queue_config = {device, queue_count(profile_), kQueuesShared};
    primary->queues = make_queues(primary->queue_config);
    devices_.push_back({std::move(primary)});
  }
  return kSuccess;
}

DeviceState& Driver::device_at(int32_t device) {
  require(device >= 0 && device < profile_.devices, kInvalidDevice);
  return devices_[device];
}

void Driver::retain(DeviceState& device) {
  ++device.retains;
  device.primary->alive = true;
}

// The last release takes the device's streams, events and memory with it.
void Driver::release(DeviceState& device) {
  if (--device.retains > 0) return;
  engine_.run_until_done(device.all_work);
  retire(*device.primary);
  const int32_t ordinal = device.primary->partition.device;
  streams_.remove_if([&](const StreamState& stream) {
    if (stream.context->partition.device != ordinal) return false;
    drop_capture(stream);
    return true;
  });
  events_.remove_if([&](const EventState& event) { return event.device == ordinal; });
  memory_.release_all(ordinal);
}

void Driver::retire(ContextState& context) {
  break_captures(context);
  context.alive = false;
  const auto first = default_streams_.lower_bound({context.handle, 0});
  const auto last = default_streams_.upper_bound({context.handle, UINT64_MAX});
  for (auto entry = first; entry != last; ++entry) drop_capture(*entry->second);
  default_streams_.erase(first, last);
}

Result Driver::primary_retain(Context* context, int32_t device) {
  require(context != nullptr);
  retain(device_at(device));
  *context = devices_[device].primary->handle;
  return kSuccess;
}

Result Driver::primary_release(int32_t device) {
  require(device_at(device).retains > 0, kInvalidContext);
  release(devices_[device]);
  return kSuccess;
}

Result Driver::primary_active(int32_t device, int32_t* active) {
  require(active != nullptr);
  *active = device_at(device).retains > 0 ? 1 : 0;
  return kSuccess;
}

const ContextPtr& Driver::context_at(Context context) {
  const uint64_t primary = serial_of(context, Kind::kPrimary);
  if (primary == 0 || primary > devices_.size()) {
    return green_at(make_handle<Green>(Kind::kGreen, serial_of(context, Kind::kGreenAsContext)));
  }
  require(devices_[primary - 1].primary->alive, rules_.destroyed_context);
  return devices_[primary - 1].primary;
}

std::vector<Context>& Driver::context_stack() { return context_stacks_[this_thread_serial()]; }

const ContextPtr& Driver::current() {
  const auto& stack = context_stack();
  require(!stack.empty(), kInvalidContext);
  return context_at(stack.back());
}

Result Driver::context_get_current(Context* context) {
  require(context != nullptr);
  *context = context_stack().empty() ? nullptr : context_stack().back();
  return kSuccess;
}

Result Driver::context_set_current(Context context) {
  if (context != nullptr) context_at(context);
  auto& stack = context_stack();
  if (!stack.empty()) stack.pop_back();
  if (context != nullptr) stack.push_back(context);
  return kSuccess;
}

Result Driver::context_push(Context context) {
  context_at(context);
  context_stack().push_back(context);
  return kSuccess;
}

Result Driver::context_pop(Context* context) {
  auto& stack = context_stack();
  require(!stack.empty(), kInvalidContext);
  if (context != nullptr) *context = stack.back();
  stack.pop_back();
  return kSuccess;
}

Result Driver::context_device(int32_t* device) {
  require(device != nullptr);
  *device = current()->partition.device;
  return kSuccess;
}

Result Driver::context_synchronize() { return synchronize(*current()); }

Result Driver::synchronize(ContextState& context) {
  require(!break_captures(context), kCaptureUnsupported);
  wait_for(work_of(context));
  return kSuccess;
}

// A primary context's includes that of its green contexts.
TaskPtr Driver::work_of(const ContextState& context) {
  const Partition& partition = context.partition;
  return partition.green != 0 ? context.all_work : devices_[partition.device].all_work;
}

Result Driver::context_synchronize_named(Context context) {
  return synchronize(context != nullptr ? *context_at(context) : *current());
}

Result Driver::context_id(Context context, uint64_t* id) {
  require(id != nullptr);
  *id = id_of((context != nullptr ? context_at(context) : current())->partition);
  return kSuccess;
}

// Where a real driver would hang, such as on a kernel that has no MP to run on, this says so.
void Driver::wait_for(const TaskPtr& task) {
  require(engine_.run_until_done(task), kLaunchTimeout);
}

}  // namespace greencts::reference
