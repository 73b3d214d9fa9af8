// The life of a green context.
#include "core/driver.h"

namespace greencts::reference {

const ContextPtr& Driver::green_at(Green green) {
  if (const uint64_t primary = serial_of(green, Kind::kPrimaryAsGreen)) {
    return context_at(make_handle<Context>(Kind::kPrimary, primary));
  }
  return greens_.at(green,
                    greens_.ever_issued(green) ? rules_.destroyed_context : rules_.unknown_context);
}

const ContextPtr& Driver::green_or_current(Green green) {
  return green != nullptr ? green_at(green) : current();
}

Result Driver::green_create(Green* green, Descriptor descriptor, int32_t device, uint32_t flags) {
  require(green != nullptr && is_one_of(flags, rules_.create_flags));
  DeviceState& host = device_at(device);
  const DescriptorState& wanted = *descriptors_.at(descriptor, kInvalidValue);
  const MpSet& mps = wanted.grant.mps;
  require(wanted.grant.device == device, kInvalidDevice);
  require(mps.count() <= rules_.max_context_mps);
  Distributor& distributor = engine_.distributor(device);
  require((distributor.owned() & mps).none(), kOutOfMemory);
  memory_.charge(device, profile_.context_bytes);

  if (rules_.create_waits_for_device) engine_.run_until_done(host.all_work);
  if (rules_.exclusive_mps) distributor.set_owned(distributor.owned() | mps);
  retain(host);
  advance(profile_.green_create_ns);

  const auto context = std::make_shared<ContextState>();
  const Green handle = greens_.add(context);
  const uint64_t id = serial_of(handle, Kind::kGreen);
  context->handle = make_handle<Context>(Kind::kGreenAsContext, id);
  context->partition = {device, id, mps};
  context->grant = wanted.grant;
  context->alive = true;
  context->queue_config = wanted.queue_config.value_or(host.primary->queue_config);
  if (wanted.queues) {
    context->queues = wanted.queues;
  } else if (context->queue_config.scope == kQueuesBalanced) {
    context->queues = make_queues(context->queue_config);
  } else {
    context->queues = host.primary->queues;
  }
  *green = handle;
  return kSuccess;
}

Result Driver::green_destroy(Green green) {
  const ContextPtr context = green_at(green);
  const Partition& partition = context->partition;
  require(partition.green != 0);
  engine_.run_until_done(context->all_work);
  retire(*context);
  greens_.remove(green, kInvalidContext);
  if (rules_.exclusive_mps) {
    Distributor& distributor = engine_.distributor(partition.device);
    distributor.set_owned(distributor.owned() & ~partition.mps);
  }
  memory_.refund(partition.device, profile_.context_bytes);
  // A caller who released the primary context too often has taken this context's share already.
  if (devices_[partition.device].retains > 0) release(devices_[partition.device]);
  advance(profile_.green_destroy_ns);
  return kSuccess;
}

Result Driver::green_id(Green green, uint64_t* id) {
  require(id != nullptr);
  require(green != nullptr || profile_.offers(Call::context_get_current), rules_.unknown_context);
  const Partition& partition = green_or_current(green)->partition;
  require(green != nullptr || partition.green != 0, kInvalidContext);
  *id = id_of(partition);
  return kSuccess;
}

Result Driver::green_device(Green green, int32_t* device) {
  require(device != nullptr);
  *device = green_at(green)->partition.device;
  return kSuccess;
}

Result Driver::green_synchronize(Green green) { return synchronize(*green_at(green)); }

Result Driver::context_from_green(Context* context, Green green) {
  require(context != nullptr);
  *context = green_at(green)->handle;
  return kSuccess;
}

}  // namespace greencts::reference
